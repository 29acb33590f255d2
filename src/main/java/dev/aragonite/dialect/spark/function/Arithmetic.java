package dev.aragonite.dialect.spark.function;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Types and computes Spark's arithmetic. Calcite's operators serve where they are exact. */
public final class Arithmetic {
  private Arithmetic() {}

  public static Expression plus(CallSite site) {
    return sum(site, SqlStdOperatorTable.PLUS, "add");
  }

  public static Expression minus(CallSite site) {
    return sum(site, SqlStdOperatorTable.MINUS, "subtract");
  }

  private static Expression sum(CallSite site, SqlOperator operator, String method) {
    return exact(
        site,
        operator,
        method,
        (left, right) ->
            new Digits(Math.max(left.whole, right.whole) + 1, Math.max(left.scale, right.scale)));
  }

  public static Expression times(CallSite site) {
    return exact(
        site,
        SqlStdOperatorTable.MULTIPLY,
        "multiply",
        (left, right) -> new Digits(left.whole + right.whole + 1, left.scale + right.scale));
  }

  /** The digits of a decimal before and after its point. */
  private record Digits(int whole, int scale) {}

  private static Expression exact(
      CallSite site, SqlOperator operator, String method, BinaryOperator<Digits> rule) {
    List<Expression> operands = numbers(site);
    RelDataType type = operands.get(0).dataType();
    boolean rounds = false;
    if (Kind.of(type) == Kind.DECIMAL) {
      Digits digits = digits(operands, rule);
      rounds = digits.whole + digits.scale > Decimals.most(site.types());
      type = Decimals.adjusted(digits.whole, digits.scale, site.types());
    }
    return rounds || site.isSafe()
        ? site.run(Arithmetic.class, method, type, operands)
        : site.host(operator, operands);
  }

  private static Digits digits(List<Expression> decimals, BinaryOperator<Digits> rule) {
    return rule.apply(digits(decimals.get(0)), digits(decimals.get(1)));
  }

  private static Digits digits(Expression decimal) {
    return new Digits(Decimals.whole(decimal), decimal.dataType().getScale());
  }

  /** Both operands in one type, except that each decimal keeps its own digits. */
  private static List<Expression> numbers(CallSite site) {
    List<Expression> written = site.written();
    Kind left = Kind.of(written.get(0));
    Kind right = Kind.of(written.get(1));
    if ((left == Kind.STRING || right == Kind.STRING) && !left.isNumeric() && !right.isNumeric()) {
      throw site.mismatch();
    }
    if (site.isSafe() && (left == Kind.STRING || right == Kind.STRING)) {
      RelDataType common = site.commonType(written);
      return Nodes.map(written, each -> site.explicitCast(each, common));
    }
    return left.isExact() && right.isExact() && (left == Kind.DECIMAL || right == Kind.DECIMAL)
        ? Nodes.map(
            written,
            each ->
                Kind.of(each) == Kind.DECIMAL
                    ? each
                    : site.cast(each, Decimals.bounded(Decimals.whole(each), 0, site.types())))
        : site.operands();
  }

  public static Expression divided(CallSite site) {
    List<Expression> operands = numbers(site);
    if (Kind.of(operands.get(0)) != Kind.DECIMAL) {
      RelDataType type = Kind.DOUBLE.type(site.types());
      return site.run(
          Arithmetic.class, "divide", type, Nodes.map(operands, each -> site.cast(each, type)));
    }
    Digits digits =
        digits(
            operands,
            (left, right) ->
                new Digits(
                    left.whole + right.scale,
                    Math.max(6, left.scale + right.whole + right.scale + 1)));
    return site.run(
        Arithmetic.class,
        "divide",
        Decimals.adjusted(digits.whole, digits.scale, site.types()),
        operands);
  }

  public static Expression div(CallSite site) {
    List<Expression> operands = numbers(site);
    if (!Kind.of(operands.get(0)).isExact()
        && site.written().stream().anyMatch(each -> Kind.of(each) != Kind.NULL)) {
      throw site.mismatch();
    }
    return site.run(Arithmetic.class, "quotient", Kind.BIGINT.type(site.types()), operands);
  }

