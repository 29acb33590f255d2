package dev.aragonite.calcite.rewrite.scalar;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A condition that holds exactly where two values are the same, and so can be a join's key.
 *
 * @param operator {@code =} or IS NOT DISTINCT FROM
 */
public record Equation(SqlOperator operator, List<RexNode> sides) {
  /** Null if the condition is none. BI tools write {@code a = b OR a IS NULL AND b IS NULL}. */
  public static @Nullable Equation of(RexNode condition) {
    if (!(condition instanceof RexCall call)) {
      return null;
    } else if (call.isA(SqlKind.EQUALS) || call.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
      return new Equation(call.getOperator(), call.getOperands());
    } else if (!call.isA(SqlKind.OR) || call.getOperands().size() != 2) {
      return null;
    }
    for (List<RexNode> terms : List.of(call.getOperands(), Lists.reverse(call.getOperands()))) {
      RexNode test = terms.get(0).isA(SqlKind.IS_TRUE) ? operand(terms.get(0)) : terms.get(0);
      if (test.isA(SqlKind.EQUALS) && areBothNull(terms.get(1), ((RexCall) test).getOperands())) {
        return new Equation(
            SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, ((RexCall) test).getOperands());
      }
    }
    return null;
  }

  private static boolean areBothNull(RexNode condition, List<RexNode> sides) {
    List<RexNode> tests = RelOptUtil.conjunctions(condition);
    return tests.stream().allMatch(test -> test.isA(SqlKind.IS_NULL))
        && Set.copyOf(Lists.transform(tests, test -> withoutCasts(operand(test))))
            .equals(Set.copyOf(Lists.transform(sides, Equation::withoutCasts)));
  }

  /** What is NULL exactly when the value is. */
  private static RexNode withoutCasts(RexNode value) {
    return value.isA(SqlKind.CAST)
            && operand(value).getType().getSqlTypeName() != SqlTypeName.VARIANT
        ? withoutCasts(operand(value))
        : value;
  }

  private static RexNode operand(RexNode call) {
    return ((RexCall) call).getOperands().get(0);
  }
}
