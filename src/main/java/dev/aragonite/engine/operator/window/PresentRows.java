package dev.aragonite.engine.operator.window;

import com.google.common.collect.Lists;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The rows of a partition that have a value in a column, by their rank among such rows. */
final class PresentRows {
  /** For each row, and for the end, how many rows before it are present. */
  private final int[] ranks;

  private final int[] rows;

  /**
   * Finds the rows.
   *
   * @param columns those that must not be NULL
   */
  PresentRows(Partition partition, List<RexNode> columns) {
    ranks = new int[partition.size() + 1];
    rows = new int[partition.size()];
    for (int row = 0; row < rows.length; row++) {
      boolean present = true;
      for (RexNode column : columns) {
        present &= partition.value(row, column) != null;
      }
      rows[ranks[row]] = row;
      ranks[row + 1] = ranks[row] + (present ? 1 : 0);
    }
  }

  long count(Frame frame) {
    long count = 0;
    for (Frame.Run run : frame.runs()) {
      count += count(run);
    }
    return count;
  }

  private int count(Frame.Run run) {
    return ranks[run.end()] - ranks[run.start()];
  }

  /** The nth such row of a frame from its start (direction 1) or its end (-1), or else -1. */
  int find(Frame frame, int direction, long n) {
    long skipped = n - 1;
    for (Frame.Run run : direction > 0 ? frame.runs() : Lists.reverse(frame.runs())) {
      if (skipped < count(run)) {
        return rows[
            direction > 0
                ? ranks[run.start()] + (int) skipped
                : ranks[run.end()] - 1 - (int) skipped];
      }
      skipped -= count(run);
    }
    return -1;
  }
}
