package dev.aragonite.dialect.postgresql;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Reads the text that PostgreSQL writes for a stored value, as a dump has it. */
public final class StoredText {
  /**
   * Stands for a value that the runtime cannot hold, or whose text is in a form that is not read.
   */
  public static final Object UNREAD = new Object();

  private static final Pattern ZONE =
      Pattern.compile("(.*:\\d\\d(?:\\.\\d+)?) ?(Z|[+-]\\d\\d(?::\\d\\d){0,2})");
  private static final Pattern ELEMENT =
      Pattern.compile(
          "\\G\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|([^\",{}\\\\]++))(?:,|$)", Pattern.DOTALL);

  private StoredText() {}

  /** The value in the runtime's form, or {@link #UNREAD}. */
  public static @Nullable Object read(@Nullable String text, RelDataType type) {
    if (text == null || type instanceof OpaqueType || SqlTypeUtil.isCharacter(type)) {
      return text;
    }
    Object value;
    try {
      value =
          switch (type.getSqlTypeName()) {
            case ARRAY -> array(text.strip(), requireNonNull(type.getComponentType()));
            case VARBINARY -> bytes(text);
            case UUID -> text.length() == 36 ? UUID.fromString(text) : null;
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> instant(text, type);
            case REAL -> Float.valueOf(text);
            case DOUBLE, FLOAT -> Double.valueOf(text);
            default -> plain(text, type);
          };
    } catch (IllegalArgumentException | DateTimeException e) {
      value = null;
    }
    return value == null || (value instanceof List<?> list && list.contains(UNREAD))
        ? UNREAD
        : value;
  }

  private static @Nullable Object plain(String text, RelDataType type) {
    Kind kind = Kind.of(type);
    Object value = Input.read(text, kind);
    if (value instanceof BigDecimal number && kind == Kind.DECIMAL) {
      BigDecimal rounded = number.setScale(type.getScale(), RoundingMode.HALF_UP);
      return rounded.precision() > type.getPrecision()
              || (PostgresTypeSystem.isFree(type) && rounded.compareTo(number) != 0)
          ? null
          : rounded;
    }
    return value == null ? null : new Literal(Origin.NONE, value, type).eval(InputRow.EMPTY);
  }

  private static @Nullable Object bytes(String text) {
    return text.startsWith("\\x")
        ? ByteString.of(text.substring(2), 16)
        : text.contains("\\") ? null : new ByteString(text.getBytes(StandardCharsets.UTF_8));
  }

  /** The runtime has milliseconds, so a finer time is not read. */
  private static @Nullable Long instant(String written, RelDataType type) {
    Matcher zoned = ZONE.matcher(written.strip());
    String local = zoned.matches() ? zoned.group(1) : written;
    if (!(Input.read(local, Kind.TIMESTAMP) instanceof TimestampString time)) {
      return null;
    }
    boolean shifts = zoned.matches() && type.getSqlTypeName() != SqlTypeName.TIMESTAMP;
    long unit = LongMath.pow(10, Math.max(0, 3 - type.getPrecision()));
    long millis =
        time.getMillisSinceEpoch()
            - (shifts ? ZoneOffset.of(zoned.group(2)).getTotalSeconds() * 1000L : 0);
    return Math.floorDiv(millis + unit / 2, unit) * unit;
  }

  /** An array of one dimension. */
  private static @Nullable List<@Nullable Object> array(String text, RelDataType element) {
    if (!text.startsWith("{") || !text.endsWith("}")) {
      return null;
    }
    String body = text.substring(1, text.length() - 1).strip();
    List<@Nullable Object> values = new ArrayList<>();
    int end = 0;
    for (Matcher item = ELEMENT.matcher(body); item.find(); end = item.end()) {
      String bare = item.group(2) == null ? null : item.group(2).strip();
      values.add(
          read(
              bare == null
                  ? item.group(1).replaceAll("(?s)\\\\(.)", "$1")
                  : bare.equalsIgnoreCase("null") ? null : bare,
              element));
    }
    return end == body.length() ? values : null;
  }
}
