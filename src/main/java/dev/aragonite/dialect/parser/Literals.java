package dev.aragonite.dialect.parser;

import static dev.aragonite.diagnostic.ErrorClass.PARSE_ERROR;
import static dev.aragonite.dialect.parser.TokenKind.COLON;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DATE;
import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.NUMBERED_PARAMETER;
import static dev.aragonite.dialect.parser.TokenKind.OPERATOR;
import static dev.aragonite.dialect.parser.TokenKind.QUESTION;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.TIME;
import static dev.aragonite.dialect.parser.TokenKind.TIMESTAMP;
import static dev.aragonite.dialect.parser.TokenKind.WITH;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.diagnostic.ErrorClass;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Numbers, strings, typed literals and parameters. */
public final class Literals {
  /** Reading a number takes time that grows faster than its length. */
  private static final int LONGEST_NUMBER = 1_000;

  private static final int MOST_PARAMETERS = 65_535;

  private Literals() {}

  /** The type that letters after a number give it, or null if they are no suffix. */
  public static @Nullable SqlTypeName suffixType(String suffix, boolean whole) {
    return switch (suffix.toUpperCase(Locale.ROOT)) {
      case "Y" -> whole ? SqlTypeName.TINYINT : null;
      case "S" -> whole ? SqlTypeName.SMALLINT : null;
      case "L" -> whole ? SqlTypeName.BIGINT : null;
      case "F" -> SqlTypeName.REAL;
      case "D" -> SqlTypeName.DOUBLE;
      case "BD" -> SqlTypeName.DECIMAL;
      default -> null;
    };
  }

  /** A number, with the minus before it if there is one. */
  public static SqlNode number(Parser p) {
    Token start = p.token();
    boolean negative = p.accept(DASH);
    String text = p.text(p.expect(NUMBER));
    if (text.length() > LONGEST_NUMBER) {
      throw Parser.pastLimit(start.origin(), "The length of a number", LONGEST_NUMBER + " digits");
    }
    SqlParserPos position = p.span(start);
    int end = text.length();
    while (p.has(Syntax.NUMBER_SUFFIXES) && Character.isLetter(text.charAt(end - 1))) {
      end--;
    }
    SqlNumericLiteral number;
    try {
      number = unsigned(text.substring(0, end).replace("_", ""), position);
    } catch (NumberFormatException | ArithmeticException e) {
      throw p.error(ErrorClass.INVALID_LITERAL, start, "'" + text + "' is not a number");
    }
    number = negative ? SqlLiteral.createNegative(number, position) : number;
    SqlTypeName type = end == text.length() ? null : suffixType(text.substring(end), true);
    if (p.has(Syntax.EXACT_EXPONENTS) && (!number.isExact() || text.endsWith("."))) {
      type = SqlTypeName.DECIMAL;
    }
    return type == null
        ? number
        : Construct.TYPED_NUMBER.call(
            position,
            number,
            new SqlDataTypeSpec(new SqlBasicTypeNameSpec(type, position), position));
  }

  private static SqlNumericLiteral unsigned(String digits, SqlParserPos position) {
    int base = digits.length() < 2 ? -1 : "bBoOxX".indexOf(digits.charAt(1));
    if (base >= 0) {
      int radix = base < 2 ? 2 : base < 4 ? 8 : 16;
      return SqlLiteral.createExactNumeric(
          new BigInteger(digits.substring(2), radix).toString(), position);
    }
    return digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0
        ? SqlLiteral.createApproxNumeric(digits, position)
        : SqlLiteral.createExactNumeric(digits, position);
  }

  /** A small whole number, such as a precision. */
  public static int integer(Parser p) {
    try {
      if (p.at(NUMBER)) {
        int value = Integer.parseInt(p.text(p.token()));
        p.next();
        return value;
      }
    } catch (NumberFormatException e) {
      throw p.expected("a whole number below 2147483648");
    }
    throw p.expected("a whole number");
  }

