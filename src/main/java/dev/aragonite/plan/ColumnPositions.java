package dev.aragonite.plan;

import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.NamedExpression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds columns in a list by id. */
final class ColumnPositions {
  private final long[] ids;

  /** An open-addressed table of positions plus one; null where a scan is faster. */
  private final int @Nullable [] slots;

  ColumnPositions(List<? extends NamedExpression> columns) {
    ids = new long[columns.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = columns.get(i).exprId().value();
    }
    slots = ids.length <= 32 ? null : hash(ids);
  }

  private static int[] hash(long[] ids) {
    int[] slots = new int[Integer.highestOneBit(ids.length) * 4];
    for (int i = ids.length - 1; i >= 0; i--) {
      slots[slotOf(ids[i], ids, slots)] = i + 1;
    }
    return slots;
  }

  private static int slotOf(long id, long[] ids, int[] slots) {
    int slot = (int) ((id * 0x9E3779B97F4A7C15L) >>> 33) & (slots.length - 1);
    while (slots[slot] != 0 && ids[slots[slot] - 1] != id) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  /** The first position of the column, or -1. */
  int find(ExprId id) {
    if (slots != null) {
      return slots[slotOf(id.value(), ids, slots)] - 1;
    }
    for (int i = 0; i < ids.length; i++) {
      if (ids[i] == id.value()) {
        return i;
      }
    }
    return -1;
  }
}
