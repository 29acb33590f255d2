package dev.aragonite.database.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aragonite.calcite.map.ImplicitCasts;
import dev.aragonite.calcite.values.Casts;
import dev.aragonite.diagnostic.AnalysisException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.apache.calcite.util.TimestampWithTimeZoneString;
import org.jspecify.annotations.Nullable;

/**
 * Writes literals, parameters and casts. An interval is written as the runtime holds it, a number
 * of months or of milliseconds, until a form adds it to a date.
 */
final class Scalars {
  private static final int MOST_DIGITS = 38;
  private static final int MICROSECONDS = 6;
  private static final Pattern FINE_TIMESTAMP = Pattern.compile("[-\\d]{10} [:\\d]{8}\\.\\d{4,6}");

  private final Writing writing;
  private final Dialect dialect;
  private final RelDataTypeFactory types;

  Scalars(Writing writing) {
    this.writing = writing;
    this.dialect = writing.dialect;
    this.types = writing.builder.getTypeFactory();
  }

  String literal(RexLiteral literal) {
    RelDataType type = literal.getType();
    Object value = literal.getValueAs(Comparable.class);
    if (value == null) {
      // A database needs the type to choose among overloads.
      return typed("NULL", type);
    } else if (value instanceof Enum<?> symbol) {
      return symbol.name();
    } else if (value instanceof Boolean truth) {
      return dialect.write(truth ? "TRUE" : "FALSE");
    } else if (value instanceof BigDecimal number && !SqlTypeUtil.isApproximateNumeric(type)) {
      return number.signum() < 0 ? "(" + number.toPlainString() + ")" : number.toPlainString();
    }
    String text = textOf(value);
    Set<String> kinds = Kinds.of(literal);
    if (!dialect.has("literals") || text.indexOf(Writing.MARK) >= 0) {
      return writing.parameter(literal);
    }
    String quoted = text.replace("'", "''");
    String escaped = quoted.replace("\\", "\\\\");
    String hex = kinds.contains("backslashed") ? hexOf(text) : "";
    return dialect.write("LITERAL", List.of(kinds), Set.of(), List.of(quoted, escaped, hex));
  }

  private static String hexOf(String text) {
    return new ByteString(text.getBytes(UTF_8)).toString();
  }

  private static String textOf(Object value) {
    if (value instanceof NlsString text) {
      return text.getValue();
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      String digits = Double.toString(number.doubleValue());
      return digits.contains("E") ? digits : digits + "E0";
    } else if (value instanceof TimestampWithTimeZoneString time) {
      return time.withTimeZone(TimeZone.getTimeZone("UTC")).getLocalTimestampString().toString();
    } else if (value instanceof DateString
        || value instanceof TimeString
        || value instanceof TimestampString
        || value instanceof ByteString
        || value instanceof UUID) {
      return value.toString();
    }
    throw new Unsendable("the literal " + value);
  }

  String parameter(RexDynamicParam parameter) {
    return typed(writing.parameter(parameter), parameter.getType());
  }

  /** The value in the widest type of its kind, where the dialect needs to be told. */
  private String typed(String value, RelDataType type) {
    String form = value.equals("NULL") ? "NULL" : "PARAMETER";
    return dialect.write(form, List.of(Kinds.of(type)), Set.of(), List.of(value));
  }

  Term cast(Term value, RexCall cast) {
    RexNode operand = cast.getOperands().get(0);
    RelDataType from = operand.getType();
    RelDataType to = cast.getType();
    boolean implicit = ImplicitCasts.isImplicit(cast);
    if (RexLiteral.isNullLiteral(operand)) {
      return new Term(typed("NULL", to), Term.Shape.CONSTANT, Digits.TYPED);
    } else if (SqlTypeUtil.equalSansNullability(types, from, to)
        || (implicit && isLeftToDatabase(from, to))) {
      return value;
    } else if (to.getSqlTypeName() == SqlTypeName.ANY) {
      return ownInterval(value, operand);
    }
    RexLiteral constant = dialect.has("text is read here") ? read(operand, to) : null;
    if (constant != null) {
      return new Term(literal(constant), Term.Shape.CONSTANT, Digits.TYPED);
    }
    // Only a cast that the user wrote may cut.
    RelDataType target = implicit ? widest(to) : to;
    if (implicit && SqlTypeUtil.isDecimal(to) && !SqlTypeUtil.isExactNumeric(from)) {
      String sql = dialect.write("NUMBER", List.of(Kinds.of(from)), Set.of(), List.of(value.sql()));
      return new Term(
          sql, ExpressionWriter.computed(sql, List.of(value), to).shape(), Digits.UNCONSTRAINED);
    }
    if (value.digits() == Digits.QUOTIENT && SqlTypeUtil.isCharacter(to)) {
      dialect.require("a quotient as text");
    }
    String sql = convert(value.sql(), from, target, value.digits());
    return new Term(sql, ExpressionWriter.computed(sql, List.of(value), to).shape(), Digits.TYPED);
  }

