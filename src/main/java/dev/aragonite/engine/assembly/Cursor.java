package dev.aragonite.engine.assembly;

import dev.aragonite.engine.codegen.LeanCode;
import dev.aragonite.engine.codegen.RowFormats;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.RawEnumerable;
import org.jspecify.annotations.Nullable;

/** The rows of one execution of an operator, in the {@linkplain RowFormats standard form}. */
abstract class Cursor implements Enumerator<@Nullable Object> {
  private @Nullable Enumerator<?> input;
  protected @Nullable Object current;

  /** Rows that a new cursor gives each time they are read. */
  static Enumerable<@Nullable Object> rows(RawEnumerable<@Nullable Object> cursors) {
    return new LeanCode.Rows<>(cursors);
  }

  /** A row of these columns. */
  static @Nullable Object row(@Nullable Object[] columns) {
    return columns.length == 1 ? columns[0] : columns;
  }

  /** The columns of two rows side by side; those of a missing row are NULL. */
  static @Nullable Object pair(
      @Nullable Object left, int leftWidth, @Nullable Object right, int rightWidth) {
    @Nullable Object[] columns = new Object[leftWidth + rightWidth];
    copy(left, leftWidth, columns, 0);
    copy(right, rightWidth, columns, leftWidth);
    return row(columns);
  }

  private static void copy(@Nullable Object row, int width, @Nullable Object[] target, int start) {
    if (width == 1) {
      target[start] = row;
    } else if (row instanceof Object[] columns) {
      System.arraycopy(columns, 0, target, start, width);
    }
  }

  /** Opens the rows that this cursor reads one by one, and that it will close. */
  protected final Enumerator<?> open(Enumerable<?> rows) {
    input = rows.enumerator();
    return input;
  }

  @Override
  public final @Nullable Object current() {
    return current;
  }

  @Override
  public final void reset() {
    throw new UnsupportedOperationException("Rows are read again through a new cursor");
  }

  @Override
  public void close() {
    if (input != null) {
      input.close();
    }
  }
}
