package dev.aragonite.engine.plan;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.calcite.rewrite.Plans;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mappings;

/** Calcite's trimmer, taught about shared inputs. It finds its methods by reflection. */
public final class ColumnTrimmer extends RelFieldTrimmer {
  private ColumnTrimmer(RelNode plan) {
    super(null, builder(plan));
  }

  /** Merging two projections would draw a random column again for each use of it. */
  private static RelBuilder builder(RelNode plan) {
    RelBuilder builder = Plans.builder(plan.getCluster());
    return Sharing.isRandom(plan) ? builder.transform(config -> config.withBloat(-1)) : builder;
  }

  /** The segment's plan with just the columns that its readers want. */
  static RelNode keep(Segment segment) {
    RelNode plan = segment.plan();
    boolean whole = segment.columnsRead().cardinality() == plan.getRowType().getFieldCount();
    return whole && isLean(plan)
        ? plan
        : new ColumnTrimmer(plan)
            .trim(whole ? plan : RelOptUtil.createProject(plan, segment.columnsRead().asList()));
  }

  /** One select list over a table that gives whole rows has nothing to drop. */
  private static boolean isLean(RelNode plan) {
    RelNode node = plan instanceof Sort sort ? sort.getInput() : plan;
    node = node instanceof Project project ? project.getInput() : node;
    node = node instanceof Filter filter ? filter.getInput() : node;
    Table table =
        node instanceof LogicalTableScan scan ? scan.getTable().unwrap(Table.class) : null;
    return table instanceof ScannableTable
        && !(table instanceof ProjectableFilterableTable || table instanceof TranslatableTable);
  }

  /** Drops the columns that only the condition reads; the two become one operator. */
  @Override
  public TrimResult trimFields(
      Filter filter, ImmutableBitSet used, Set<RelDataTypeField> extraFields) {
    TrimResult trimmed = super.trimFields(filter, used, extraFields);
    if (used.isEmpty() || used.cardinality() == trimmed.left.getRowType().getFieldCount()) {
      return trimmed;
    }
    List<Integer> kept = used.asList().stream().map(trimmed.right::getTarget).toList();
    return result(
        RelOptUtil.createProject(trimmed.left, kept),
        createMapping(used, filter.getRowType().getFieldCount()));
  }

  /** Calcite's version counts the right side's columns, which a semi or anti join does not give. */
  @Override
  public TrimResult trimFields(
      LogicalCorrelate correlate, ImmutableBitSet used, Set<RelDataTypeField> extraFields) {
    return correlate.getJoinType().projectsRight()
        ? super.trimFields(correlate, used, extraFields)
        : result(correlate, Mappings.createIdentity(correlate.getRowType().getFieldCount()));
  }

  /** Calcite 1.40 cannot type a percentile again, so such an aggregate keeps all its columns. */
  @Override
  public TrimResult trimFields(
      Aggregate aggregate, ImmutableBitSet used, Set<RelDataTypeField> extraFields) {
    return LaterFeatures.RETYPES_PERCENTILES
            || aggregate.getAggCallList().stream()
                .noneMatch(call -> call.getAggregation().isPercentile())
        ? super.trimFields(aggregate, used, extraFields)
        : trimFields((RelNode) aggregate, used, extraFields);
  }

  public TrimResult trimFields(
      SharedInput input, ImmutableBitSet used, Set<RelDataTypeField> extraFields) {
    int width = input.getRowType().getFieldCount();
    ImmutableBitSet columns = used.isEmpty() && width > 0 ? ImmutableBitSet.of(0) : used;
    input.segment().read(columns);
    return result(new SharedInput(input.segment(), columns), createMapping(columns, width));
  }
}
