package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A constant. Its value has the class that a {@code RexLiteral} of its type would hold. */
@API(status = API.Status.STABLE)
public final class Literal extends LeafExpression {
  private final @Nullable Object value;

  public Literal(Origin origin, @Nullable Object value, RelDataType type) {
    super(origin, 0, type);
    this.value = value;
  }

  public static Literal of(boolean value, Types types) {
    return new Literal(Origin.NONE, value, types.bool(false));
  }

  public static Literal of(String value, Types types) {
    return new Literal(
        Origin.NONE, new NlsString(value, null, null), types.character(value.length()));
  }

  public static Literal of(int value, Types types) {
    return new Literal(Origin.NONE, BigDecimal.valueOf(value), types.of(SqlTypeName.INTEGER));
  }

  public static Literal nullOf(RelDataType type, Types types) {
    return new Literal(Origin.NONE, null, types.withNullability(type, true));
  }

  public @Nullable Object value() {
    return value;
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    if (value instanceof BigDecimal number) {
      return runtimeNumber(number);
    } else if (value instanceof NlsString text) {
      return text.getValue();
    } else if (value instanceof DateString date) {
      return date.getDaysSinceEpoch();
    } else if (value instanceof TimeString time) {
      return time.getMillisOfDay();
    }
    return value instanceof TimestampString time ? (Object) time.getMillisSinceEpoch() : value;
  }

  private Object runtimeNumber(BigDecimal number) {
    return switch (dataType().getSqlTypeName()) {
      case DECIMAL -> number;
      case TINYINT -> number.byteValue();
      case SMALLINT -> number.shortValue();
      case INTEGER, INTERVAL_YEAR, INTERVAL_YEAR_MONTH, INTERVAL_MONTH -> number.intValue();
      case REAL -> number.floatValue();
      case FLOAT, DOUBLE -> number.doubleValue();
      default -> number.longValue();
    };
  }

  @Override
  protected int ownHash() {
    return Objects.hashCode(value);
  }

  @Override
  protected List<?> arguments() {
    return Arrays.asList(value, dataType());
  }

  @Override
  public void print(TreePrinter out) {
    out.add(sql());
    if (out.style() == TreePrinter.Style.CANONICAL) {
      out.add(":" + dataType().getFullTypeString());
    }
  }

  private @Nullable Object sql() {
    SqlIntervalQualifier unit = dataType().getIntervalQualifier();
    if (value instanceof NlsString text) {
      return "'" + text.getValue().replace("'", "''") + "'";
    } else if (value instanceof BigDecimal amount && unit != null) {
      TimeUnit smallest = unit.getEndUnit() == null ? unit.getStartUnit() : unit.getEndUnit();
      BigDecimal count = amount.divide(smallest.multiplier, MathContext.DECIMAL128);
      return "INTERVAL '" + count.toPlainString() + "' " + smallest;
    }
    return value != null && SqlTypeUtil.isDatetime(dataType())
        ? dataType().getSqlTypeName().getSpaceName() + " '" + value + "'"
        : value;
  }
}
