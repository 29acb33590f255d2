package dev.aragonite.engine.operator.window;

import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Combines the values in any frame of one partition in logarithmic time: a binary tree holds the
 * combination of the rows below each of its nodes. A row that has no value is passed over.
 */
final class FrameTree {
  private final BinaryOperator<Object> combine;
  private final int size;

  /** Node n has the children 2n and 2n + 1, and the rows are the later half. */
  private final @Nullable Object[] tree;

  FrameTree(int size, IntFunction<@Nullable Object> valueOfRow, BinaryOperator<Object> combine) {
    this.combine = combine;
    this.size = size;
    this.tree = new Object[2 * size];
    for (int row = 0; row < size; row++) {
      tree[size + row] = valueOfRow.apply(row);
    }
    for (int node = size - 1; node > 0; node--) {
      tree[node] = merge(tree[2 * node], tree[2 * node + 1]);
    }
  }

  private @Nullable Object merge(@Nullable Object left, @Nullable Object right) {
    return left == null ? right : right == null ? left : combine.apply(left, right);
  }

  /** The combination of the frame's values, or null if it has none. */
  @Nullable Object of(Frame frame) {
    Object total = null;
    for (Frame.Run run : frame.runs()) {
      for (int low = size + run.start(), high = size + run.end(); low < high; low /= 2, high /= 2) {
        total = low % 2 == 1 ? merge(total, tree[low++]) : total;
        total = high % 2 == 1 ? merge(total, tree[--high]) : total;
      }
    }
    return total;
  }
}
