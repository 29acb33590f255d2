package dev.aragonite.analysis.rules;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Tells the conversions that cannot lose data. */
public final class SafeCasts {
  private static final List<SqlTypeName> INTEGERS =
      List.of(SqlTypeName.TINYINT, SqlTypeName.SMALLINT, SqlTypeName.INTEGER, SqlTypeName.BIGINT);
  private static final List<Integer> MOST_DIGITS = List.of(3, 5, 10, 19);
  private static final int REAL_DIGITS = 6;
  private static final int DOUBLE_DIGITS = 15;

  private SafeCasts() {}

  /**
   * Whether every value keeps its meaning. A string's length is not looked at: it is checked as it
   * is written.
   */
  public static boolean isSafe(RelDataType from, RelDataType to) {
    SqlTypeName source = from.getSqlTypeName();
    SqlTypeName target = to.getSqlTypeName();
    if (source == SqlTypeName.NULL || target == SqlTypeName.ANY) {
      return true;
    } else if (from.isStruct() || to.isStruct()) {
      return from.isStruct()
          && to.isStruct()
          && from.getFieldCount() == to.getFieldCount()
          && from.getFieldList().stream()
              .allMatch(
                  field ->
                      isSafe(field.getType(), to.getFieldList().get(field.getIndex()).getType()));
    } else if (from.getComponentType() != null && to.getComponentType() != null) {
      return isSafe(from.getComponentType(), to.getComponentType());
    } else if (source == SqlTypeName.MAP && target == SqlTypeName.MAP) {
      return isSafe(requireNonNull(from.getKeyType()), requireNonNull(to.getKeyType()))
          && isSafe(requireNonNull(from.getValueType()), requireNonNull(to.getValueType()));
    } else if (SqlTypeUtil.isNumeric(from) && SqlTypeUtil.isNumeric(to)) {
      return holdsNumber(from, to);
    } else if (SqlTypeUtil.isString(to)) {
      return SqlTypeUtil.isCharacter(to)
          ? SqlTypeUtil.isCharacter(from)
          : SqlTypeUtil.isBinary(from);
    }
    return (source == target
            && (!SqlTypeUtil.isDatetime(from) || from.getPrecision() <= to.getPrecision()))
        || (source == SqlTypeName.DATE && target == SqlTypeName.TIMESTAMP);
  }

  private static boolean holdsNumber(RelDataType from, RelDataType to) {
    int sourceRank = INTEGERS.indexOf(from.getSqlTypeName());
    int targetRank = INTEGERS.indexOf(to.getSqlTypeName());
    boolean toReal = to.getSqlTypeName() == SqlTypeName.REAL;
    if (SqlTypeUtil.isApproximateNumeric(from)) {
      return SqlTypeUtil.isApproximateNumeric(to)
          && (!toReal || from.getSqlTypeName() == SqlTypeName.REAL);
    } else if (sourceRank >= 0 && targetRank >= 0) {
      return sourceRank <= targetRank;
    }
    int scale = sourceRank >= 0 ? 0 : from.getScale();
    int digits = sourceRank >= 0 ? MOST_DIGITS.get(sourceRank) : from.getPrecision();
    if (SqlTypeUtil.isApproximateNumeric(to)) {
      return digits <= (toReal ? REAL_DIGITS : DOUBLE_DIGITS);
    } else if (targetRank >= 0) {
      return scale == 0 && digits < MOST_DIGITS.get(targetRank);
    }
    return SqlTypeUtil.isDecimal(to)
        ? scale <= to.getScale() && digits - scale <= to.getPrecision() - to.getScale()
        : from.getSqlTypeName() == to.getSqlTypeName();
  }
}
