package dev.aragonite.calcite.rewrite.scalar;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_FALSE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NULL;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Writes a null-safe join key as two plain ones, whether it is NULL and its value or a stand-in,
 * for the versions of Calcite whose hash join drops the NULLs of such a key.
 */
public final class NullSafeKeys {
  private NullSafeKeys() {}

  public static Join apply(Join join) {
    if (LaterFeatures.NULL_SAFE_HASH_JOIN) {
      return join;
    }
    RexBuilder builder = join.getCluster().getRexBuilder();
    List<RexNode> conjuncts = Expressions.conjuncts(join.getCondition());
    List<RexNode> plain = new ArrayList<>();
    for (RexNode conjunct : conjuncts) {
      Equation key = Equation.of(conjunct);
      if (key != null && key.operator().getKind() == SqlKind.IS_NOT_DISTINCT_FROM) {
        plain.add(
            builder.makeCall(
                EQUALS, Nodes.map(key.sides(), side -> builder.makeCall(IS_NULL, side))));
        plain.add(sameUnlessNull(builder, key.sides()));
      } else {
        plain.add(conjunct);
      }
    }
    return plain.size() == conjuncts.size()
        ? join
        : join.copy(
            join.getTraitSet(),
            Expressions.and(builder, plain),
            join.getLeft(),
            join.getRight(),
            join.getJoinType(),
            join.isSemiJoinDone());
  }

  private static RexNode sameUnlessNull(RexBuilder builder, List<RexNode> sides) {
    RelDataType type =
        builder.getTypeFactory().createTypeWithNullability(sides.get(0).getType(), false);
    boolean hasZero =
        SqlTypeUtil.isNumeric(type)
            || SqlTypeUtil.isString(type)
            || SqlTypeUtil.isBoolean(type)
            || type.getSqlTypeName() == SqlTypeName.DATE
            || type.getSqlTypeName() == SqlTypeName.TIMESTAMP;
    if (!hasZero
        || !SqlTypeUtil.equalSansNullability(
            builder.getTypeFactory(), type, sides.get(1).getType())) {
      return builder.makeCall(IS_NOT_FALSE, builder.makeCall(EQUALS, sides));
    }
    RexNode zero = builder.makeZeroLiteral(type);
    return builder.makeCall(
        EQUALS, Nodes.map(sides, side -> Expressions.coalesce(builder, side, zero)));
  }
}
