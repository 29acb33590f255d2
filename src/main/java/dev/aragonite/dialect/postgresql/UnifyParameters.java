package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.StatementRule;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Parameter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.tree.NodeKind;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Gives a parameter that is written several times the type of its first use that tells one.
 *
 * <pre>
 * Filter (a#1 = ?0) OR (b#2 = ?0)    =>    Filter (a#1 = ?0) OR (b#2 = CAST(?0 AS SMALLINT))
 * </pre>
 */
final class UnifyParameters extends StatementRule {
  UnifyParameters() {
    super(NodeKind.PARAMETER);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan statement, AnalysisContext context) {
    Map<Integer, RelDataType> types = new HashMap<>();
    rewrite(
        statement,
        parameter -> {
          types.merge(
              parameter.index(),
              parameter.dataType(),
              (first, next) -> PostgresConversions.fitsAnything(first) ? next : first);
          return parameter;
        });
    return rewrite(
        statement,
        parameter -> {
          RelDataType type = types.getOrDefault(parameter.index(), parameter.dataType());
          return type.equals(parameter.dataType())
              ? parameter
              : context
                  .typeChecker()
                  .convert(
                      new Parameter(parameter.origin(), parameter.index(), type),
                      parameter.dataType());
        });
  }

  private static LogicalPlan rewrite(
      LogicalPlan statement, Function<Parameter, Expression> change) {
    return statement.transformUpWithSubqueries(
        NodeKind.PARAMETER,
        operator ->
            operator instanceof Sort
                ? operator
                : operator.transformExpressionsUp(
                    NodeKind.PARAMETER,
                    node -> node instanceof Parameter parameter ? change.apply(parameter) : node));
  }
}
