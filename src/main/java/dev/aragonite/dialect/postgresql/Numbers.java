package dev.aragonite.dialect.postgresql;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.linq4j.function.Functions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Arithmetic where PostgreSQL's differs from Calcite's. */
public final class Numbers {
  private static final int LEAST_DIGITS = 16;
  private static final int GROUP = 4;
  private static final BigDecimal SMALLEST_ROUNDED = new BigDecimal("1e-8");

  private Numbers() {}

  /** {@code +}, {@code -}, {@code *} and {@code %}. */
  public static Expression arithmetic(CallSite site) {
    return site.host(requireNonNull(site.call().operator()), operands(site));
  }

  /** An exact number keeps its own scale, and a real that meets another type is a double. */
  private static List<Expression> operands(CallSite site) {
    List<Expression> written = site.written();
    Kind kind = site.kindOfOperand(0);
    RelDataType free =
        site.types().decimal(PostgresTypeSystem.MOST_DIGITS, PostgresTypeSystem.FREE_SCALE);
    if (kind == Kind.DECIMAL) {
      return Nodes.map(
          written,
          operand -> Kind.of(operand) == kind ? operand : site.explicitCast(operand, free));
    }
    return kind == Kind.FLOAT && Nodes.any(written, operand -> Kind.of(operand).isExact())
        ? Nodes.map(written, operand -> site.cast(operand, Kind.DOUBLE.type(site.types())))
        : site.operands();
  }

  public static Expression divided(CallSite site) {
    List<Expression> operands = operands(site);
    RelDataType type = operands.get(0).dataType();
    return switch (Kind.of(type)) {
      case DECIMAL ->
          site.run(
              Numbers.class,
              "quotient",
              site.types().decimal(PostgresTypeSystem.MOST_DIGITS, PostgresTypeSystem.FREE_SCALE),
              operands);
      case FLOAT, DOUBLE -> site.run(Numbers.class, "ratio", type, operands);
      default -> site.host(SqlStdOperatorTable.DIVIDE, operands);
    };
  }

  /** Has at least 16 significant digits, as estimated from the leading groups of four. */
  public static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw new ArithmeticException("Division by zero");
    }
    int weight =
        weight(dividend) - weight(divisor) - (leading(dividend) <= leading(divisor) ? 1 : 0);
    int scale =
        Math.max(LEAST_DIGITS - weight * GROUP, Math.max(dividend.scale(), divisor.scale()));
    return held(dividend.divide(divisor, Math.max(0, scale), RoundingMode.HALF_UP));
  }

  /** Refuses a number so small that the scale of a free numeric would take most of its digits. */
  static BigDecimal held(BigDecimal number) {
    if (number.stripTrailingZeros().scale() > PostgresTypeSystem.FREE_SCALE
        && number.abs().compareTo(SMALLEST_ROUNDED) < 0) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "A numeric as small as " + number)
          .withHelp("Compute it in double precision")
          .toException();
    }
    return number;
  }

  private static int weight(BigDecimal number) {
    return number.signum() == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, GROUP);
  }

  private static int leading(BigDecimal number) {
    return number.abs().movePointLeft(weight(number) * GROUP).intValue();
  }

  public static double ratio(double dividend, double divisor) {
    if (divisor == 0 && !Double.isNaN(dividend)) {
      throw new ArithmeticException("Division by zero");
    }
    return dividend / divisor;
  }

  /** {@code round}, {@code trunc}, {@code ceil} or {@code floor} of a numeric. */
  public static Expression toScale(CallSite site) {
    RelDataType given = site.operands().get(0).dataType();
    int scale =
        site.operands().get(1).foldable() && site.constant(1) instanceof Number digits
            ? Math.max(0, Math.min(digits.intValue(), PostgresTypeSystem.MOST_DIGITS / 2))
            : Math.max(given.getScale(), PostgresTypeSystem.FREE_SCALE);
    // One digit short of the most, which marks a scale that is not PostgreSQL's own.
    int digits =
        Math.min(
            PostgresTypeSystem.MOST_DIGITS - 1,
            given.getPrecision() - given.getScale() + 1 + scale);
    return site.run(
        Numbers.class,
        site.name().replace("ceiling", "ceil"),
        site.types().decimal(digits, scale),
        site.operands());
  }

  private static BigDecimal scaled(BigDecimal number, int scale, RoundingMode mode) {
    return number.setScale(
        Math.max(-PostgresTypeSystem.MOST_DIGITS, Math.min(scale, number.scale())), mode);
  }

  public static BigDecimal round(BigDecimal number, int scale) {
    return scaled(number, scale, RoundingMode.HALF_UP);
  }

  public static BigDecimal trunc(BigDecimal number, int scale) {
    return scaled(number, scale, RoundingMode.DOWN);
  }

  public static BigDecimal ceil(BigDecimal number, int scale) {
    return scaled(number, scale, RoundingMode.CEILING);
  }

  public static BigDecimal floor(BigDecimal number, int scale) {
    return scaled(number, scale, RoundingMode.FLOOR);
  }

  public static double towardZero(double number) {
    return number < 0 ? Math.ceil(number) : Math.floor(number);
  }

  public static double sqrt(double number) {
    checkArgument(!(number < 0), "A negative number has no square root");
    return Math.sqrt(number);
  }

  public static double ln(double number) {
    checkArgument(!(number <= 0), "Only a positive number has a logarithm");
    return Math.log(number);
  }

  public static double power(double base, double exponent) {
    double power = base == 1 ? 1 : Math.pow(base, exponent);
    checkArgument(
        Double.isFinite(power) || !Double.isFinite(base) || !Double.isFinite(exponent),
        "%s to the power of %s is out of range",
        base,
        exponent);
    return power;
  }

  /** The values of {@code generate_series}. */
  public static List<Number> series(Invocation call, long first, long last, long step) {
    checkArgument(step != 0, "The step of a series cannot be zero");
    int size =
        Math.toIntExact(Math.max(0, Math.floorDiv(Math.subtractExact(last, first), step) + 1));
    boolean narrow = call.result().part(0).kind() == Kind.INT;
    return Functions.generate(
        size, i -> narrow ? (Number) (int) (first + i * step) : (Number) (first + i * step));
  }
}
