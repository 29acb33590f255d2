package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.typing.LosslessTypeSystem;
import dev.aragonite.calcite.values.Numbers;
import dev.aragonite.calcite.values.WholeNumbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A variance, a standard deviation, a covariance, REGR_SXX or REGR_SYY, computed from {@link
 * Moments}. Calcite's formulas lose digits, overflow, and drop the FILTER of a pair of operands.
 *
 * @param lossless whether a decimal result is rounded like a quotient, and not cast to its type
 */
public record Dispersion(
    SqlKind kind,
    SqlTypeName type,
    int precision,
    int scale,
    RoundingMode rounding,
    boolean lossless) {

  private static final Set<SqlKind> KINDS =
      Sets.immutableEnumSet(
          SqlKind.VAR_POP,
          SqlKind.VAR_SAMP,
          SqlKind.STDDEV_POP,
          SqlKind.STDDEV_SAMP,
          SqlKind.COVAR_POP,
          SqlKind.COVAR_SAMP,
          SqlKind.REGR_SXX,
          SqlKind.REGR_SYY);

  /** More places than any type has, and than its square has. */
  private static final int SPARE_PLACES = 100;

  public static boolean isFunction(SqlOperator function) {
    return KINDS.contains(function.getKind());
  }

  /** Whether a function with this type of result is one of these. */
  public static boolean computes(SqlOperator function, RelDataType type) {
    return isFunction(function) && Numbers.isPlain(type);
  }

  public static Dispersion of(SqlKind kind, RelDataType type, RelDataTypeFactory types) {
    return new Dispersion(
        kind,
        type.getSqlTypeName(),
        type.getPrecision(),
        type.getScale(),
        types.getTypeSystem().roundingMode(),
        LosslessTypeSystem.isOf(types));
  }

  /** The function to run for an aggregate of some type: ours for one of these, else itself. */
  public static SqlAggFunction inPlaceOf(
      SqlAggFunction function, RelDataType type, RelOptCluster cluster) {
    if (!computes(function, type)) {
      return function;
    }
    Dispersion dispersion = of(function.getKind(), type, cluster.getTypeFactory());
    return GeneratedCalls.aggregate(function.getName(), type, dispersion::code);
  }

  /** The plan with our code in each such window call: Calcite's window operator has none. */
  public static RelNode inWindows(RelNode plan) {
    RexShuttle calls =
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            RelNode rel = inWindows(subquery.rel);
            return super.visitSubQuery(rel == subquery.rel ? subquery : subquery.clone(rel));
          }

          @Override
          public RexNode visitOver(RexOver over) {
            return over.accept(
                new RexShuttle() {
                  @Override
                  public SqlAggFunction visitOverAggFunction(SqlAggFunction written) {
                    return inPlaceOf(written, over.getType(), plan.getCluster());
                  }
                });
          }
        };
    return Plans.transformUp(plan, node -> node.accept(calls));
  }

  /** The moments of one row, from its first and its last operand. */
  public Moments moments(Object first, Object last) {
    return Moments.of(
        kind == SqlKind.REGR_SXX ? last : first,
        kind == SqlKind.REGR_SYY ? first : last,
        SqlTypeName.APPROX_TYPES.contains(type));
  }

  /** Called by generated code; there are no moments before the first row. */
  public Moments add(@Nullable Moments earlier, Object first, Object last) {
    return earlier == null ? moments(first, last) : earlier.plus(moments(first, last));
  }

  /** The result, in the class that holds the values of its type. */
  public @Nullable Object value(@Nullable Moments moments) {
    long divisor = moments == null ? 0 : divisor(moments.count());
    if (divisor == 0) {
      return null;
    }
    boolean root = kind == SqlKind.STDDEV_POP || kind == SqlKind.STDDEV_SAMP;
    if (moments instanceof Moments.Approximate approximate) {
      double mean = approximate.spread() / divisor;
      double value = root ? Math.sqrt(mean) : mean;
      return type == SqlTypeName.REAL ? (Object) (float) value : (Object) value;
    }
    // Whole numbers are divided as whole numbers, as in Calcite's formula.
    int places = type == SqlTypeName.DECIMAL ? SPARE_PLACES : 0;
    BigDecimal mean =
        ((Moments.Exact) requireNonNull(moments))
            .spread(places)
            .divide(BigDecimal.valueOf(divisor), places, RoundingMode.DOWN);
    BigDecimal value = root ? mean.sqrt(new MathContext(SPARE_PLACES)) : mean;
    if (lossless) {
      return Numbers.likeQuotient(value, scale);
    }
    return type == SqlTypeName.DECIMAL
        ? Primitive.decimalDecimalCast(value, precision, scale, rounding)
        : Primitive.integerCast(WholeNumbers.primitiveOf(type), value, rounding);
  }

  private long divisor(long count) {
    return switch (kind) {
      case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> count - 1;
      case REGR_SXX, REGR_SYY -> 1;
      default -> count;
    };
  }

  private Fold code() {
    Expression self =
        Expressions.new_(
            Dispersion.class,
            Stream.of(kind, type, precision, scale, rounding, lossless)
                .<Expression>map(Expressions::constant)
                .toList());
    return new Fold(
        Moments.class,
        (moments, row) ->
            Expressions.call(
                self,
                GeneratedCalls.method(Dispersion.class, "add"),
                moments,
                Expressions.box(row.get(0)),
                Expressions.box(Util.last(row))),
        (moments, result) ->
            Expressions.convert_(Expressions.call(self, "value", moments), Primitive.box(result)));
  }
}
