package dev.aragonite.dialect.spark.function;

import static java.util.Objects.requireNonNull;

import dev.aragonite.dialect.function.Invocation;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times in the loose forms that Spark's casts read. Null stands for none of them. */
public final class DatetimeText {
  private static final String CLOCK =
      "(\\d{1,2})(?::(\\d{1,2})(?::(\\d{1,2})(?:\\.(\\d*))?(.+)?)?)?";
  private static final Pattern DATE =
      Pattern.compile(
          "([+-]?\\d{4,7})(?:-(\\d{1,2})(?:-(\\d{1,2})(?:[ T](.*))?)?)?", Pattern.DOTALL);
  private static final Pattern TIME = Pattern.compile(CLOCK);

  private DatetimeText() {}

  static @Nullable LocalDate date(String text) {
    Matcher parts = DATE.matcher(text);
    return parts.matches()
        ? LocalDate.of(number(parts, 1, 0), number(parts, 2, 1), number(parts, 3, 1))
        : null;
  }

  static @Nullable LocalTime time(String text) {
    Matcher parts = TIME.matcher(text.startsWith("T") ? text.substring(1) : text);
    return parts.matches() && parts.group(2) != null && parts.group(5) == null ? time(parts) : null;
  }

  /** Digits past the microsecond are dropped. */
  private static LocalTime time(Matcher parts) {
    String micros = (Objects.requireNonNullElse(parts.group(4), "") + "000000").substring(0, 6);
    return LocalTime.of(
        number(parts, 1, 0),
        number(parts, 2, 0),
        number(parts, 3, 0),
        Integer.parseInt(micros) * 1000);
  }

  /** A time with no date is today's. */
  static @Nullable LocalDateTime timestamp(String text, Invocation call, boolean heedsZone) {
    Matcher day = DATE.matcher(text);
    boolean dated = day.matches();
    String clock =
        dated
            ? Objects.requireNonNullElse(day.group(4), "0")
            : text.startsWith("T") ? text.substring(1) : text.contains(":") ? text : "";
    Matcher parts = TIME.matcher(clock);
    if (!parts.matches() || (!dated && !heedsZone)) {
      return null;
    }
    LocalDateTime local =
        time(parts).atDate(dated ? requireNonNull(date(text)) : call.now().toLocalDate());
    ZoneId zone = parts.group(5) == null ? null : zone(parts.group(5).trim());
    return zone == null || !heedsZone ? local : call.local(local.atZone(zone).toInstant());
  }

  public static LocalDateTime withoutZone(Invocation call, String text) {
    LocalDateTime timestamp = timestamp(text.trim(), call, false);
    if (timestamp == null) {
      throw new IllegalArgumentException("'" + text + "' is not a timestamp");
    }
    return timestamp;
  }

  /** The hours and minutes of an offset may have one digit. */
  static ZoneId zone(String name) {
    return ZoneId.of(
        name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2"),
        ZoneId.SHORT_IDS);
  }

  private static int number(Matcher parts, int group, int otherwise) {
    return parts.group(group) == null ? otherwise : Integer.parseInt(parts.group(group));
  }
}
