package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.expression.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Spark's functions on maps, whose keys are never NULL and never repeat. */
public final class Entries {
  private Entries() {}

  public static Expression constructed(CallSite site) {
    if (site.written().size() % 2 != 0) {
      throw site.invalid("takes a key and a value for each entry");
    }
    List<List<Expression>> pairs = Lists.partition(site.written(), 2);
    return site.call(
        "map_from_arrays",
        IntStream.range(0, 2)
            .mapToObj(side -> site.call("array", Lists.transform(pairs, pair -> pair.get(side))))
            .toList());
  }

  /** {@code struct['name']}. */
  public static Expression field(CallSite site) {
    return site.host(SqlStdOperatorTable.ITEM, site.written());
  }

  static Map<?, ?> fromPairs(List<? extends List<?>> pairs) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    Set<NestedKey> seen = new HashSet<>();
    for (List<?> pair : pairs) {
      Object key = pair.get(0);
      checkArgument(
          key != null && !(key instanceof Map), "The key of a map cannot be NULL or a map");
      checkArgument(seen.add(Elements.keyOf(key)), "A map cannot have the key %s twice", key);
      map.put(key, pair.get(1));
    }
    return map;
  }

  public static Map<?, ?> fromArrays(List<?> keys, List<?> values) {
    checkArgument(
        keys.size() == values.size(),
        "A map cannot have %s keys and %s values",
        keys.size(),
        values.size());
    return fromPairs(Lists.transform(Elements.zip(keys, values), Forms::fields));
  }

  public static @Nullable Map<?, ?> fromEntries(List<?> entries) {
    return Elements.hasNull(entries) ? null : fromPairs(Lists.transform(entries, Forms::fields));
  }

  public static Map<?, ?> concat(Map<?, ?>... maps) {
    return fromPairs(
        Stream.of(maps).flatMap(map -> entries(map).stream()).map(Forms::fields).toList());
  }

  public static List<?> entries(Map<?, ?> map) {
    return Elements.zip(keys(map), values(map));
  }

  public static List<?> keys(Map<?, ?> map) {
    return new ArrayList<>(map.keySet());
  }

  public static List<?> values(Map<?, ?> map) {
    return new ArrayList<>(map.values());
  }

  public static boolean containsKey(Map<?, ?> map, Object key) {
    return map.containsKey(key) || Elements.position(keys(map), key) > 0;
  }

  /** Java's equality is not SQL's for every key, such as a struct. */
  public static @Nullable Object get(Map<?, ?> map, Object key) {
    Object value = map.get(key);
    return value != null || key instanceof String
        ? value
        : Elements.get(values(map), Elements.position(keys(map), key) - 1);
  }
}
