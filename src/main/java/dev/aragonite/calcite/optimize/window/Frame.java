package dev.aragonite.calcite.optimize.window;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows from {@code start} to before {@code end}, less those from {@code gapStart} to before
 * {@code gapEnd}, other than the row {@code kept}.
 */
record Frame(int start, int end, int gapStart, int gapEnd, int kept) {
  boolean includes(int row) {
    return row >= start && row < end && (row < gapStart || row >= gapEnd || row == kept);
  }

  List<@Nullable Object[]> rowsOf(Partition partition) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int row = start; row < end; row++) {
      if (includes(row)) {
        rows.add(partition.row(row));
      }
    }
    return rows;
  }
}
