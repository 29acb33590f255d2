package dev.aragonite.dialect.spark.function;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.expression.Expression;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Spark's casts, for the pairs of types where they differ from Calcite's. */
public final class Casts {
  private static final Pattern WHOLE = Pattern.compile("[+-]?[0-9]+");

  private Casts() {}

  /** {@code int(x)} and its kind. */
  public static Expression named(CallSite site) {
    Kind kind = Kind.valueOf(site.name().toUpperCase(Locale.ROOT));
    return site.explicitCast(
        site.written().get(0),
        kind == Kind.DECIMAL ? site.types().decimal(10, 0) : kind.type(site.types()));
  }

  public static @Nullable Object cast(Invocation call, Object value) {
    return convert(value, call.operand(0), call.result(), call, false);
  }

  /** These two take values that are finer than a millisecond. */
  public static @Nullable Object castTimestamp(Invocation call, LocalDateTime value) {
    return cast(call, value);
  }

  public static @Nullable Object castInterval(Invocation call, BigDecimal value) {
    return cast(call, value);
  }

  /** Only a constant may name a day by a word. */
  public static @Nullable Object castConstant(Invocation call, String text) {
    LocalDateTime today = call.now().truncatedTo(ChronoUnit.DAYS);
    boolean isDate = call.result().kind() == Kind.DATE;
    LocalDateTime named =
        switch (text.trim().toLowerCase(Locale.ROOT)) {
          case "epoch" -> isDate ? LocalDate.EPOCH.atStartOfDay() : call.local(Instant.EPOCH);
          case "now" -> call.now();
          case "today" -> today;
          case "tomorrow" -> today.plusDays(1);
          case "yesterday" -> today.minusDays(1);
          default -> null;
        };
    return named == null || call.result().kind() == Kind.TIME
        ? cast(call, text)
        : isDate ? named.toLocalDate() : named;
  }

  /** An element that does not convert is NULL, and leaves the others as they are. */
  public static @Nullable Object tryCast(Invocation call, Object value) {
    return convert(value, call.operand(0), call.result(), call, true);
  }

  static @Nullable Object convert(
      @Nullable Object value, ValueType from, ValueType to, Invocation call, boolean safe) {
    if (value == null) {
      return null;
    }
    try {
      Object converted =
          to.kind().isNested()
              ? nested(value, from, to, call, safe)
              : to.kind() == Kind.STRING
                  ? text(value, from)
                  : from.kind() == Kind.STRING
                      ? read(value.toString(), to, call)
                      : scalar(value, from, to, call);
      // The routine stores the result itself, and may pass a timestamp on unrounded.
      return to == call.result() ? converted : Forms.stored(converted, to);
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
      if (safe) {
        return null;
      }
      throw e;
    }
  }

  private static Object nested(
      Object value, ValueType from, ValueType to, Invocation call, boolean safe) {
    if (value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      entries.forEach(
          (key, item) ->
              converted.put(
                  convert(key, from.part(0), to.part(0), call, false),
                  convert(item, from.part(1), to.part(1), call, safe)));
      return converted;
    }
    boolean isArray = to.kind() == Kind.ARRAY;
    List<@Nullable Object> converted = new ArrayList<>();
    for (Object part : isArray ? (List<?>) value : Forms.fields(value)) {
      int position = isArray ? 0 : converted.size();
      converted.add(convert(part, from.part(position), to.part(position), call, safe));
    }
    return isArray ? converted : converted.toArray();
  }

  private static @Nullable Object scalar(
      Object value, ValueType from, ValueType to, Invocation call) {
    if (to.kind() == Kind.DECIMAL
        && value instanceof Number number
        && !Double.isFinite(number.doubleValue())) {
      return null;
    } else if (from.kind() == to.kind()) {
      return to.kind().isInterval()
          ? Intervals.truncated(Intervals.rounded(Forms.decimal(value), to), to)
          : value;
    }
    return switch (from.kind()) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case DATE -> Forms.date(value).atStartOfDay();
      case TIME -> BigDecimal.valueOf(((Number) value).longValue(), 3);
      case TIMESTAMP ->
          to.kind() == Kind.DATE
              ? Forms.timestamp(value).toLocalDate()
              : BigDecimal.valueOf(Datetimes.toEpoch(call, Forms.timestamp(value), 6), 6)
                  .setScale(to.kind().isIntegral() ? 0 : 6, RoundingMode.FLOOR);
      case YM, DT -> Intervals.toCount(Forms.decimal(value), from);
      default ->
          switch (to.kind()) {
            case BOOLEAN -> ((Number) value).doubleValue() != 0;
            case TIMESTAMP -> Datetimes.fromEpoch(call, value, 0);
            case YM, DT -> Intervals.fromCount(Forms.decimal(value), to);
            default -> value;
          };
    };
  }

  private static Object read(String written, ValueType type, Invocation call) {
    String text = written.trim();
    Object value;
    try {
      value =
          switch (type.kind()) {
            case BINARY -> written.getBytes(StandardCharsets.UTF_8);
            case BOOLEAN ->
                switch (text.toLowerCase(Locale.ROOT)) {
                  case "t", "true", "y", "yes", "1" -> true;
                  case "f", "false", "n", "no", "0" -> false;
                  default -> null;
                };
            case DECIMAL -> new BigDecimal(text);
            case FLOAT, DOUBLE ->
                switch (text.toLowerCase(Locale.ROOT)) {
                  case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                  case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                  case "nan" -> Double.NaN;
                  default ->
                      type.kind() == Kind.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
                };
            case DATE -> DatetimeText.date(text);
            case TIME -> DatetimeText.time(text);
            case TIMESTAMP -> DatetimeText.timestamp(text, call, true);
            case YM, DT -> Intervals.read(text, type);
            default -> WHOLE.matcher(text).matches() ? Long.valueOf(text) : null;
          };
    } catch (NumberFormatException | DateTimeException e) {
      value = null;
    }
    if (value == null) {
      throw new IllegalArgumentException(
          "'" + written + "' cannot be cast to " + TypeNames.of(type));
    }
    return value;
  }

  /** The value as a cast to a string writes it. */
  static String text(@Nullable Object value, ValueType type) {
    if (value == null) {
      return "null";
    }
    return switch (type.kind()) {
      case DECIMAL ->
          Forms.decimal(value).setScale(type.scale(), RoundingMode.HALF_UP).toPlainString();
      case BINARY -> new String(((ByteString) value).getBytes(), StandardCharsets.UTF_8);
      case DATE -> Forms.date(value).toString();
      case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(Forms.time(value));
      case TIMESTAMP ->
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(Forms.timestamp(value)).replace('T', ' ');
      case YM, DT -> Intervals.text(Forms.decimal(value), type);
      case ARRAY ->
          ((List<?>) value)
              .stream()
                  .map(element -> text(element, type.part(0)))
                  .collect(Collectors.joining(", ", "[", "]"));
      case MAP ->
          ((Map<?, ?>) value)
              .entrySet().stream()
                  .map(
                      entry ->
                          text(entry.getKey(), type.part(0))
                              + " -> "
                              + text(entry.getValue(), type.part(1)))
                  .collect(Collectors.joining(", ", "{", "}"));
      case STRUCT ->
          IntStream.range(0, type.parts().size())
              .mapToObj(i -> text(Forms.fields(value).get(i), type.part(i)))
              .collect(Collectors.joining(", ", "{", "}"));
      default -> value.toString();
    };
  }
}
