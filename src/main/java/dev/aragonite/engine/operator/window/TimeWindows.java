package dev.aragonite.engine.operator.window;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.engine.codegen.Refusals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.runtime.SqlFunctions;

/**
 * Appends to each row the start and the end of its windows. A row whose time is NULL is in none.
 */
public final class TimeWindows {
  private TimeWindows() {}

  /** Windows of a size, of which one starts with each slide. Called by generated code. */
  public static Enumerable<Object[]> hops(
      Enumerable<Object[]> rows, int time, long slide, long size, long offset) {
    requirePositive(Math.min(slide, size));
    return rows.where(row -> row[time] != null)
        .selectMany(
            row -> {
              long at = SqlFunctions.toLong(row[time]);
              long before = at - size;
              long first = before + slide - Math.floorMod(before - offset, slide);
              return Linq4j.asEnumerable(
                  () ->
                      LongStream.iterate(first, start -> start <= at, start -> start + slide)
                          .mapToObj(start -> inWindow(row, start, start + size))
                          .iterator());
            });
  }

  /**
   * Runs of rows of one key, each less than a gap after the one before. Called by generated code.
   */
  public static Enumerable<Object[]> sessions(
      Enumerable<Object[]> input, int time, Comparator<Object[]> byKey, long gap) {
    requirePositive(gap);
    ToLongFunction<Object[]> timeOf = row -> SqlFunctions.toLong(row[time]);
    return Linq4j.asEnumerable(
        () -> {
          List<Object[]> rows = new ArrayList<>(input.where(row -> row[time] != null).toList());
          rows.sort(byKey.thenComparingLong(timeOf));
          int first = 0;
          for (int next = 1; next <= rows.size(); next++) {
            long end = timeOf.applyAsLong(rows.get(next - 1)) + gap;
            if (next == rows.size()
                || byKey.compare(rows.get(first), rows.get(next)) != 0
                || timeOf.applyAsLong(rows.get(next)) >= end) {
              long start = timeOf.applyAsLong(rows.get(first));
              rows.subList(first, next).replaceAll(row -> inWindow(row, start, end));
              first = next;
            }
          }
          return rows.iterator();
        });
  }

  private static void requirePositive(long length) {
    if (length <= 0) {
      throw Refusals.of(
          ErrorClass.INVALID_WINDOW,
          "The size, slide or gap of a time window must be more than zero");
    }
  }

  private static Object[] inWindow(Object[] row, long start, long end) {
    Object[] result = Arrays.copyOf(row, row.length + 2);
    result[row.length] = start;
    result[row.length + 1] = end;
    return result;
  }
}
