package dev.aragonite.analysis.rules.call;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.Util;

/**
 * Names the fields of a struct, after the columns in them or else by position, and types it.
 *
 * <pre>
 * Project [struct(a#1, (b#2 + 1)) AS s#3]  =>  Project [struct(a: a#1, col2: (b#2 + 1)) AS s#3]
 * </pre>
 */
public final class ResolveCreateNamedStruct extends ExpressionRule<CreateNamedStruct> {
  public ResolveCreateNamedStruct() {
    super(CreateNamedStruct.class, NodeKind.UNRESOLVED_BUILTIN);
  }

  @Override
  protected Expression apply(CreateNamedStruct struct, AnalysisContext context) {
    if (struct.isTyped()
        || !struct.childrenResolved()
        || struct.contains(NodeKind.UNTYPED_PARAMETER)) {
      return struct;
    }
    List<Expression> operands = struct.children();
    if (ErrorExpression.isAmong(struct.children())) {
      return ErrorExpression.following(struct);
    } else if (operands.isEmpty()) {
      return context.reject(
          struct, ErrorClass.INVALID_CALL, struct.functionName(), "needs at least one field");
    } else if (struct.hasPairs() && operands.size() % 2 != 0) {
      return context.reject(
          struct,
          ErrorClass.INVALID_CALL,
          struct.functionName(),
          "takes a name and a value for each field");
    }
    List<String> given = struct.names();
    List<String> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (List<Expression> field : Lists.partition(operands, struct.hasPairs() ? 2 : 1)) {
      String name =
          given != null
              ? given.get(names.size())
              : struct.hasPairs()
                  ? Builtins.textOf(field.get(0))
                  : nameOf(field.get(0), names.size());
      if (name == null) {
        return context.reject(
            field.get(0),
            ErrorClass.INVALID_CALL,
            struct.functionName(),
            "takes constant strings as the names of fields");
      }
      names.add(name);
      values.add(Alias.strip(Util.last(field)));
    }
    return Builtins.typed(
        CreateNamedStruct.named(struct.origin(), names, values),
        values,
        context
            .types()
            .factory()
            .createStructType(Lists.transform(values, Expression::dataType), names),
        context);
  }

  private static String nameOf(Expression value, int position) {
    if (value instanceof NamedExpression named) {
      return named.name();
    }
    return value instanceof GetField field ? field.name() : "col" + (position + 1);
  }
}
