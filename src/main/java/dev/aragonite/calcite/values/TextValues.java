package dev.aragonite.calcite.values;

import com.google.common.base.Strings;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.type.SqlTypeName;

/** Reads text as a value of another type. Calcite reads {@code '10:61:00'} and {@code '1.5d'}. */
final class TextValues {
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,9})?");
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");
  private static final String CLOCK =
      "(?<hour>\\d\\d?):(?<minute>\\d\\d?)(:(?<second>\\d\\d?)(\\.(?<fraction>\\d*))?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern TIMESTAMP =
      Pattern.compile("(?<year>\\d{4})-(?<month>\\d\\d?)-(?<day>\\d\\d?)(( +|T)" + CLOCK + ")?");
  private static final Pattern HEXADECIMAL_UUID =
      Pattern.compile("(\\p{XDigit}{4}-?){7}\\p{XDigit}{4}");
  private static final int MOST_DIGITS_OF_A_FIELD = 9;

  private TextValues() {}

  /** A number; for a date its days, and for a time or a timestamp its milliseconds. */
  static Number read(String given, SqlTypeName type, int precision) {
    String text = given.trim();
    if (Casts.isLocalDatetime(type)) {
      long time = datetime(text, type, precision);
      return type == SqlTypeName.DATE ? Math.floorDiv(time, DateTimeUtils.MILLIS_PER_DAY) : time;
    } else if ((SqlTypeName.INT_TYPES.contains(type) ? WHOLE : NUMBER).matcher(text).matches()) {
      BigDecimal number = new BigDecimal(text);
      return number.signum() == 0 && text.startsWith("-") ? (Number) (-0.0) : number;
    } else if (SqlTypeName.APPROX_TYPES.contains(type) && text.equalsIgnoreCase("NaN")) {
      return Double.NaN;
    } else if (SqlTypeName.APPROX_TYPES.contains(type) && INFINITY.matcher(text).matches()) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    throw new NumberFormatException(invalid(given, type));
  }

  private static long datetime(String text, SqlTypeName type, int precision) {
    Matcher fields = TIMESTAMP.matcher(text);
    boolean dated = fields.matches();
    if (!dated) {
      fields = TIME.matcher(text);
    }
    boolean wellFormed =
        type == SqlTypeName.TIME ? fields.matches() && fields.group("hour") != null : dated;
    if (!wellFormed || (dated && field(fields, "year") == 0)) {
      throw new DateTimeException(invalid(text, type));
    }
    String fraction = Strings.nullToEmpty(fields.group("fraction")) + "000";
    if (fraction.chars().limit(Math.max(precision, 0)).skip(3).anyMatch(digit -> digit != '0')) {
      throw tooFine(text);
    }
    try {
      LocalDate day =
          dated
              ? LocalDate.of(field(fields, "year"), field(fields, "month"), field(fields, "day"))
              : LocalDate.EPOCH;
      return day.atTime(field(fields, "hour"), field(fields, "minute"), field(fields, "second"))
              .toInstant(ZoneOffset.UTC)
              .toEpochMilli()
          + Integer.parseInt(fraction.substring(0, 3));
    } catch (DateTimeException e) {
      throw new DateTimeException(invalid(text, type) + ": " + e.getMessage());
    }
  }

  static AnalysisException tooFine(Object time) {
    return ErrorClass.UNSUPPORTED_FEATURE
        .at(Origin.NONE, "Computing with '" + time + "', which is finer than a millisecond,")
        .toException();
  }

  private static int field(Matcher fields, String name) {
    String digits = fields.group(name);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  /** The months or milliseconds of an interval; a whole number counts its last field. */
  static BigDecimal interval(String given, SqlTypeName type) {
    String text = given.trim();
    if (WHOLE.matcher(text).matches()) {
      return new BigDecimal(text).multiply(Casts.unit(type));
    }
    SqlIntervalQualifier fields =
        new SqlIntervalQualifier(
            type.getStartUnit(),
            MOST_DIGITS_OF_A_FIELD,
            type.getEndUnit(),
            RelDataType.PRECISION_NOT_SPECIFIED,
            SqlParserPos.ZERO);
    try {
      return BigDecimal.valueOf(
          type.isYearMonth()
              ? SqlParserUtil.intervalToMonths(text, fields)
              : SqlParserUtil.intervalToMillis(text, fields));
    } catch (RuntimeException e) {
      throw new DateTimeException(invalid(given, type));
    }
  }

  static UUID uuid(String given) {
    String text = given.trim();
    if (text.startsWith("{") && text.endsWith("}")) {
      text = text.substring(1, text.length() - 1);
    }
    if (!HEXADECIMAL_UUID.matcher(text).matches()) {
      throw new IllegalArgumentException(invalid(given, SqlTypeName.UUID));
    }
    ByteBuffer halves = ByteBuffer.wrap(HexFormat.of().parseHex(text.replace("-", "")));
    return new UUID(halves.getLong(), halves.getLong());
  }

  private static String invalid(String text, SqlTypeName type) {
    return "'%s' is not a valid %s".formatted(text, type.getSpaceName());
  }
}
