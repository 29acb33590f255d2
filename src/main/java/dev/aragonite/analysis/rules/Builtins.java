package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.builtin.BuiltinCall;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** What the rules that type Aragonite's own functions share. */
public final class Builtins {
  private Builtins() {}

  public static Expression typed(
      BuiltinCall call, List<Expression> operands, RelDataType type, AnalysisContext context) {
    return call.with(
        operands, new BuiltinCall.Typing(type, context.typeChecker().implementation()));
  }

  public static Expression mismatch(BuiltinCall call, AnalysisContext context) {
    return context.reject(mismatch(call.origin(), call.functionName(), call.children()));
  }

  public static Diagnostic mismatch(Origin origin, String function, List<Expression> operands) {
    String types =
        operands.stream()
            .map(
                operand ->
                    operand instanceof Lambda
                        ? "lambda"
                        : operand.resolved() ? operand.dataType().toString() : "?")
            .collect(Collectors.joining(", "));
    return ErrorClass.NO_MATCHING_SIGNATURE.at(origin, function, types);
  }

  public static RelDataType arrayOf(RelDataType element, boolean nullable, Types types) {
    return types.withNullability(types.factory().createArrayType(element, -1), nullable);
  }

  /** The text of a string constant, or null for any other expression. */
  public static @Nullable String textOf(Expression constant) {
    if (constant instanceof Literal literal) {
      return literal.value() instanceof NlsString text ? text.getValue() : null;
    }
    return constant.foldable() && SqlTypeUtil.isCharacter(constant.dataType())
        ? (String) constant.eval(InputRow.EMPTY)
        : null;
  }
}
