package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.BitString;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Turns the parser's literals into ours, checking their range, and back. */
public final class SqlLiterals {
  private static final int LARGEST_ASCII = 127;
  private static final int DIGITS_THAT_FIT_INTEGER = 9;

  private SqlLiterals() {}

  /** A literal, an operand for a keyword, or an error if the value is not one of its type. */
  public static Expression read(SqlLiteral literal, Origin origin, Types types) {
    if (literal instanceof SqlUnknownLiteral tagged) {
      return new UnresolvedLiteral(origin, tagged.tag, tagged.getValue());
    } else if (literal.getValue() == null) {
      return new Literal(
          origin, null, types.withNullability(types.of(literal.getTypeName()), true));
    }
    try {
      return switch (literal.getTypeName()) {
        case DECIMAL -> exact((SqlNumericLiteral) literal, origin, types);
        case CHAR -> character(literal, origin, types);
        case BOOLEAN -> new Literal(origin, literal.getValue(), types.bool(false));
        case SYMBOL -> new SyntaxOperand(origin, ParsedWords.of(literal), types);
        case DOUBLE -> approximate(literal, origin, types);
        case BINARY -> binary(literal, origin, types);
        default ->
            literal instanceof SqlIntervalLiteral
                ? interval(literal, origin, types)
                : new Literal(origin, literal.getValue(), literal.createSqlType(types.factory()));
      };
    } catch (CalciteException | ArithmeticException e) {
      return invalid(origin, Refusals.messageOf(e));
    }
  }

  static Expression invalid(Origin origin, String message) {
    return new ErrorExpression(origin, ErrorClass.INVALID_LITERAL.at(origin, message));
  }

  private static Expression exact(SqlNumericLiteral literal, Origin origin, Types types) {
    BigDecimal value = literal.getValueAs(BigDecimal.class);
    if (value.scale() == 0 && value.precision() <= DIGITS_THAT_FIT_INTEGER) {
      return new Literal(origin, value, types.of(SqlTypeName.INTEGER));
    }
    RelDataTypeSystem system = types.factory().getTypeSystem();
    int mostDigits = system.getMaxPrecision(SqlTypeName.DECIMAL);
    int precision = requireNonNull(literal.getPrec());
    if (value.scale() > 0 && precision <= mostDigits) {
      return new Literal(origin, value, types.decimal(precision, value.scale()));
    }
    RelDataType type = literal.createSqlType(types.factory());
    BigDecimal significant = value.stripTrailingZeros();
    if (significant.precision() > mostDigits
        || significant.scale() > system.getMaxScale(SqlTypeName.DECIMAL)
        || !SqlTypeUtil.isValidDecimalValue(value, type)) {
      return outOfRange(origin, value.toPlainString());
    }
    return new Literal(origin, value, type);
  }

  private static Expression approximate(SqlLiteral literal, Origin origin, Types types) {
    double value = literal.getValueAs(BigDecimal.class).doubleValue();
    return Double.isFinite(value)
        ? new Literal(origin, value, types.of(SqlTypeName.DOUBLE))
        : outOfRange(origin, literal.toValue());
  }

  private static Expression outOfRange(Origin origin, @Nullable String number) {
    return invalid(origin, "Numeric literal '" + number + "' is out of range");
  }

