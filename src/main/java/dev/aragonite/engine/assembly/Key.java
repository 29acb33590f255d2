package dev.aragonite.engine.assembly;

import dev.aragonite.engine.formula.Formula;
import dev.aragonite.engine.formula.Frame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of several columns as the key of a hash table. */
final class Key {
  private final @Nullable Object[] values;
  private final int hash;

  Key(@Nullable Object[] values) {
    this.values = values;
    this.hash = Arrays.hashCode(values);
  }

  /** The key of a row: the bare value, if there is one column. */
  static @Nullable Object of(Formula[] columns, Frame row) {
    if (columns.length == 1) {
      return row.valueOf(columns[0]);
    }
    @Nullable Object[] values = new Object[columns.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = row.valueOf(columns[i]);
    }
    return new Key(values);
  }

  /** One of the values of a key that {@link #of} made. */
  static @Nullable Object part(@Nullable Object key, int position) {
    return key instanceof Key several ? several.values[position] : key;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && hash == key.hash && Arrays.equals(values, key.values);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
