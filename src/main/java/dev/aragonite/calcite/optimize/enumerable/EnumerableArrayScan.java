package dev.aragonite.calcite.optimize.enumerable;

import dev.aragonite.calcite.optimize.compile.RowFormats;
import dev.aragonite.calcite.optimize.compile.RowSource;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Schemas;

/**
 * Gives a {@link ScannableTable}'s rows as they are. Calcite's scan cannot read an array of rows,
 * nor the working table of a recursive query.
 */
final class EnumerableArrayScan extends TableScan implements EnumerableRel {
  private final ScannableTable source;

  EnumerableArrayScan(TableScan scan, ScannableTable source) {
    super(
        scan.getCluster(),
        scan.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
        List.of(),
        scan.getTable());
    this.source = source;
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    return RowSource.implement(
        implementor,
        getRowType(),
        context -> RowFormats.fromArrays(Schemas.enumerable(source, context), getRowType()));
  }
}
