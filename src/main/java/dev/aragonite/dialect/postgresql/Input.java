package dev.aragonite.dialect.postgresql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.google.common.base.Splitter;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.OpaqueType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/**
 * Reads values from text. PostgreSQL takes many more forms of dates and intervals than are read
 * here, so text may be a value of a type and still not be read.
 */
final class Input {
  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,30}");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d{1,500}\\.?\\d{0,400}|\\.\\d{1,400})(e[+-]?\\d{1,2})?");
  private static final Pattern ANY_NUMBER =
      Pattern.compile("[+-]?((\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?|inf|infinity)|nan");
  private static final Pattern TRUE = Pattern.compile("t(r(ue?)?)?|y(es?)?|on|1");
  private static final Pattern FALSE = Pattern.compile("f(a(l(se?)?)?)?|no?|off?|0");
  private static final String CLOCK = "(\\d\\d?):(\\d\\d?)(?::([0-5]?\\d)(?:(\\.\\d{1,3})0*)?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern DATETIME =
      Pattern.compile("(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[ t]" + CLOCK + ")?");
  private static final Pattern SOME_TIME =
      Pattern.compile(".*(\\d.*\\d|now|today|tomorrow|yesterday|epoch|infinity|allballs).*");
  private static final Pattern AMOUNT =
      Pattern.compile(
          "\\G\\s*([+-]?\\d{1,9}(?:\\.\\d{1,9})?)(?::(\\d\\d)(?::(\\d\\d))?|\\s*([a-z]+))");
  private static final Map<String, Long> MILLIS =
      units(
          Map.of(
              "ms msec millisecond", 1L,
              "s sec second", 1_000L,
              "m min minute", 60_000L,
              "h hr hour", 3_600_000L,
              "d day", 86_400_000L,
              "w week", 604_800_000L));
  private static final Map<String, Long> MONTHS =
      units(Map.of("mon month", 1L, "y yr year", 12L, "dec decade", 120L));
  private static final Pattern OTHER_UNITS =
      Pattern.compile("us.*|micro.*|mil.*|c|cent.*|ago|[ymwd]?t.*|qtr|quarter");

  private Input() {}

  private static Map<String, Long> units(Map<String, Long> sizes) {
    Map<String, Long> units = new HashMap<>();
    sizes.forEach(
        (names, size) -> {
          for (String name : names.split(" ", -1)) {
            units.put(name, size);
            units.putIfAbsent(name + "s", size);
          }
        });
    units.replace("ms", 1L);
    return units;
  }

  /** False if PostgreSQL is sure to refuse the text as a value of the type. */
  static boolean mayBe(String written, RelDataType type) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    if (type instanceof OpaqueType opaque && opaque.labels() != null) {
      return opaque.labels().contains(written);
    }
    return switch (PostgresConversions.nameOf(type)) {
      case "boolean", "tinyint", "smallint", "int", "bigint" -> read(text, Kind.of(type)) != null;
      case "decimal", "float", "double" -> ANY_NUMBER.matcher(text).matches();
      case "date", "timestamp", "timestamptz" -> isDate(text);
      case "time", "timetz" -> SOME_TIME.matcher(text).matches();
      case "interval" -> isInterval(text);
      case "uuid" -> text.replaceAll("[-{}]", "").matches("[0-9a-f]{32}");
      case "json", "jsonb" -> isJson(written);
      case "array" ->
          text.endsWith("}")
              && mayBeElements(written.strip(), requireNonNull(type.getComponentType()));
      case "struct" -> text.startsWith("(");
      case "inet", "macaddr", "macaddr8", "pg_lsn" ->
          text.matches("[\\p{XDigit}.:/-]+") && !text.matches("[a-f]+");
      case "point", "line", "lseg", "box", "path", "polygon", "circle" -> text.contains(",");
      case "money" -> !text.matches("\\p{L}+");
      default -> !isRange(type) || text.matches("(?s)empty|[\\[({].*[\\])}]");
    };
  }

  private static boolean isRange(RelDataType type) {
    return PostgresConversions.nameOf(type).endsWith("range")
        && !PostgresConversions.fitsAnything(type);
  }

  /** Only a list with no quotes and one dimension is looked into. */
  private static boolean mayBeElements(String array, RelDataType element) {
    return !array.matches("\\{[^{}\"\\\\;]+}")
        || Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(array.substring(1, array.length() - 1))
            .allMatch(text -> text.equalsIgnoreCase("null") || mayBe(text, element));
  }

  private static boolean isDate(String text) {
    Matcher date = DATETIME.matcher(text);
    return (date.lookingAt() && !text.endsWith("bc"))
        ? dateOf(date) != null && number(date, 4) <= 24 && number(date, 5) < 60
        : SOME_TIME.matcher(text).matches() && !text.matches("\\d{1,4}(-\\d\\d?)?");
  }

  private static boolean isInterval(String text) {
    return text.chars().anyMatch(Character::isDigit)
        && AMOUNT
            .matcher(text)
            .results()
            .map(amount -> amount.group(4))
            .allMatch(
                unit ->
                    unit == null
                        || MILLIS.containsKey(unit)
                        || MONTHS.containsKey(unit)
                        || OTHER_UNITS.matcher(unit).matches());
  }

  private static boolean isJson(String text) {
    try (JsonParser json = new JsonFactory().createParser(text)) {
      return json.nextToken() != null && json.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  /** The value as a literal holds it; null if the text is not in a form that is read here. */
  static @Nullable Comparable<?> read(String written, Kind kind) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case BOOLEAN ->
          TRUE.matcher(text).matches()
              ? Boolean.TRUE
              : FALSE.matcher(text).matches() ? Boolean.FALSE : null;
      case TINYINT, SMALLINT, INT, BIGINT ->
          WHOLE.matcher(text).matches()
                  && new BigInteger(text).bitLength()
                      < Byte.SIZE << (kind.ordinal() - Kind.TINYINT.ordinal())
              ? new BigDecimal(text)
              : null;
      case DECIMAL -> NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
      case DOUBLE, FLOAT -> approximate(text, kind);
      case DATE, TIMESTAMP -> datetime(DATETIME.matcher(text), kind);
      case TIME -> time(TIME.matcher(text));
      case DT -> sum(text, MILLIS);
      case YM -> sum(text, MONTHS);
      default -> null;
    };
  }

  private static @Nullable Double approximate(String text, Kind kind) {
    if (!ANY_NUMBER.matcher(text).matches()) {
      return null;
    }
    String spelt = text.replace("nan", "NaN").replaceFirst("inf.*", "Infinity");
    double value = kind == Kind.FLOAT ? Float.parseFloat(spelt) : Double.parseDouble(spelt);
    boolean outOfRange =
        Double.isInfinite(value) ? spelt.equals(text) : value == 0 && text.matches("[^e]*[1-9].*");
    return outOfRange ? null : value;
  }

  private static int number(MatchResult match, int group) {
    return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
  }

  private static @Nullable LocalDate dateOf(MatchResult match) {
    try {
      return number(match, 1) == 0
          ? null
          : LocalDate.of(number(match, 1), number(match, 2), number(match, 3));
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The milliseconds of the clock whose groups begin there; negative if it is no time of day. */
  private static int millis(MatchResult match, int first) {
    String fraction = match.group(first + 3);
    int hour = number(match, first);
    int minute = number(match, first + 1);
    return hour > 23 || minute > 59
        ? -1
        : ((hour * 60 + minute) * 60 + number(match, first + 2)) * 1000
            + (fraction == null ? 0 : new BigDecimal(fraction).movePointRight(3).intValue());
  }

  private static @Nullable TimeString time(Matcher match) {
    return match.matches() && millis(match, 1) >= 0
        ? TimeString.fromMillisOfDay(millis(match, 1))
        : null;
  }

  private static @Nullable Comparable<?> datetime(Matcher match, Kind kind) {
    LocalDate date = match.matches() ? dateOf(match) : null;
    if (date == null || millis(match, 4) < 0) {
      return null;
    }
    return kind == Kind.DATE
        ? DateString.fromDaysSinceEpoch((int) date.toEpochDay())
        : TimestampString.fromMillisSinceEpoch(date.toEpochDay() * 86_400_000 + millis(match, 4));
  }

  /** Adds up amounts of these units, unless there are others or the sum has a fraction. */
  private static @Nullable BigDecimal sum(String text, Map<String, Long> units) {
    BigDecimal total = BigDecimal.ZERO;
    int end = 0;
    for (MatchResult amount : AMOUNT.matcher(text).results().toList()) {
      Long size = units.get(amount.group(4) == null ? "hour" : amount.group(4));
      if (size == null) {
        return null;
      }
      long rest = (number(amount, 2) * 60L + number(amount, 3)) * 1000;
      total =
          total
              .add(new BigDecimal(amount.group(1)).multiply(BigDecimal.valueOf(size)))
              .add(BigDecimal.valueOf(amount.group(1).startsWith("-") ? -rest : rest));
      end = amount.end();
    }
    return end == text.length() && end > 0 && total.stripTrailingZeros().scale() <= 0
        ? total.setScale(0)
        : null;
  }
}
