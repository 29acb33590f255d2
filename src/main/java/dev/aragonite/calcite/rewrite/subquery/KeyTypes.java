package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Which types can serve as the keys of a join or a group, where values are hashed as stored. */
final class KeyTypes {
  private KeyTypes() {}

  /** Whether MIN and MAX work on a type, in the runtime and in other databases. */
  static boolean hasMinimum(RelDataType type) {
    return SqlTypeUtil.isNumeric(type)
        || SqlTypeUtil.isCharacter(type)
        || SqlTypeUtil.isDatetime(type)
        || SqlTypeUtil.isInterval(type);
  }

  /** Whether equal values of a type are sure to hash alike. */
  static boolean isHashable(RelDataType type) {
    return hasMinimum(type) || SqlTypeUtil.isBoolean(type) || SqlTypeUtil.isBinary(type);
  }

  static boolean areStoredAlike(RelDataType first, RelDataType second) {
    return SqlTypeUtil.equalSansNullability(first, second)
        || (SqlTypeUtil.isCharacter(first)
            && SqlTypeUtil.isCharacter(second)
            && Objects.equals(first.getCollation(), second.getCollation()));
  }

  private static boolean isTooNarrow(RelDataType target, RelDataType source) {
    return SqlTypeUtil.isDecimal(target)
        && SqlTypeUtil.isExactNumeric(source)
        && (target.getScale() < source.getScale()
            || target.getPrecision() - target.getScale()
                < source.getPrecision() - source.getScale());
  }

  /** Two expressions in one type, if there is one that holds the values of both. */
  static List<RexNode> inCommonType(RexBuilder builder, RexNode first, RexNode second) {
    RelDataTypeFactory types = builder.getTypeFactory();
    RelDataType common = types.leastRestrictive(List.of(first.getType(), second.getType()));
    if (common == null
        || isTooNarrow(common, first.getType())
        || isTooNarrow(common, second.getType())
        || (common.getSqlTypeName() == SqlTypeName.VARCHAR
            && areStoredAlike(first.getType(), second.getType()))) {
      return List.of(first, second);
    }
    return Stream.of(first, second)
        .map(
            side ->
                Expressions.cast(
                    builder,
                    side,
                    types.createTypeWithNullability(common, side.getType().isNullable())))
        .toList();
  }
}