  private static Expression character(SqlLiteral literal, Origin origin, Types types) {
    NlsString value = literal.getValueAs(NlsString.class);
    String text = value.getValue();
    if (value.getCharset() != null && LosslessTypeSystem.isOf(types.factory())) {
      // Text of another character set, such as U&'...', would compare with none of ours.
      value = new NlsString(text, null, null);
    }
    RelDataType type =
        value.getCharset() == null && value.getCollation() == null
            ? types.character(text.codePointCount(0, text.length()))
            : literal.createSqlType(types.factory());
    Charset charset = requireNonNull(type.getCharset());
    if (!isAscii(text) && !charset.newEncoder().canEncode(text)) {
      Diagnostic error =
          ErrorClass.INVALID_LITERAL.at(origin, "This text cannot be encoded in " + charset);
      return new ErrorExpression(
          origin,
          error.withHelp("Write _UTF8'...', or set the system property calcite.default.charset."));
    }
    return new Literal(origin, value, type);
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > LARGEST_ASCII) {
        return false;
      }
    }
    return true;
  }

  private static Expression binary(SqlLiteral literal, Origin origin, Types types) {
    BitString bits = literal.getValueAs(BitString.class);
    if (bits.getBitCount() % Byte.SIZE != 0) {
      return invalid(origin, "A binary literal must have an even number of hexadecimal digits");
    }
    return new Literal(
        origin, new ByteString(bits.getAsByteArray()), literal.createSqlType(types.factory()));
  }

  private static Expression interval(SqlLiteral literal, Origin origin, Types types) {
    SqlIntervalLiteral.IntervalValue interval =
        literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
    SqlIntervalQualifier unit = interval.getIntervalQualifier();
    RelDataTypeSystem system = types.factory().getTypeSystem();
    SqlTypeName name = unit.typeName();
    int leading = unit.getStartPrecision(system);
    int fractional = unit.getFractionalSecondPrecision(system);
    if (leading < system.getMinPrecision(name)
        || leading > system.getMaxPrecision(name)
        || fractional < system.getMinScale(name)
        || fractional > system.getMaxScale(name)) {
      return invalid(origin, "The precision of INTERVAL " + unit + " is out of range");
    }
    int[] fields =
        unit.evaluateIntervalLiteral(
            interval.getIntervalLiteral(), literal.getParserPosition(), system);
    // The fields are a sign, then years and months, or days down to milliseconds.
    long[] factors = unit.isYearMonth() ? new long[] {1, 12} : new long[] {1, 24, 60, 60, 1000};
    long amount = 0;
    for (int i = 0; i < factors.length; i++) {
      amount = amount * factors[i] + fields[i + 1];
    }
    // Calcite drops what is finer, which a database can use.
    String finer = interval.getIntervalLiteral().strip().replaceFirst("^[^.]*(\\.\\d{0,3})?", "");
    BigDecimal length =
        finer.matches("0*") ? BigDecimal.valueOf(amount) : new BigDecimal(amount + "." + finer);
    return new Literal(
        origin,
        length.multiply(BigDecimal.valueOf((long) fields[0] * interval.getSign())),
        literal.createSqlType(types.factory()));
  }

  /** The parser's form of a value that an operator might read; null if it has none. */
  static @Nullable SqlLiteral write(Literal literal) {
    Object value = literal.value();
    RelDataType type = literal.dataType();
    SqlParserPos nowhere = SqlParserPos.ZERO;
    if (value instanceof BigDecimal number && SqlTypeUtil.isExactNumeric(type)) {
      return SqlLiteral.createExactNumeric(number.toPlainString(), nowhere);
    } else if (value instanceof Double number && Double.isFinite(number)) {
      return SqlLiteral.createApproxNumeric(number.toString(), nowhere);
    } else if (value instanceof NlsString text) {
      return SqlLiteral.createCharString(text.getValue(), text.getCharsetName(), nowhere);
    } else if (value instanceof Boolean truth) {
      return SqlLiteral.createBoolean(truth, nowhere);
    } else if (value instanceof ByteString bytes) {
      return SqlLiteral.createBinaryString(bytes.getBytes(), nowhere);
    } else if (value instanceof DateString date) {
      return SqlLiteral.createDate(date, nowhere);
    } else if (value instanceof TimeString time) {
      return SqlLiteral.createTime(time, type.getPrecision(), nowhere);
    } else if (value instanceof TimestampString time) {
      return SqlLiteral.createTimestamp(type.getSqlTypeName(), time, type.getPrecision(), nowhere);
    }
    return null;
  }
}
