package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.PrimitiveParameters;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Makes a Java function with a primitive parameter give NULL for NULL, without being called.
 *
 * <pre>
 * Project [inc(a#1)]   =>   Project [CASE WHEN a#1 IS NULL THEN NULL ELSE inc(CAST(a#1 AS INTEGER NOT NULL)) END]
 * </pre>
 */
public final class HandleNullInputsForUDF extends ExpressionRule<Call> {
  public HandleNullInputsForUDF() {
    super(Call.class, NodeKind.NULL_FOR_PRIMITIVE);
  }

  @Override
  protected Expression apply(Call call, AnalysisContext context) {
    TypeChecker checker = context.typeChecker();
    Origin origin = call.origin();
    Expression nothing = Literal.nullOf(call.dataType(), context.types());
    List<Expression> operands = new ArrayList<>(call.children());
    List<Expression> branches = new ArrayList<>();
    for (int position : PrimitiveParameters.endangered(call.operator(), call.children())) {
      Expression operand = operands.get(position);
      if (operand instanceof Literal literal && literal.value() == null) {
        return nothing;
      }
      branches.add(context.call(origin, SqlStdOperatorTable.IS_NULL, operand));
      branches.add(nothing);
      operands.set(
          position,
          checker.convert(operand, context.types().withNullability(operand.dataType(), false)));
    }
    if (branches.isEmpty()) {
      return call;
    }
    branches.add(
        new Call(origin, call.operator(), operands, call.dataType(), call.implementation()));
    return checker.convert(
        context.call(origin, SqlStdOperatorTable.CASE, branches.toArray(Expression[]::new)),
        call.dataType());
  }
}
