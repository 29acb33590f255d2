package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.jspecify.annotations.Nullable;

/** Reads the length of time that an operand of {@code window} stands for. */
final class Durations {
  private static final java.util.regex.Pattern PART =
      java.util.regex.Pattern.compile(
          "\\G\\s*([+-]?)\\s*(\\d{1,18}(?:\\.\\d{1,9})?)\\s+([a-z]+)\\s*");

  private static final Map<String, Long> MICROSECONDS =
      Map.of(
          "week",
          604_800_000_000L,
          "day",
          86_400_000_000L,
          "hour",
          3_600_000_000L,
          "minute",
          60_000_000L,
          "second",
          1_000_000L,
          "millisecond",
          1_000L,
          "microsecond",
          1L);

  /** Keeps every sum of a time and a few durations within a long. */
  private static final BigDecimal LONGEST = BigDecimal.valueOf(1L << 56);

  private Durations() {}

  /**
   * Null unless it is a constant interval, or a text such as {@code '1 hour 30 minutes'}, of whole
   * milliseconds.
   */
  static @Nullable Long inMilliseconds(Expression duration) {
    BigDecimal length = null;
    String text = Builtins.textOf(duration);
    if (text != null) {
      length = parse(text.toLowerCase(Locale.ROOT).replaceFirst("^\\s*interval\\s", ""));
    } else if (duration.foldable()
        && SqlTypeFamily.INTERVAL_DAY_TIME.contains(duration.dataType())
        && duration.eval(InputRow.EMPTY) instanceof Number number) {
      length = BigDecimal.valueOf(number.longValue());
    }
    return length == null
            || length.stripTrailingZeros().scale() > 0
            || length.abs().compareTo(LONGEST) > 0
        ? null
        : length.longValue();
  }

  /** An interval constant. */
  static Expression interval(BigDecimal milliseconds, TimeUnit unit, Types types) {
    return new Literal(
        Origin.NONE,
        milliseconds,
        types
            .factory()
            .createSqlIntervalType(new SqlIntervalQualifier(unit, null, SqlParserPos.ZERO)));
  }

  private static @Nullable BigDecimal parse(String text) {
    java.util.regex.Matcher part = PART.matcher(text);
    BigDecimal total = BigDecimal.ZERO;
    while (part.find()) {
      Long unit = MICROSECONDS.get(part.group(3).replaceFirst("s$", ""));
      if (unit == null) {
        return null;
      }
      total =
          total.add(
              new BigDecimal(part.group(1) + part.group(2)).multiply(BigDecimal.valueOf(unit)));
      if (part.end() == text.length()) {
        return total.movePointLeft(3);
      }
    }
    return null;
  }
}
