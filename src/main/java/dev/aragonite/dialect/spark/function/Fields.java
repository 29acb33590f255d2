package dev.aragonite.dialect.spark.function;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;

/** The fields that {@code extract} and {@code date_part} take from a time or an interval. */
public final class Fields {
  /** Each field has several names. */
  private enum Field {
    YEAR(ChronoField.YEAR, "YEARS Y YR YRS"),
    MONTH(ChronoField.MONTH_OF_YEAR, "MONTHS MON MONS"),
    DAY(ChronoField.DAY_OF_MONTH, "DAYS D"),
    HOUR(ChronoField.HOUR_OF_DAY, "HOURS H HR HRS"),
    MINUTE(ChronoField.MINUTE_OF_HOUR, "MINUTES M MIN MINS"),
    SECOND(ChronoField.SECOND_OF_MINUTE, "SECONDS S SEC SECS"),
    YEAROFWEEK(IsoFields.WEEK_BASED_YEAR, ""),
    QUARTER(IsoFields.QUARTER_OF_YEAR, "QTR"),
    WEEK(IsoFields.WEEK_OF_WEEK_BASED_YEAR, "WEEKS W"),
    DOW(WeekFields.SUNDAY_START.dayOfWeek(), "DAYOFWEEK"),
    DOW_ISO(ChronoField.DAY_OF_WEEK, "DAYOFWEEK_ISO"),
    DOY(ChronoField.DAY_OF_YEAR, "");

    @SuppressWarnings("ImmutableEnumChecker") // The platform's fields are constants.
    private final TemporalField field;

    private final String synonyms;

    Field(TemporalField field, String synonyms) {
      this.field = field;
      this.synonyms = synonyms;
    }

    boolean isNamed(String name) {
      return name().equals(name)
          || (!name.isEmpty() && List.of(synonyms.split(" ")).contains(name));
    }
  }

  private Fields() {}

  public static Expression extract(CallSite site) {
    Expression source = site.operands().get(1);
    if (!(site.constant(0) instanceof String name)) {
      return Literal.nullOf(Kind.DOUBLE.type(site.types()), site.types());
    }
    Kind kind = Kind.of(source);
    Field field =
        Stream.of(Field.values())
            .filter(each -> each.isNamed(name.toUpperCase(Locale.ROOT)))
            .filter(
                each ->
                    kind.isInterval()
                        ? Intervals.unitsOf(ValueType.of(source.dataType())).stream()
                            .anyMatch(unit -> unit.name().equals(each.name()))
                        : kind != Kind.TIME || each.field.isTimeBased())
            .findFirst()
            .orElseThrow(
                () ->
                    ErrorClass.INVALID_CALL
                        .at(
                            site.call().origin(),
                            name,
                            "is not a field of " + TypeNames.of(source.dataType()))
                        .toException());
    boolean small = kind.isInterval() && field != Field.YEAR && field != Field.DAY;
    RelDataType type =
        field == Field.SECOND
            ? site.types().decimal(8, 6)
            : (small ? Kind.TINYINT : Kind.INT).type(site.types());
    return site.run(
        Fields.class,
        kind.isInterval() ? "ofInterval" : "ofTime",
        type,
        List.of(Literal.of(field.name(), site.types()), source));
  }

  public static Number ofInterval(String name, BigDecimal amount) {
    long value = amount.longValue();
    return switch (Field.valueOf(name)) {
      case YEAR -> value / 12;
      case MONTH -> value % 12;
      case DAY -> value / 86_400_000;
      case HOUR -> value / 3_600_000 % 24;
      case MINUTE -> value / 60_000 % 60;
      default -> amount.remainder(BigDecimal.valueOf(60_000)).movePointLeft(3);
    };
  }

  public static Number ofTime(String name, LocalDateTime time) {
    Field field = Field.valueOf(name);
    return field == Field.SECOND
        ? BigDecimal.valueOf(time.getLong(ChronoField.MICRO_OF_DAY) % 60_000_000, 6)
        : (Number) time.get(field.field);
  }
}
