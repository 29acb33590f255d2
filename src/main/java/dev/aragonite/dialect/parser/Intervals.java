package dev.aragonite.dialect.parser;

import static dev.aragonite.diagnostic.ErrorClass.PARSE_ERROR;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.INTERVAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.PLUS;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.TO;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Interval literals and the units of time. */
final class Intervals {
  private static final int UNSPECIFIED = RelDataType.PRECISION_NOT_SPECIFIED;
  private static final int DEFAULT_LEADING_DIGITS = 2;
  private static final int MOST_DIGITS = 30;

  /** The fields that an interval can have, each with what is written before it. */
  private static final List<TimeUnit> FIELDS =
      List.of(
          TimeUnit.YEAR,
          TimeUnit.MONTH,
          TimeUnit.DAY,
          TimeUnit.HOUR,
          TimeUnit.MINUTE,
          TimeUnit.SECOND);

  private static final String SEPARATORS = " -  ::";

  private static final Map<String, TimeUnit> UNITS = new HashMap<>();

  static {
    for (TimeUnit unit : FIELDS) {
      UNITS.put(unit.name(), unit);
    }
    for (TimeUnit unit : List.of(TimeUnit.WEEK, TimeUnit.MILLISECOND, TimeUnit.MICROSECOND)) {
      UNITS.put(unit.name(), unit);
    }
    Map.copyOf(UNITS).forEach((name, unit) -> UNITS.put(name + "S", unit));
  }

  private Intervals() {}

  private static @Nullable TimeUnit unitAt(Parser p, int ahead) {
    return p.kind(ahead) == WORD ? UNITS.get(p.upperText(p.token(ahead))) : null;
  }

  static boolean atUnit(Parser p) {
    return unitAt(p, 0) != null;
  }

  /** Whether INTERVAL starts a literal here, and is not a name. */
  static boolean atLiteral(Parser p) {
    return p.kind(1) == STRING || (p.has(Syntax.MULTI_UNIT_INTERVALS) && atAmount(p, 1));
  }

  private static boolean atAmount(Parser p, int ahead) {
    int value = p.kind(ahead) == DASH || p.kind(ahead) == PLUS ? ahead + 1 : ahead;
    return (p.kind(value) == NUMBER || p.kind(value) == STRING) && unitAt(p, value + 1) != null;
  }

  /** One that Calcite has no literal for, such as months with days, is left as text. */
  static SqlNode literal(Parser p) {
    Token start = p.expect(INTERVAL);
    List<String> words = new ArrayList<>();
    if (!atAmount(p, 0)) {
      words.addAll(
          Arrays.asList(
              Strings.string(p).strip().replace("+ ", "+").replace("- ", "-").split("\\s+", -1)));
      if (words.get(0).equalsIgnoreCase("INTERVAL")) {
        words.remove(0);
      }
    }
    while (atAmount(p, 0) && (words.isEmpty() || p.has(Syntax.MULTI_UNIT_INTERVALS))) {
      boolean negative = !p.accept(PLUS) && p.accept(DASH);
      boolean quoted = p.at(STRING);
      String amount = quoted ? Strings.value(p, p.next()).strip() : p.text(p.next());
      if (quoted && words.isEmpty() && (p.kind(1) == TO || p.kind(1) == LEFT_PAREN)) {
        SqlIntervalQualifier units = qualifier(p);
        return of(negative ? -1 : 1, amount, units, p.span(start));
      }
      words.add(!negative ? amount : amount.startsWith("-") ? amount.substring(1) : "-" + amount);
      words.add(p.text(p.next()));
    }
    SqlNode sum = sum(words, p.span(start));
    return sum != null
        ? sum
        : SqlLiteral.createUnknown("INTERVAL", String.join(" ", words), p.span(start));
  }

