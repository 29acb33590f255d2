package dev.aragonite.engine.operator;

import dev.aragonite.engine.codegen.RowSource;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.rel.core.TableScan;

/** A scan whose rows come from an object, so that no code is generated for it. */
public final class EnumerableSourceScan extends TableScan implements EnumerableRel {
  private final RowSource source;

  EnumerableSourceScan(TableScan scan, RowSource source) {
    super(
        scan.getCluster(),
        scan.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
        List.of(),
        scan.getTable());
    this.source = source;
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    return RowSource.implement(implementor, getRowType(), source);
  }

  public RowSource source() {
    return source;
  }
}
