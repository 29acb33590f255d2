package dev.aragonite.engine.plan;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.rewrite.Plans;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.stream.Delta;
import org.apache.calcite.schema.StreamableTable;

/** Turns SELECT STREAM into the same query over the streams of its tables. */
public final class Streams {

  private Streams() {}

  public static RelNode read(RelNode plan) {
    return plan instanceof Delta delta
        ? Plans.transformUp(
            delta.getInput(), node -> node instanceof TableScan scan ? streamOf(scan) : node)
        : plan;
  }

  private static RelNode streamOf(TableScan scan) {
    RelOptTable table = scan.getTable();
    StreamableTable streamable = table.unwrap(StreamableTable.class);
    if (streamable == null) {
      return scan;
    }
    ImmutableList<String> name =
        ImmutableList.<String>builder().addAll(table.getQualifiedName()).add("(STREAM)").build();
    return LogicalTableScan.create(
        scan.getCluster(),
        RelOptTableImpl.create(
            table.getRelOptSchema(), table.getRowType(), streamable.stream(), name),
        scan.getHints());
  }
}
