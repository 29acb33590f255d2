package dev.aragonite.database;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.database.sql.SourceTable;
import dev.aragonite.database.sql.Unsendable;
import dev.aragonite.engine.Remote;
import dev.aragonite.engine.plan.Sharing;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives a database a whole statement if it can run it, and else each largest part that it can. No
 * costs are compared: without statistics they would now and then pull whole tables across.
 */
public final class Delegation implements Remote {
  @Override
  public @Nullable RelNode takeStatement(RelNode converted, UnaryOperator<RelNode> engine) {
    if (converted instanceof TableModify change) {
      SourceTable table = change.getTable().unwrap(SourceTable.class);
      return table == null ? null : DatabaseWrite.of(change, table, engine);
    }
    SourceTable table = firstTable(converted);
    // A shared input would be drawn anew for each of its readers.
    return table == null || Sharing.isRandom(converted)
        ? null
        : query(converted, table, ImmutableBitSet.range(Plans.width(converted)));
  }

  @Override
  public RelNode takeParts(RelNode plan, boolean isResult) {
    return firstTable(plan) == null
        ? plan
        : new Parts().take(plan, ImmutableBitSet.range(isResult ? Plans.width(plan) : 0));
  }

  @Override
  public boolean isTaken(RelNode node) {
    return node instanceof DatabaseQuery;
  }

  static @Nullable RelNode query(RelNode plan, SourceTable table, ImmutableBitSet carried) {
    try {
      return new DatabaseQuery(plan, table, carried);
    } catch (Unsendable e) {
      return null;
    }
  }

  /** A table of a database in the plan. */
  private static @Nullable SourceTable firstTable(RelNode plan) {
    for (RelNode node : Plans.nodes(plan)) {
      RelOptTable table = node.getTable();
      SourceTable source = table == null ? null : table.unwrap(SourceTable.class);
      if (source != null) {
        return source;
      }
    }
    return null;
  }
}