  /** A text literal as one of a number, a date or a time; null if it is none. */
  private @Nullable RexLiteral read(RexNode operand, RelDataType type) {
    if (!(operand instanceof RexLiteral literal && literal.getValue() instanceof NlsString text)) {
      return null;
    }
    SqlTypeName to = type.getSqlTypeName();
    String clock = text.getValue().strip();
    try {
      if (to == SqlTypeName.TIMESTAMP
          && type.getPrecision() >= MICROSECONDS
          && FINE_TIMESTAMP.matcher(clock).matches()) {
        return writing.builder.makeTimestampLiteral(new TimestampString(clock), MICROSECONDS);
      }
      return Casts.isOurs(literal.getType(), type) && !SqlTypeUtil.isCharacter(type)
          ? writing.builder.makeLiteral(
              Casts.cast(
                  clock,
                  SqlTypeName.VARCHAR,
                  0,
                  to,
                  type.getPrecision(),
                  type.getScale(),
                  types.getTypeSystem().roundingMode()),
              type)
          : null;
    } catch (ArithmeticException
        | IllegalArgumentException
        | DateTimeException
        | AnalysisException e) {
      return null;
    }
  }

  /** An interval as one of the database's own, for a place where it meets such a value. */
  Term ownInterval(Term value, RexNode node) {
    return SqlTypeUtil.isInterval(node.getType())
        ? new Term(
            dialect.write("INTERVAL", List.of(Kinds.of(node)), Set.of(), List.of(value.sql())),
            value.shape(),
            value.digits())
        : value;
  }

  /** A database brings the types of one family together itself, and loses nothing by it. */
  private static boolean isLeftToDatabase(RelDataType from, RelDataType to) {
    return (SqlTypeUtil.isExactNumeric(from) && SqlTypeUtil.isExactNumeric(to) && !widens(from, to))
        || (SqlTypeUtil.isCharacter(from) && SqlTypeUtil.isCharacter(to))
        || (SqlTypeUtil.isBinary(from) && SqlTypeUtil.isBinary(to))
        || (Kinds.of(from).contains("zoned") && Kinds.of(to).contains("zoned"))
        || from.getSqlTypeName() == SqlTypeName.ANY
        || from.getSqlTypeName() == to.getSqlTypeName();
  }

  /** Whether what is computed from the cast's result could overflow without it. */
  private static boolean widens(RelDataType from, RelDataType to) {
    return SqlTypeUtil.isIntType(from)
        && SqlTypeUtil.isIntType(to)
        && from.getPrecision() < to.getPrecision();
  }

  private RelDataType widest(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case CHAR, VARCHAR -> types.createSqlType(SqlTypeName.VARCHAR);
      case BINARY, VARBINARY -> types.createSqlType(SqlTypeName.VARBINARY);
      default -> type;
    };
  }

  /** A conversion by our rules. */
  String convert(String value, RelDataType from, RelDataType to, Digits digits) {
    String operand = value;
    if (SqlTypeUtil.isApproximateNumeric(from)
        && Casts.rounding(from, to, types) == RoundingMode.HALF_EVEN) {
      operand = dialect.write("TO EVEN", value);
    } else if (SqlTypeUtil.isExactNumeric(to)
        && (SqlTypeUtil.isApproximateNumeric(from)
            || (SqlTypeUtil.isDecimal(from)
                && (digits != Digits.TYPED || from.getScale() > to.getScale())))) {
      String exact = dialect.write("NUMBER", List.of(Kinds.of(from)), Set.of(), List.of(value));
      operand = rounded(exact, to.getScale());
    }
    String precision = Integer.toString(Math.min(to.getPrecision(), sizeLimit(to)));
    String scale = Integer.toString(to.getScale());
    String name = dialect.write("TYPE", List.of(Kinds.of(to)), Set.of(), List.of(precision, scale));
    return dialect.write(
        "CAST",
        List.of(Kinds.of(from), Kinds.of(to)),
        Set.of(),
        List.of(operand, name, precision, scale));
  }

  private static int sizeLimit(RelDataType type) {
    return SqlTypeUtil.isDecimal(type) ? MOST_DIGITS : Integer.MAX_VALUE;
  }

  /** A decimal with so many places, rounded as the type system says. */
  private String rounded(String decimal, int places) {
    RoundingMode mode = types.getTypeSystem().roundingMode();
    return dialect.write(mode.name(), decimal, Integer.toString(places));
  }
}
