package dev.aragonite.dialect.postgresql;

import static com.google.common.base.Preconditions.checkArgument;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.util.NlsString;

/** Dates, timestamps without a zone, and intervals of months alone or of milliseconds alone. */
public final class Times {
  private static final int MILLIS_DIGITS = 3;
  private static final List<String> FRACTIONAL = List.of("second", "epoch", "julian");

  private Times() {}

  public static LocalDateTime plusMillis(LocalDateTime time, long millis) {
    return time.plus(millis, ChronoUnit.MILLIS);
  }

  public static long millisBetween(LocalDateTime last, LocalDateTime first) {
    return ChronoUnit.MILLIS.between(first, last);
  }

  public static long daysBetween(LocalDate last, LocalDate first) {
    return ChronoUnit.DAYS.between(first, last);
  }

  public static long add(long left, long right) {
    return Math.addExact(left, right);
  }

  public static long times(long interval, double factor) {
    double product = interval * factor;
    if (Math.abs(product - Math.rint(product)) > 1e-4 || Math.abs(product) > 0x1p53) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "An interval with a fraction of a month or of a millisecond")
          .toException();
    }
    return Math.round(product);
  }

  private static String unit(String written) {
    return written.toLowerCase(Locale.ROOT).replaceFirst("s$", "");
  }

  private static AnalysisException unsupported(String unit) {
    return ErrorClass.UNSUPPORTED_FEATURE
        .at(Origin.NONE, "Here, the unit '" + unit + "'")
        .toException();
  }

  public static LocalDateTime truncate(String unit, LocalDateTime time) {
    LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    return switch (unit(unit)) {
      case "year" -> day.withDayOfYear(1);
      case "quarter" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case "month" -> day.withDayOfMonth(1);
      case "week" -> day.with(ChronoField.DAY_OF_WEEK, 1);
      case "day" -> day;
      case "hour" -> time.truncatedTo(ChronoUnit.HOURS);
      case "minute" -> time.truncatedTo(ChronoUnit.MINUTES);
      case "second" -> time.truncatedTo(ChronoUnit.SECONDS);
      default -> throw unsupported(unit);
    };
  }

  /** EXTRACT, whose numeric has a fraction only for seconds. */
  public static Expression extract(CallSite site) {
    Kind kind = Kind.of(site.operands().get(1));
    boolean whole =
        site.operands().get(0) instanceof Literal unit
            && !(unit.value() instanceof NlsString name
                && Nodes.any(FRACTIONAL, name.getValue().toLowerCase(Locale.ROOT)::contains));
    return site.run(
        kind == Kind.TIMESTAMP || kind == Kind.DT ? Times.class : null,
        kind == Kind.DT ? "seconds" : "field",
        site.types().decimal(20, whole ? 0 : 6),
        site.operands());
  }

  /** The other fields of an interval depend on how it was written: 24 hours are not 1 day. */
  public static BigDecimal seconds(String unit, long millis) {
    if (!unit(unit).equals("epoch")) {
      throw unsupported(unit);
    }
    return BigDecimal.valueOf(millis, MILLIS_DIGITS);
  }

  public static Number field(String unit, LocalDateTime time) {
    return switch (unit(unit)) {
      case "year" -> time.getYear();
      case "isoyear" -> time.get(IsoFields.WEEK_BASED_YEAR);
      case "quarter" -> time.get(IsoFields.QUARTER_OF_YEAR);
      case "month" -> time.getMonthValue();
      case "week" -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case "day" -> time.getDayOfMonth();
      case "doy" -> time.getDayOfYear();
      case "dow" -> time.getDayOfWeek().getValue() % 7;
      case "isodow" -> time.getDayOfWeek().getValue();
      case "hour" -> time.getHour();
      case "minute" -> time.getMinute();
      case "second" ->
          BigDecimal.valueOf(time.get(ChronoField.MILLI_OF_DAY) % 60_000, MILLIS_DIGITS);
      case "epoch" ->
          BigDecimal.valueOf(time.toInstant(ZoneOffset.UTC).toEpochMilli(), MILLIS_DIGITS);
      default -> throw unsupported(unit);
    };
  }

  public static LocalDateTime now(Invocation call, int digits) {
    long unit = (long) Math.pow(10, Math.max(0, MILLIS_DIGITS - digits));
    LocalDateTime rounded = plusMillis(call.now(), unit / 2);
    return plusMillis(rounded, -(rounded.get(ChronoField.MILLI_OF_SECOND) % unit));
  }

  public static LocalDate date(int year, int month, int day) {
    checkArgument(year > 0, "The year %s is out of range", year);
    return LocalDate.of(year, month, day);
  }
}
