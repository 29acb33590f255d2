package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * A conjunct that equates an expression of the subquery's own with an outer one.
 *
 * @param value the outer side, as an expression over the outer rows
 * @param nullsMatch whether the comparison is IS NOT DISTINCT FROM
 */
record Equality(RexNode local, RexNode value, boolean nullsMatch) {
  static Optional<Equality> in(OuterRows outer, RexNode conjunct) {
    boolean nullsMatch = conjunct.isA(SqlKind.IS_NOT_DISTINCT_FROM);
    if (!nullsMatch && !conjunct.isA(SqlKind.EQUALS)) {
      return Optional.empty();
    }
    List<RexNode> sides = ((RexCall) conjunct).getOperands();
    for (int i = 0; i < 2; i++) {
      RexNode local = sides.get(i);
      RexNode other = sides.get(1 - i);
      if (!outer.isReferencedBy(local) && !Expressions.readsInput(other)) {
        RexNode value = Expressions.withoutNullabilityCast(outer.inline(other, List.of()));
        List<RexNode> pair = List.of(Expressions.withoutNullabilityCast(local), value);
        if (SqlTypeUtil.isNumeric(local.getType()) && SqlTypeUtil.isNumeric(value.getType())) {
          pair = KeyTypes.inCommonType(outer.builder(), pair.get(0), value);
        }
        if (KeyTypes.areStoredAlike(pair.get(0).getType(), pair.get(1).getType())) {
          return Optional.of(new Equality(pair.get(0), pair.get(1), nullsMatch));
        }
      }
    }
    return Optional.empty();
  }
}
