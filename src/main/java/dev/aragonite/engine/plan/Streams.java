package dev.aragonite.engine.plan;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.rewrite.Plans;
import java.util.IdentityHashMap;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.stream.Delta;
import org.apache.calcite.schema.StreamableTable;

/** Turns SELECT STREAM into the same query over the streams of its tables. */
public final class Streams {
  private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

  private Streams() {}

  public static RelNode read(RelNode plan) {
    return plan instanceof Delta delta ? new Streams().streamOf(delta.getInput()) : plan;
  }

  private RelNode streamOf(RelNode node) {
    RelNode stream = done.get(node);
    if (stream == null) {
      stream =
          node instanceof TableScan scan ? streamOf(scan) : Plans.mapInputs(node, this::streamOf);
      done.put(node, stream);
    }
    return stream;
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
