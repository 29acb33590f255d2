package dev.aragonite.dsl;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.objects.ScalarClass;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Java values as expressions. */
final class Constants {
  private Constants() {}

  static Expression of(@Nullable Object value, Terms terms) {
    Types types = terms.types();
    if (value == null) {
      return Literal.nullOf(types.of(SqlTypeName.NULL), types);
    }
    ScalarClass scalar = RecordRows.scalarClassOf(value.getClass(), "a constant");
    if (value instanceof BigDecimal number) {
      BigDecimal plain = number.setScale(Math.max(0, number.scale()));
      return new Literal(
          Origin.NONE, plain, RecordRows.decimalFor(List.of(plain), "a constant", types));
    }
    RelDataType type = scalar.sqlType(0, types);
    Object literal = literalOf(scalar, scalar.toRuntime(value), type);
    return literal != null ? new Literal(Origin.NONE, literal, type) : computed(value, terms);
  }

  /**
   * Null for what Calcite's literals cannot hold: NaN, the infinities, and text outside the default
   * character set.
   */
  private static @Nullable Object literalOf(ScalarClass scalar, Object value, RelDataType type) {
    return switch (scalar) {
      case BYTE, SHORT, INTEGER, LONG -> BigDecimal.valueOf(((Number) value).longValue());
      case FLOAT, DOUBLE ->
          Double.isFinite(((Number) value).doubleValue())
              ? Double.valueOf(((Number) value).doubleValue())
              : null;
      case STRING ->
          requireNonNull(type.getCharset()).newEncoder().canEncode((String) value)
              ? new NlsString((String) value, null, null)
              : null;
      case DATE -> DateString.fromDaysSinceEpoch((Integer) value);
      case TIME -> TimeString.fromMillisOfDay((Integer) value);
      case TIMESTAMP, INSTANT -> TimestampString.fromMillisSinceEpoch((Long) value);
      default -> value;
    };
  }

  private static Expression computed(Object value, Terms terms) {
    return Udf.of(value.toString(), List.of(), value.getClass(), arguments -> value)
        .apply()
        .value(terms);
  }
}
