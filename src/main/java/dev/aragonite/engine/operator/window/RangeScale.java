package dev.aragonite.engine.operator.window;

import java.math.BigDecimal;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Puts the keys of a RANGE frame and its offsets on one number line, where nothing overflows. */
record RangeScale(RelDataType keyType, RelDataType offsetType) {
  /** The place at some distance from a key. */
  Number shift(Object key, BigDecimal distance) {
    if (isApproximate()) {
      return ((Number) key).doubleValue() + distance.doubleValue();
    }
    BigDecimal place = place(key);
    return offsetType.getSqlTypeName().getFamily() == SqlTypeFamily.INTERVAL_YEAR_MONTH
        ? BigDecimal.valueOf(DateTimeUtils.addMonths(place.longValue(), distance.intValue()))
        : place.add(distance);
  }

  int compare(Object key, Number place) {
    return isApproximate()
        ? Double.compare(((Number) key).doubleValue() + 0.0, place.doubleValue() + 0.0)
        : place(key).compareTo((BigDecimal) place);
  }

  private boolean isApproximate() {
    return SqlTypeUtil.isApproximateNumeric(keyType);
  }

  /** Intervals count milliseconds, and dates count days. */
  private BigDecimal place(Object key) {
    boolean date = keyType.getSqlTypeName() == SqlTypeName.DATE;
    long value =
        key instanceof java.util.Date
            ? (date ? SqlFunctions.toInt(key) : SqlFunctions.toLong(key))
            : 0;
    BigDecimal place =
        key instanceof java.util.Date ? BigDecimal.valueOf(value) : SqlFunctions.toBigDecimal(key);
    return date && SqlTypeUtil.isInterval(offsetType)
        ? place.multiply(BigDecimal.valueOf(DateTimeUtils.MILLIS_PER_DAY))
        : place;
  }
}
