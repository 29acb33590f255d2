package dev.aragonite.engine.operator.window;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows from {@code start} to before {@code end}, less those from {@code gapStart} to before
 * {@code gapEnd}, other than the row {@code kept}.
 */
record Frame(int start, int end, int gapStart, int gapEnd, int kept) {
  /** The rows from one to before another. */
  record Run(int start, int end) {}

  /** The frame's rows, in order; no run is empty. */
  List<Run> runs() {
    List<Run> runs = new ArrayList<>(1);
    if (gapStart < gapEnd) {
      addPart(start, gapStart, runs);
      addPart(kept, kept + 1, runs);
    }
    addPart(gapStart < gapEnd ? gapEnd : start, end, runs);
    return runs;
  }

  private void addPart(int from, int to, List<Run> runs) {
    if (Math.max(from, start) < Math.min(to, end)) {
      runs.add(new Run(Math.max(from, start), Math.min(to, end)));
    }
  }

  List<@Nullable Object[]> rowsOf(Partition partition) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Run run : runs()) {
      for (int row = run.start(); row < run.end(); row++) {
        rows.add(partition.row(row));
      }
    }
    return rows;
  }
}
