package dev.aragonite.calcite.optimize.subquery;

import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Tells which calls can raise an error for some values. Unnesting may compute rows that no outer
 * row asks for, and must keep such calls away from them.
 */
final class Failures {
  private static final Set<SqlKind> HARMLESS =
      Sets.union(
          SqlKind.COMPARISON,
          EnumSet.of(
              SqlKind.AND,
              SqlKind.OR,
              SqlKind.NOT,
              SqlKind.CASE,
              SqlKind.COALESCE,
              SqlKind.SEARCH,
              SqlKind.LIKE,
              SqlKind.IS_DISTINCT_FROM,
              SqlKind.IS_NOT_DISTINCT_FROM,
              SqlKind.IS_NULL,
              SqlKind.IS_NOT_NULL,
              SqlKind.IS_TRUE,
              SqlKind.IS_NOT_TRUE,
              SqlKind.IS_FALSE,
              SqlKind.IS_NOT_FALSE,
              SqlKind.PLUS,
              SqlKind.MINUS,
              SqlKind.MINUS_PREFIX,
              SqlKind.TIMES,
              SqlKind.EXTRACT));

  private Failures() {}

  static boolean mayFail(List<RexNode> expressions) {
    return expressions.stream()
        .anyMatch(
            each -> each instanceof RexCall call && (mayFail(call) || mayFail(call.getOperands())));
  }

  /** Judges the call itself, not its operands. Overflow does not count. */
  static boolean mayFail(RexCall call) {
    return switch (call.getKind()) {
      case CAST ->
          SqlTypeUtil.isCharacter(call.getOperands().get(0).getType())
              && !SqlTypeUtil.isCharacter(call.getType())
              && !RexUtil.isLiteral(call, true);
      case DIVIDE, MOD -> !RexUtil.isLiteral(call.getOperands().get(1), true);
      default -> !(call instanceof RexOver) && !HARMLESS.contains(call.getKind());
    };
  }
}