  public static SqlNode string(Parser p) {
    Token start = p.token();
    char prefix = Character.toUpperCase(p.firstCharacter(start));
    p.accept(WORD);
    String value = Strings.string(p);
    if (prefix == 'B') {
      return SqlLiteral.createUnknown("BIT", value, p.span(start));
    } else if (prefix != 'X') {
      return SqlLiteral.createCharString(value, p.span(start));
    }
    try {
      byte[] bytes = HexFormat.of().parseHex(value.length() % 2 == 0 ? value : "0" + value);
      return SqlLiteral.createBinaryString(bytes, p.span(start));
    } catch (IllegalArgumentException e) {
      throw p.error(
          ErrorClass.INVALID_LITERAL, start, "A binary literal must be hexadecimal digits");
    }
  }

  /** Whether a type and a string are next. */
  public static boolean atTyped(Parser p) {
    if (p.kind(1) == STRING) {
      return p.at(DATE)
          || p.at(TIME)
          || p.at(TIMESTAMP)
          || p.atWord("TIMESTAMP_NTZ")
          || p.atWord("TIMESTAMP_LTZ")
          || (p.has(Syntax.ANY_TYPED_LITERAL) && Names.atName(p));
    } else if (p.at(TIME) || p.at(TIMESTAMP)) {
      int next = p.kind(1) == LEFT_PAREN ? p.afterParentheses(1) : 1;
      return p.kind(next) == STRING
          || ((p.kind(next) == WITH || p.isWord(next, "WITHOUT"))
              && (p.kind(next + 1) == TIME || p.isWord(next + 1, "LOCAL")));
    }
    return p.has(Syntax.ANY_TYPED_LITERAL)
        && (p.kind(1) == WORD
            ? p.kind(2) == STRING && (p.isWord(1, "PRECISION") || p.isWord(1, "VARYING"))
            : p.kind(1) == LEFT_PAREN && p.kind(p.afterParentheses(1)) == STRING);
  }

  /** A date or a time is Calcite's literal; with any other type it is a cast. */
  public static SqlNode typed(Parser p) {
    Token start = p.token();
    SqlDataTypeSpec type = DataTypes.type(p);
    if (type.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic && basic.getPrecision() < 0) {
      String name = basic.getTypeName().getSimple();
      if (name.equals("DATE") || name.equals("TIME") || name.equals("TIMESTAMP")) {
        String value = Strings.string(p);
        return SqlLiteral.createUnknown(name, value, p.span(start));
      }
    }
    if (!p.at(STRING)) {
      throw p.expected("a string");
    }
    return DataTypes.cast(p, SqlStdOperatorTable.CAST, start, string(p), type);
  }

  /** {@code ?}, {@code $1}, or {@code :name}, which counts as a question mark does. */
  public static SqlNode parameter(Parser p) {
    Token token = p.next();
    if (token.kind() == QUESTION || (token.kind() == COLON && p.skip(1))) {
      return new SqlDynamicParam(p.parameters++, p.span(token));
    }
    int number = numberOf(p, token);
    p.parameters = Math.max(p.parameters, number);
    return new SqlDynamicParam(number - 1, token.position());
  }

  /** Whether {@code @name} is next. With a blank between, it is the absolute value. */
  static boolean atMarkedName(Parser p) {
    return p.at(OPERATOR)
        && p.has(Syntax.NAMED_PARAMETERS)
        && p.kind(1).isWord()
        && p.token(1).start() == p.token().start() + 1
        && p.firstCharacter(p.token()) == '@';
  }

  /** A parameter whose name is next. Such names are numbered after any {@code $1}. */
  static SqlNode named(Parser p, Token start) {
    for (int i = 0;
        p.namedParameters.isEmpty() && p.kind(i) != END_OF_TEXT && p.kind(i) != SEMICOLON;
        i++) {
      if (p.kind(i) == NUMBERED_PARAMETER) {
        p.parameters = Math.max(p.parameters, numberOf(p, p.token(i)));
      }
    }
    String name = p.at(STRING) ? Strings.string(p) : Names.label(p).getSimple();
    return new SqlDynamicParam(
        p.namedParameters.computeIfAbsent(name, same -> p.parameters++), p.span(start));
  }

  private static int numberOf(Parser p, Token token) {
    String digits = p.text(token).substring(1);
    int number = digits.length() > 5 ? 0 : Integer.parseInt(digits);
    if (number < 1 || number > MOST_PARAMETERS) {
      throw p.error(PARSE_ERROR, token, "A parameter's number is from 1 to " + MOST_PARAMETERS);
    }
    return number;
  }
}
