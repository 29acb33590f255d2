package dev.aragonite.engine.operator;

import org.apache.calcite.adapter.enumerable.EnumerableTableScan;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.schema.FilterableTable;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.QueryableTable;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TransientTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Scans of tables that have no rules of their own. */
final class Scans {
  private Scans() {}

  /** Whether the table can do nothing but give all its rows. */
  static boolean isPlain(TableScan scan) {
    Table table = scan.getTable().unwrap(Table.class);
    return (table instanceof ScannableTable || table instanceof QueryableTable)
        && !(table instanceof FilterableTable || table instanceof ProjectableFilterableTable);
  }

  static RelNode convert(TableScan scan) {
    Table table = scan.getTable().unwrap(Table.class);
    if (table instanceof TransientTable) {
      return new EnumerableSourceScan(scan, EnumerableRecursion.workingTable(scan.getTable()));
    }
    if (table instanceof ScannableTable rows && !(table instanceof QueryableTable)) {
      return new EnumerableSourceScan(
          scan, new TableRows(rows, scan.getRowType(), ImmutableBitSet.of()));
    }
    return scan instanceof EnumerableTableScan
        ? scan
        : EnumerableTableScan.create(scan.getCluster(), scan.getTable());
  }
}
