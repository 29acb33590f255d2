package dev.aragonite.calcite.typing;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.BasicSqlType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Decimal types with more digits than the type system allows a column. Only the operands of
 * comparisons have them: in Calcite's common type, which is cut to size, 0.00 can equal 0.001.
 * {@link UnlikeNumbers} maps such a comparison to the host's types.
 */
public final class WideDecimals {
  /** What engines with 128-bit decimals take; with more, the host's own rule stands. */
  private static final int MOST_DIGITS = 38;

  private WideDecimals() {}

  public static boolean isWide(RelDataType type, RelDataTypeFactory factory) {
    return SqlTypeUtil.isDecimal(type)
        && type.getPrecision() > factory.getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
  }

  /** The common type of some numbers, widened if it lacks digits that one of them has. */
  static RelDataType holding(
      List<RelDataType> numbers, RelDataType common, RelDataTypeFactory factory) {
    if (!SqlTypeUtil.isDecimal(common) || !numbers.stream().allMatch(SqlTypeUtil::isExactNumeric)) {
      return common;
    }
    int scale = 0;
    int wholeDigits = 0;
    for (RelDataType number : numbers) {
      scale = Math.max(scale, number.getScale());
      wholeDigits = Math.max(wholeDigits, number.getPrecision() - number.getScale());
    }
    int precision = wholeDigits + scale;
    return precision <= common.getPrecision() || precision > MOST_DIGITS
        ? common
        : factory.createTypeWithNullability(
            new BasicSqlType(factory.getTypeSystem(), SqlTypeName.DECIMAL, precision, scale),
            common.isNullable());
  }
}
