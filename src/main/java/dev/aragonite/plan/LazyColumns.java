package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Types;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/** Columns that are made when they are asked for: a query reads few of those that it could. */
final class LazyColumns extends AbstractList<Attribute> implements RandomAccess {
  private final int size;
  private final IntFunction<Attribute> column;

  LazyColumns(int size, IntFunction<Attribute> column) {
    this.size = size;
    this.column = column;
  }

  static List<Attribute> concat(List<Attribute> first, List<Attribute> second) {
    int split = first.size();
    return new LazyColumns(
        split + second.size(), i -> i < split ? first.get(i) : second.get(i - split));
  }

  static List<Attribute> nullable(List<Attribute> columns, Types types) {
    return new LazyColumns(columns.size(), i -> columns.get(i).withNullability(true, types));
  }

  @Override
  public Attribute get(int index) {
    return column.apply(Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }
}
