package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SortOrder;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Percentiles, all of which are exact. A list of fractions gives a list of values. */
public final class Percentiles {
  private Percentiles() {}

  /**
   * {@code percentile_cont} and {@code percentile_disc}, whose values are those of WITHIN GROUP.
   */
  public static Expression ordered(CallSite site) {
    SortOrder key = Groups.key(site);
    return Groups.withoutOrder(site)
        .call(
            "$percentile",
            List.of(
                key.child(),
                site.operands().get(0),
                Literal.of(site.name().endsWith("disc"), site.types()),
                Literal.of(key.isDescending(), site.types())));
  }

  public static @Nullable Object of(
      Invocation call, List<Number> values, Object fraction, boolean discrete, boolean descending) {
    List<?> sorted = Elements.sort(values, !descending);
    return each(
        call,
        fraction,
        share ->
            discrete
                ? (Number) atRank(sorted, share)
                : between(
                    share * (sorted.size() - 1), position -> (Number) sorted.get((int) position)));
  }

  public static @Nullable Object approximate(
      Invocation call, List<?> values, Object fractions, long accuracy) {
    checkArgument(
        accuracy > 0 && accuracy <= Integer.MAX_VALUE, "The accuracy %s is out of range", accuracy);
    List<?> sorted = Elements.sort(values, true);
    return each(call, fractions, share -> (Number) atRank(sorted, share));
  }

  /** Each value counts as often as its frequency says. */
  public static @Nullable Object continuous(
      Invocation call, List<Number> values, Object fractions, List<Number> frequencies) {
    NavigableMap<Long, Number> byFirstPosition = new TreeMap<>();
    long total = 0;
    for (int row :
        IntStream.range(0, values.size())
            .boxed()
            .sorted(Comparator.comparing(values::get, Elements.ORDER))
            .toList()) {
      long frequency = frequencies.get(row).longValue();
      checkArgument(frequency >= 0, "A frequency cannot be negative");
      byFirstPosition.put(total, values.get(row));
      total += frequency;
    }
    long last = total - 1;
    return total == 0
        ? null
        : each(
            call,
            fractions,
            share ->
                between(
                    share * last,
                    position -> requireNonNull(byFirstPosition.floorEntry(position)).getValue()));
  }

  private static Object atRank(List<?> sorted, double share) {
    return sorted.get(Math.max(0, (int) Math.ceil(share * sorted.size()) - 1));
  }

  private static Number between(double position, LongFunction<Number> sorted) {
    long lower = (long) position;
    double below = sorted.apply(lower).doubleValue();
    double above = sorted.apply((long) Math.ceil(position)).doubleValue();
    return below == above ? below : (lower + 1 - position) * below + (position - lower) * above;
  }

  private static @Nullable Object each(
      Invocation call, Object fractions, DoubleFunction<Number> percentile) {
    if (fractions instanceof List<?> list) {
      return list.isEmpty()
          ? null
          : list.stream().map(share -> one(share, call.result().part(0), percentile)).toList();
    }
    return one(fractions, call.result(), percentile);
  }

  private static @Nullable Object one(
      @Nullable Object fraction, ValueType type, DoubleFunction<Number> percentile) {
    double share = fraction instanceof Number number ? number.doubleValue() : Double.NaN;
    checkArgument(
        share >= 0 && share <= 1, "A percentile must be between 0 and 1, not %s", fraction);
    Number value = percentile.apply(share);
    return Forms.stored(
        type.kind() == Kind.DT ? (Object) Intervals.millis(Forms.decimal(value)) : value, type);
  }
}
