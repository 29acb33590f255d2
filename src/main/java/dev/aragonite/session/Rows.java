package dev.aragonite.session;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.aragonite.engine.write.StoredRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.linq4j.function.Functions;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows at one moment, or the reason why they are not known. Successive values share one
 * list, which only grows, so that adding a row costs the same however many there are.
 */
final class Rows {
  private final List<@Nullable Object[]> shared;
  private final Map<List<Integer>, Multiset<List<?>>> sharedKeys;
  private final int size;
  final @Nullable String whyUnknown;

  private Rows(
      List<@Nullable Object[]> shared,
      Map<List<Integer>, Multiset<List<?>>> sharedKeys,
      @Nullable String whyUnknown) {
    this.shared = shared;
    this.sharedKeys = sharedKeys;
    this.size = shared.size();
    this.whyUnknown = whyUnknown;
  }

  static Rows of(List<@Nullable Object[]> rows) {
    return new Rows(Collections.synchronizedList(new ArrayList<>(rows)), new HashMap<>(), null);
  }

  static Rows unknown(String reason) {
    return new Rows(List.of(), Map.of(), reason);
  }

  List<@Nullable Object[]> list() {
    return Functions.generate(size, shared::get);
  }

  Rows plus(List<@Nullable Object[]> added) {
    if (shared.size() != size) {
      return of(list()).plus(added);
    }
    shared.addAll(added);
    sharedKeys.forEach((columns, keys) -> added.forEach(row -> keys.add(key(row, columns))));
    return new Rows(shared, sharedKeys, null);
  }

  /** How many rows have each combination of values in some columns. */
  Multiset<List<?>> keys(List<Integer> columns) {
    Function<List<Integer>, Multiset<List<?>>> count =
        same ->
            HashMultiset.create(
                Lists.<@Nullable Object[], List<?>>transform(list(), row -> key(row, columns)));
    return shared.size() == size
        ? sharedKeys.computeIfAbsent(columns, count)
        : count.apply(columns);
  }

  /** Equal for equal values, though one be an INTEGER and the other a BIGINT. */
  static List<?> key(@Nullable Object[] row, List<Integer> columns) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column : columns) {
      Object value = row[column];
      boolean isExact =
          value instanceof Number && !(value instanceof Double || value instanceof Float);
      values.add(isExact ? new BigDecimal(String.valueOf(value)).stripTrailingZeros() : value);
    }
    return StoredRows.key(values.toArray());
  }
}
