package dev.aragonite.calcite.map;

import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.TableFunctionScan;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.from.MatchRecognize;
import dev.aragonite.plan.from.PartitionedTable;
import dev.aragonite.plan.from.TableSample;
import dev.aragonite.plan.from.TableSnapshot;
import dev.aragonite.tree.NodeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptSamplingParameters;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalSnapshot;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.jspecify.annotations.Nullable;

/** Maps the rarer items of FROM. */
final class FromItemMapper {
  private FromItemMapper() {}

  /** Null if the operator is none of them. */
  static @Nullable RelNode map(LogicalPlan plan, RelMapper mapper) {
    if (plan instanceof TableFunctionScan scan) {
      return TableFunctionMapper.map(scan, mapper);
    } else if (plan instanceof PartitionedTable table) {
      return TableFunctionMapper.partitioned(table, mapper);
    } else if (plan instanceof MatchRecognize match) {
      return new MatchMapper(match, mapper).map();
    } else if (plan instanceof TableSample sample) {
      return sample(sample.method(), mapper.map(sample.child()));
    } else if (plan instanceof TableSnapshot snapshot) {
      OperatorInputs table = mapper.inputsOf(snapshot.child());
      return LogicalSnapshot.create(table.rel(), table.rex(snapshot.time()));
    }
    return null;
  }

  /** Whether the table's own {@code toRel} would ask about each column, and then give a scan. */
  static boolean isPlain(TableScan scan) {
    RelOptTable table = scan.table();
    return table.getClass() == RelOptTableImpl.class
        && !scan.holds(NodeKind.DYNAMIC_TABLE)
        && !(table.unwrap(Table.class) instanceof TranslatableTable)
        && table.unwrap(InitializerExpressionFactory.class) == null;
  }

  /** The host's row type gains a field for each name that it is asked for. */
  static RelNode dynamicScan(TableScan scan, RelOptTable.ToRelContext context) {
    List<String> names = scan.rowType().getFieldNames();
    names.forEach(name -> scan.table().getRowType().getField(name, true, false));
    RelNode rows = scan.table().toRel(context);
    List<RexNode> columns = new ArrayList<>();
    for (String name : names) {
      columns.add(
          RexInputRef.of(rows.getRowType().getFieldNames().indexOf(name), rows.getRowType()));
    }
    return ProjectMapper.create(rows, columns, names, Set.of());
  }

  private static RelNode sample(TableSample.Method method, RelNode input) {
    if (method.rate().signum() == 0) {
      return LogicalValues.createEmpty(input.getCluster(), input.getRowType());
    } else if (method.rate().compareTo(BigDecimal.ONE) == 0) {
      return input;
    }
    Integer seed = method.seed();
    return RelFactories.DEFAULT_SAMPLE_FACTORY.createSample(
        input,
        new RelOptSamplingParameters(
            method.bernoulli(), method.rate(), seed != null, seed == null ? 0 : seed));
  }
}