  /** Adds up amounts and units, in months or in milliseconds. */
  private static @Nullable SqlNode sum(List<String> words, SqlParserPos position) {
    BigDecimal total = BigDecimal.ZERO;
    int first = FIELDS.size();
    int last = -1;
    for (int i = 0; i + 1 < words.size(); i += 2) {
      TimeUnit unit = UNITS.get(words.get(i + 1).toUpperCase(Locale.ROOT));
      BigDecimal amount = amount(words.get(i));
      if (unit == null || amount == null || (amount.scale() > 0 && unit != TimeUnit.SECOND)) {
        return null;
      }
      total = total.add(amount.multiply(unit.multiplier));
      int field =
          FIELDS.indexOf(
              unit == TimeUnit.WEEK
                  ? TimeUnit.DAY
                  : FIELDS.contains(unit) ? unit : TimeUnit.SECOND);
      first = Math.min(first, field);
      last = Math.max(last, field);
    }
    if (last < 0
        || words.size() % 2 != 0
        || FIELDS.get(first).yearMonth != FIELDS.get(last).yearMonth
        || total.stripTrailingZeros().scale() > 3) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    BigDecimal rest = total.abs();
    for (int field = first; field <= last; field++) {
      BigDecimal size = FIELDS.get(field).multiplier;
      BigDecimal part = field == last ? rest.divide(size) : rest.divideToIntegralValue(size);
      rest = rest.remainder(size);
      text.append(field == first ? "" : SEPARATORS.charAt(field))
          .append(part.stripTrailingZeros().toPlainString());
    }
    SqlIntervalQualifier units =
        new SqlIntervalQualifier(
            FIELDS.get(first), first == last ? null : FIELDS.get(last), position);
    return of(total.signum() < 0 ? -1 : 1, text.toString(), units, position);
  }

  private static @Nullable BigDecimal amount(String text) {
    try {
      boolean plain =
          text.length() <= MOST_DIGITS && text.indexOf('e') < 0 && text.indexOf('E') < 0;
      return plain ? new BigDecimal(text) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** The leading field is as wide as its value, where the standard would stop at two digits. */
  private static SqlNode of(
      int sign, String text, SqlIntervalQualifier units, SqlParserPos position) {
    long digits =
        text.chars().dropWhile(c -> c == '-' || c == '+').takeWhile(Character::isDigit).count();
    if (digits <= DEFAULT_LEADING_DIGITS || !units.useDefaultStartPrecision()) {
      return SqlLiteral.createInterval(sign, text, units, position);
    }
    SqlIntervalQualifier wider =
        new SqlIntervalQualifier(
            units.getStartUnit(),
            (int) digits,
            units.getEndUnit(),
            units.getFractionalSecondPrecisionPreservingDefault(),
            units.getParserPosition());
    return SqlLiteral.createInterval(sign, text, wider, position);
  }

  /** {@code DAY}, {@code DAY(3)} or {@code DAY TO SECOND(3)}. */
  static SqlIntervalQualifier qualifier(Parser p) {
    Token start = p.token();
    TimeUnit from = field(p);
    int leading = precision(p);
    TimeUnit to = p.accept(TO) ? field(p) : null;
    int fraction = to == TimeUnit.SECOND ? precision(p) : UNSPECIFIED;
    if (to != null
        && (to.yearMonth != from.yearMonth || FIELDS.indexOf(to) <= FIELDS.indexOf(from))) {
      throw p.error(PARSE_ERROR, start, "No interval runs from " + from + " to " + to);
    }
    return new SqlIntervalQualifier(from, leading, to, fraction, p.span(start));
  }

  private static TimeUnit field(Parser p) {
    TimeUnit unit = unitAt(p, 0);
    if (unit == null || !FIELDS.contains(unit)) {
      throw p.expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
    }
    p.next();
    return unit;
  }

  private static int precision(Parser p) {
    if (!p.accept(LEFT_PAREN)) {
      return UNSPECIFIED;
    }
    int digits = Literals.integer(p);
    p.expect(RIGHT_PAREN);
    return digits;
  }

  /** The unit of EXTRACT or TIMESTAMPADD. One that Calcite does not know keeps its name. */
  static SqlIntervalQualifier unit(Parser p) {
    if (!p.kind().isWord() && !p.at(STRING)) {
      throw p.expected("a unit of time");
    }
    Token token = p.next();
    String name =
        (token.kind() == STRING ? Strings.value(p, token) : p.text(token)).toUpperCase(Locale.ROOT);
    for (TimeUnit unit : TimeUnit.values()) {
      if (unit.name().equals(name) || unit == UNITS.get(name)) {
        return new SqlIntervalQualifier(unit, null, token.position());
      }
    }
    return new SqlIntervalQualifier(name, token.position());
  }
}
