package dev.aragonite.dsl;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Primitives;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.NameIndex;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.objects.ReadNested;
import dev.aragonite.expression.objects.ScalarClass;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A row, or a struct. Its values are boxed numbers, strings, {@code java.time} objects, lists, maps
 * and rows.
 */
@API(status = API.Status.STABLE)
public final class Row {
  private final RelDataType type;
  private final List<@Nullable Object> values;

  /** Makes a row of the runtime's values. */
  Row(RelDataType type, List<@Nullable Object> runtimeValues) {
    this.type = type;
    this.values = new ArrayList<>(runtimeValues.size());
    type.getFieldList()
        .forEach(field -> values.add(toJava(runtimeValues.get(field.getIndex()), field.getType())));
  }

  private static @Nullable Object toJava(@Nullable Object value, RelDataType type) {
    RelDataType element = type.getComponentType();
    if (value == null) {
      return null;
    } else if (type.isStruct()) {
      return new Row(type, ReadNested.fieldsOf(value, type));
    } else if (element != null) {
      return ReadNested.elementsOf(value).stream().map(each -> toJava(each, element)).toList();
    } else if (value instanceof Map<?, ?> entries && type.getKeyType() != null) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      entries.forEach(
          (key, entry) ->
              map.put(
                  toJava(key, requireNonNull(type.getKeyType())),
                  toJava(entry, requireNonNull(type.getValueType()))));
      return Collections.unmodifiableMap(map);
    }
    ScalarClass scalar = ScalarClass.of(type);
    return scalar == null ? value : scalar.fromRuntime(value);
  }

  public List<String> columns() {
    return type.getFieldNames();
  }

  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(values);
  }

  /** The value at a position that counts from 0. */
  public @Nullable Object get(int position) {
    return values.get(position);
  }

  /** The value of the one column that has the name, or failing that has it in another case. */
  public @Nullable Object get(String column) {
    NameIndex index = new NameIndex(columns());
    int[] found = index.find(column, Resolver.of(columns().contains(column)));
    if (found.length != 1) {
      throw (found.length == 0 ? ErrorClass.COLUMN_NOT_FOUND : ErrorClass.AMBIGUOUS_COLUMN)
          .at(Origin.NONE, column)
          .withHelp(Suggestions.didYouMean(column, columns()))
          .toException();
    }
    return values.get(found[0]);
  }

  /** The value of a column, which must be of the class. */
  public <V> @Nullable V get(String column, Class<V> valueClass) {
    return Primitives.wrap(valueClass).cast(get(column));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row && Arrays.deepEquals(values.toArray(), row.values.toArray());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(values.toArray());
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