  public static Expression modulo(CallSite site) {
    List<Expression> operands = numbers(site);
    RelDataType type = operands.get(0).dataType();
    if (Kind.of(type) == Kind.DECIMAL) {
      Digits digits =
          digits(
              operands,
              (left, right) ->
                  new Digits(Math.min(left.whole, right.whole), Math.max(left.scale, right.scale)));
      type = Decimals.adjusted(digits.whole, digits.scale, site.types());
    }
    return site.run(
        Arithmetic.class,
        site.name().equals("pmod") ? "positiveRemainder" : "remainder",
        type,
        operands);
  }

  public static Expression negative(CallSite site) {
    return site.host(SqlStdOperatorTable.UNARY_MINUS, site.operands());
  }

  public static Expression plusInterval(CallSite site) {
    return site.run(Arithmetic.class, "add", site.commonType(site.operands()), site.operands());
  }

  public static Expression minusInterval(CallSite site) {
    return site.run(
        Arithmetic.class, "subtract", site.commonType(site.operands()), site.operands());
  }

  /** A date stays a date unless the interval has a time of day. */
  public static Expression shift(CallSite site) {
    Expression time = site.operands().get(0);
    Expression interval = site.operands().get(1);
    boolean keepsType =
        Kind.of(interval) == Kind.YM
            || interval.dataType().getSqlTypeName() == SqlTypeName.INTERVAL_DAY;
    return site.host(
        site.name().equals("-") ? SqlStdOperatorTable.MINUS : SqlStdOperatorTable.PLUS,
        List.of(keepsType ? time : site.cast(time, Kind.TIMESTAMP.type(site.types())), interval));
  }

  public static Expression daysBetween(CallSite site) {
    return site.run(Arithmetic.class, "days", interval(site, TimeUnit.DAY, null), site.operands());
  }

  public static Expression hoursBetween(CallSite site) {
    return site.run(
        Arithmetic.class,
        "subtract",
        interval(site, TimeUnit.HOUR, TimeUnit.SECOND),
        site.operands());
  }

  private static RelDataType interval(CallSite site, TimeUnit first, @Nullable TimeUnit last) {
    return site.types()
        .factory()
        .createSqlIntervalType(new SqlIntervalQualifier(first, last, SqlParserPos.ZERO));
  }

  public static long days(long last, long first) {
    return (last - first) * DateTimeUtils.MILLIS_PER_DAY;
  }

  static boolean isFloating(Number number) {
    return number instanceof Double || number instanceof Float;
  }

  public static Number add(Number left, Number right) {
    return isFloating(left)
        ? (Number) (left.doubleValue() + right.doubleValue())
        : Forms.decimal(left).add(Forms.decimal(right));
  }

  public static Number subtract(Number left, Number right) {
    return add(left, negate(right));
  }

  public static Number negate(Number value) {
    return isFloating(value) ? (Number) (-value.doubleValue()) : Forms.decimal(value).negate();
  }

  public static Number multiply(Number left, Number right) {
    return isFloating(left)
        ? (Number) (left.doubleValue() * right.doubleValue())
        : Forms.decimal(left).multiply(Forms.decimal(right));
  }

  public static Number divide(Invocation call, Number left, Number right) {
    checkDivisor(right);
    return isFloating(left)
        ? (Number) (left.doubleValue() / right.doubleValue())
        : Forms.decimal(left)
            .divide(Forms.decimal(right), call.result().scale(), RoundingMode.HALF_UP);
  }

  public static BigDecimal quotient(BigDecimal left, BigDecimal right) {
    checkDivisor(right);
    return left.divide(right, 0, RoundingMode.DOWN);
  }

  public static Number remainder(Number left, Number right) {
    checkDivisor(right);
    if (left instanceof BigDecimal exact) {
      return exact.remainder(Forms.decimal(right));
    }
    return isFloating(left)
        ? (Number) (left.doubleValue() % right.doubleValue())
        : (Number) (left.longValue() % right.longValue());
  }

  public static Number positiveRemainder(Number left, Number right) {
    Number rest = remainder(left, right);
    return rest.doubleValue() < 0 ? remainder(add(rest, right), right) : rest;
  }

  static void checkDivisor(Number divisor) {
    if (divisor.doubleValue() == 0) {
      throw new ArithmeticException("Division by zero");
    }
  }
}
