package dev.aragonite.plan;

import dev.aragonite.expression.Types;
import dev.aragonite.tree.Origin;
import org.apache.calcite.plan.RelOptTable;

/** The rows of one of the host's tables. */
public final class TableScan extends RelationLeaf {
  private final RelOptTable table;

  public TableScan(Origin origin, RelOptTable table, Types types) {
    super(origin, table.getQualifiedName(), table.getRowType(), types, 0);
    this.table = table;
  }

  public RelOptTable table() {
    return table;
  }

  @Override
  public TableScan newInstance() {
    return new TableScan(origin(), table, types());
  }

  @Override
  public Statistics statistics() {
    return Statistics.of(table.getRowCount(), output().size());
  }
}
