package dev.aragonite.calcite.map;

import com.google.common.collect.ImmutableList;
import dev.aragonite.plan.LocalRelation;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link LocalRelation}, for a scan. They are data, and never become code. */
final class LocalTable extends AbstractTable implements ScannableTable {
  private final LocalRelation relation;

  private LocalTable(LocalRelation relation) {
    this.relation = relation;
  }

  static RelNode scan(LocalRelation relation, RelMapper mapper) {
    return LogicalTableScan.create(
        mapper.cluster(),
        RelOptTableImpl.create(
            null,
            relation.rowType(),
            new LocalTable(relation),
            ImmutableList.copyOf(relation.name())),
        List.of());
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return relation.rowType();
  }

  @Override
  public Statistic getStatistic() {
    return org.apache.calcite.schema.Statistics.of(relation.rows().size(), List.of());
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext context) {
    return Linq4j.asEnumerable(relation.rows());
  }
}
