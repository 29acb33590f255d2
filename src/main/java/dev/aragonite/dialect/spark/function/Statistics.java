package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.expression.Expression;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Sums, moments and regressions. Of two columns, the first depends on the second. */
public final class Statistics {
  private Statistics() {}

  public static Expression safeSum(CallSite site) {
    RelDataType given = site.operands().get(0).dataType();
    Kind kind = Kind.of(given);
    RelDataType type =
        kind.isInterval()
            ? given
            : kind == Kind.DECIMAL
                ? Decimals.bounded(Decimals.whole(given) + 10, given.getScale(), site.types())
                : (kind.isIntegral() ? Kind.BIGINT : Kind.DOUBLE).type(site.types());
    return site.run(Statistics.class, "sum", type, site.operands());
  }

  /** The mean has four more digits of fraction. */
  public static Expression decimalMean(CallSite site) {
    RelDataType given = site.operands().get(0).dataType();
    Expression sum = site.call(site.name().equals("try_avg") ? "try_sum" : "sum", site.operands());
    Expression quotient =
        site.call("/", List.of(sum, site.host(SqlStdOperatorTable.COUNT, site.operands())));
    return site.cast(
        quotient, Decimals.bounded(Decimals.whole(given), given.getScale() + 4, site.types()));
  }

  /** Keeps so many bins by merging the nearest two; Spark draws lots where several pairs tie. */
  public static List<?> histogram(Invocation call, double[] values, int most) {
    checkArgument(most >= 2, "A histogram needs at least 2 bins, not %s", most);
    NavigableMap<Double, Double> bins = new TreeMap<>();
    Random lots = new Random(31_183);
    for (double value : values) {
      bins.merge(value, 1.0, Double::sum);
      if (bins.size() > most) {
        List<Double> centres = List.copyOf(bins.keySet());
        int nearest = 0;
        for (int i = 1, ties = 1; i < most; i++) {
          double gain =
              centres.get(nearest + 1)
                  - centres.get(nearest)
                  - (centres.get(i + 1) - centres.get(i));
          ties = gain > 0 ? 1 : gain == 0 ? ties + 1 : ties;
          nearest = gain > 0 || (gain == 0 && lots.nextDouble() <= 1.0 / ties) ? i : nearest;
        }
        double left = requireNonNull(bins.remove(centres.get(nearest)));
        double right = requireNonNull(bins.remove(centres.get(nearest + 1)));
        double both = left + right;
        bins.put(
            centres.get(nearest) * (left / both) + centres.get(nearest + 1) / both * right, both);
      }
    }
    ValueType centre = call.result().part(0).part(0);
    return bins.entrySet().stream()
        .map(
            bin ->
                new @Nullable Object[] {
                  Forms.stored(
                      centre.kind().isNumeric()
                          ? (Object) bin.getKey()
                          : centre.kind() == Kind.DATE
                              ? Forms.date(bin.getKey())
                              : (Object) bin.getKey().longValue(),
                      centre),
                  bin.getValue()
                })
        .toList();
  }

  public static Number sum(List<Number> values) {
    return values.stream().reduce(Arithmetic::add).orElseThrow();
  }

  public static long mean(Invocation call, List<Number> intervals) {
    return Intervals.divide(
        call,
        Forms.decimal(requireNonNull(Forms.stored(sum(intervals), call.result()))),
        intervals.size());
  }

  /** Taken from the first value, so that equal values deviate by exactly nothing. */
  private static double average(double[] values) {
    return values[0]
        + DoubleStream.of(values).map(value -> value - values[0]).sum() / values.length;
  }

  private static double moment(double[] values, int power) {
    double mean = average(values);
    return DoubleStream.of(values).map(value -> Math.pow(value - mean, power)).sum()
        / values.length;
  }

  public static @Nullable Double skewness(double[] values) {
    return ratio(moment(values, 3), Math.pow(moment(values, 2), 1.5));
  }

  public static @Nullable Double kurtosis(double[] values) {
    double square = Math.pow(moment(values, 2), 2);
    return ratio(moment(values, 4) - 3 * square, square);
  }

  private static @Nullable Double ratio(double above, double below) {
    return below == 0 ? null : above / below;
  }

  public static double products(double[] first, double[] second) {
    double firstMean = average(first);
    double secondMean = average(second);
    return IntStream.range(0, first.length)
        .mapToDouble(i -> (first[i] - firstMean) * (second[i] - secondMean))
        .sum();
  }

  public static double covarPop(double[] first, double[] second) {
    return products(first, second) / first.length;
  }

  public static @Nullable Double covarSamp(double[] first, double[] second) {
    return ratio(products(first, second), first.length - 1);
  }

  public static @Nullable Double corr(double[] first, double[] second) {
    return ratio(
        products(first, second), Math.sqrt(products(first, first) * products(second, second)));
  }

  public static double meanOfSecond(double[] unusedFirst, double[] second) {
    return average(second);
  }

  public static double squaresOfSecond(double[] unusedFirst, double[] second) {
    return products(second, second);
  }

  public static @Nullable Double slope(double[] first, double[] second) {
    return ratio(products(first, second), products(second, second));
  }

  public static @Nullable Double intercept(double[] first, double[] second) {
    Double slope = slope(first, second);
    return slope == null ? null : average(first) - slope * average(second);
  }

  public static @Nullable Double determination(double[] first, double[] second) {
    Double correlation = corr(first, second);
    return products(second, second) == 0
        ? null
        : correlation == null ? 1 : correlation * correlation;
  }
}
