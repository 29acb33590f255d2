package dev.aragonite.engine.operator;

import dev.aragonite.engine.codegen.LeanCode;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.codegen.RowSource;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.DelegatingEnumerator;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Schemas;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that can only be scanned.
 *
 * @param needed the columns that the reader looks at in each row
 */
public record TableRows(ScannableTable table, RelDataType rowType, ImmutableBitSet needed)
    implements RowSource {
  private static final Class<?> OVER_A_LIST = Linq4j.asEnumerable(List.of()).getClass();
  private static final int ROWS_AHEAD = 64;

  public TableRows needing(ImmutableBitSet columns) {
    return new TableRows(table, rowType, columns);
  }

  @Override
  public Enumerable<?> rows(DataContext context) {
    Enumerable<@Nullable Object[]> rows = Schemas.enumerable(table, context);
    return RowFormats.fromArrays(
        rows.getClass() == OVER_A_LIST
                && rows.toList() instanceof ArrayList<@Nullable Object[]> list
            ? new LeanCode.Rows<>(() -> new Ahead(rows, list, needed.toArray()))
            : rows,
        rowType);
  }

  /**
   * Touches the values of the next rows in one short loop, in which the processor waits for many at
   * once. Formulas would wait for each in turn, which takes most of a large scan's time.
   */
  private static final class Ahead extends DelegatingEnumerator<@Nullable Object[]> {
    private final List<@Nullable Object[]> list;
    private final int[] columns;
    private int position;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads.
    private int touched;

    Ahead(Enumerable<@Nullable Object[]> rows, List<@Nullable Object[]> list, int[] columns) {
      super(rows.enumerator());
      this.list = list;
      this.columns = columns;
    }

    @Override
    public boolean moveNext() {
      if (position % ROWS_AHEAD == 0) {
        touch(position, Math.min(position + ROWS_AHEAD, list.size()));
      }
      position++;
      return delegate.moveNext();
    }

    private void touch(int start, int end) {
      int count = 0;
      for (int column : columns) {
        for (int row = start; row < end; row++) {
          count += list.get(row)[column] instanceof Number ? 1 : 0;
        }
      }
      touched += count;
    }
  }
}
