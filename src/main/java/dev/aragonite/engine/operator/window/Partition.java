package dev.aragonite.engine.operator.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The sorted rows of one partition, and its groups of peers: rows that the order cannot part. */
final class Partition {
  private final List<@Nullable Object[]> rows;
  private final int[] groupOfRow;
  private final List<Integer> groupStarts = new ArrayList<>();

  Partition(List<@Nullable Object[]> rows, Comparator<@Nullable Object[]> order) {
    this.rows = rows;
    this.groupOfRow = new int[rows.size()];
    for (int start = 0, end; start < rows.size(); start = end) {
      end = endOfRun(rows, start, order);
      Arrays.fill(groupOfRow, start, end, groupStarts.size());
      groupStarts.add(start);
    }
    groupStarts.add(rows.size());
  }

  /** The first row after a given one that differs from it. */
  static int endOfRun(
      List<@Nullable Object[]> rows, int start, Comparator<@Nullable Object[]> comparator) {
    int end = start + 1;
    while (end < rows.size() && comparator.compare(rows.get(start), rows.get(end)) == 0) {
      end++;
    }
    return end;
  }

  int size() {
    return rows.size();
  }

  @Nullable Object[] row(int row) {
    return rows.get(row);
  }

  /** The value in a row of an operand, which is always a column. */
  @Nullable Object value(int row, RexNode column) {
    return rows.get(row)[((RexInputRef) column).getIndex()];
  }

  int groupOf(int row) {
    return groupOfRow[row];
  }

  int firstPeer(int row) {
    return groupStarts.get(groupOfRow[row]);
  }

  int endOfPeers(int row) {
    return groupStarts.get(groupOfRow[row] + 1);
  }
}
