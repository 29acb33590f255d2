package dev.aragonite.engine.codegen;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.runtime.SqlFunctions;

/** What generated code runs for {@link MendedCalls}. */
public final class MendedFunctions {
  private static final String LINE_BREAKS =
      new String(new char[] {'\n', '\r', 0x85, 0x2028, 0x2029});
  private static final char FIRST_NONCHARACTER = 0xFDD0;

  private MendedFunctions() {}

  public static String overlay(String text, String part, Number start) {
    return overlay(text, part, start, part.length());
  }

  /** The place and the length may reach past the end of the text. */
  public static String overlay(String text, String part, Number start, Number length) {
    long from = start.longValue() - 1;
    if (from < 0) {
      throw new IllegalArgumentException("OVERLAY starts at position 1 or later, not " + start);
    }
    long resumed = Math.max(0, LongMath.saturatedAdd(from, length.longValue()));
    return text.substring(0, (int) Math.min(from, text.length()))
        + part
        + text.substring((int) Math.min(resumed, text.length()));
  }

  public static String timeText(Number time, Number precision) {
    return DateTimeUtils.unixTimeToString(time.intValue(), placesOf(time, precision));
  }

  public static String timestampText(Number time, Number precision) {
    return DateTimeUtils.unixTimestampToString(time.longValue(), placesOf(time, precision));
  }

  private static int placesOf(Number milliseconds, Number precision) {
    return milliseconds.longValue() % DateTimeUtils.MILLIS_PER_SECOND == 0
        ? 0
        : precision.intValue();
  }

  public static long multiplyInterval(Number left, Number right) {
    return whole(SqlFunctions.toBigDecimal(left).multiply(SqlFunctions.toBigDecimal(right)));
  }

  public static long divideInterval(Number interval, Number divisor) {
    return whole(
        SqlFunctions.toBigDecimal(interval)
            .divide(SqlFunctions.toBigDecimal(divisor), 0, RoundingMode.DOWN));
  }

  private static long whole(BigDecimal amount) {
    return amount.toBigInteger().longValueExact();
  }

  /** The text with each line break as a character that Unicode keeps for use within a program. */
  public static String onOneLine(String text) {
    String result = text;
    for (int i = 0; i < LINE_BREAKS.length(); i++) {
      result = result.replace(LINE_BREAKS.charAt(i), (char) (FIRST_NONCHARACTER + i));
    }
    return result;
  }

  /** A product or a quotient has more digits than its type says, and a comparison needs them. */
  public static BigDecimal widen(BigDecimal number, Number scale) {
    BigDecimal shortest = number.scale() > scale.intValue() ? number.stripTrailingZeros() : number;
    return shortest.setScale(Math.max(shortest.scale(), scale.intValue()));
  }
}
