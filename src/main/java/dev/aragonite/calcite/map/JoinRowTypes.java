package dev.aragonite.calcite.map;

import dev.aragonite.calcite.compat.HiddenFields;
import dev.aragonite.tree.Caches;
import java.util.Map;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * Hands a new join the row type that an earlier join of the same two row types had. Calcite would
 * derive it column by column for each join of a chain, which takes a tenth of a whole conversion.
 */
public final class JoinRowTypes {
  private static final int MOST_REMEMBERED = 2048;
  private static final int MOST_COLUMNS = 1000;

  private final Map<Key, RelDataType> known = Caches.bounded(MOST_REMEMBERED);

  /** Types are interned, so identity serves. */
  private static final class Key {
    private final RelDataType left;
    private final RelDataType right;
    private final JoinRelType type;

    Key(LogicalJoin join) {
      this.left = join.getLeft().getRowType();
      this.right = join.getRight().getRowType();
      this.type = join.getJoinType();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && left == key.left && right == key.right && type == key.type;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(left) * 31 + System.identityHashCode(right);
    }
  }

  /** Sees to it that the join has its row type. */
  void complete(LogicalJoin join) {
    if (!join.getSystemFieldList().isEmpty()) {
      return;
    }
    Key key = new Key(join);
    RelDataType rowType = known.get(key);
    if (rowType != null) {
      HiddenFields.setRowType(join, rowType);
    } else if (join.getRowType().getFieldCount() <= MOST_COLUMNS) {
      known.put(key, join.getRowType());
    }
  }
}
