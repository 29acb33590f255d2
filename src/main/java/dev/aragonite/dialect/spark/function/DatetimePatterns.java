package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.tree.Origin;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Spark's patterns for dates and times: Java's, without some letters, and read strictly. */
public final class DatetimePatterns {
  private static final Pattern PIECE = Pattern.compile("'[^']*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
  private static final Pattern UNKNOWN = Pattern.compile("[YWwuecABnNp]+|[GMLEQq]{5,}|y{7,}");
  private static final Cache<Map.Entry<String, Boolean>, DateTimeFormatter> FORMATTERS =
      CacheBuilder.newBuilder().maximumSize(256).build();

  private DatetimePatterns() {}

  private static DateTimeFormatter formatter(String pattern, boolean reads) {
    return FORMATTERS
        .asMap()
        .computeIfAbsent(Map.entry(pattern, reads), key -> build(pattern, reads));
  }

  /** A bad pattern is a mistake in the statement, which no {@code try_} function forgives. */
  private static DateTimeFormatter build(String pattern, boolean reads) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    List<String> pieces = PIECE.matcher(pattern).results().map(MatchResult::group).toList();
    boolean hasEra = pieces.stream().anyMatch(piece -> piece.startsWith("G"));
    StringBuilder pending = new StringBuilder();
    try {
      for (String piece : pieces) {
        checkArgument(
            !UNKNOWN.matcher(piece).matches() && !(reads && piece.matches("[EFqQ]+")),
            "it cannot have %s",
            piece);
        if (reads && piece.startsWith("S")) {
          builder
              .appendPattern(pending.toString())
              .appendFraction(ChronoField.NANO_OF_SECOND, 1, piece.length(), false);
          pending.setLength(0);
        } else {
          pending.append(piece.startsWith("y") && !hasEra ? piece.replace('y', 'u') : piece);
        }
      }
      return builder
          .appendPattern(pending.toString())
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw ErrorClass.INVALID_LITERAL
          .at(Origin.NONE, "'" + pattern + "' is no pattern for dates and times: " + e.getMessage())
          .toException();
    }
  }

  public static String format(Invocation call, LocalDateTime time, String pattern) {
    return formatter(pattern, false)
        .format(
            call.operand(0).kind() == Kind.TIME ? time.toLocalTime() : time.atZone(call.zone()));
  }

  public static LocalDateTime parse(Invocation call, String text, String pattern) {
    TemporalAccessor fields = formatter(pattern, true).parse(text);
    ZoneId zone = fields.query(TemporalQueries.zone());
    return zone == null ? local(fields) : call.local(local(fields).atZone(zone).toInstant());
  }

  public static LocalDateTime parseWithoutZone(String text, String pattern) {
    return local(formatter(pattern, true).parse(text));
  }

  public static LocalTime parseTime(String text, String pattern) {
    return parseWithoutZone(text, pattern).toLocalTime();
  }

  /** What the pattern leaves out is as at the start of 1970. */
  private static LocalDateTime local(TemporalAccessor fields) {
    LocalDate date = fields.query(TemporalQueries.localDate());
    if (date == null) {
      int year = get(fields, ChronoField.YEAR, get(fields, ChronoField.YEAR_OF_ERA, 1970));
      date =
          fields.isSupported(ChronoField.DAY_OF_YEAR)
              ? LocalDate.ofYearDay(year, fields.get(ChronoField.DAY_OF_YEAR))
              : LocalDate.of(year, 1, 1);
      LocalDate named =
          LocalDate.of(
              year,
              get(fields, ChronoField.MONTH_OF_YEAR, date.getMonthValue()),
              get(fields, ChronoField.DAY_OF_MONTH, date.getDayOfMonth()));
      checkArgument(
          named.equals(date) || !fields.isSupported(ChronoField.DAY_OF_YEAR),
          "The day of the year is not %s",
          named);
      date = named;
    }
    int hour =
        get(
            fields,
            ChronoField.HOUR_OF_DAY,
            get(fields, ChronoField.HOUR_OF_AMPM, 0)
                + 12 * get(fields, ChronoField.AMPM_OF_DAY, 0));
    return date.atTime(
        hour,
        get(fields, ChronoField.MINUTE_OF_HOUR, 0),
        get(fields, ChronoField.SECOND_OF_MINUTE, 0),
        get(fields, ChronoField.NANO_OF_SECOND, 0) / 1000 * 1000);
  }

  private static int get(TemporalAccessor fields, ChronoField field, int otherwise) {
    return fields.isSupported(field) ? fields.get(field) : otherwise;
  }
}
