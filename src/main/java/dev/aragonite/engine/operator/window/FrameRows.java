package dev.aragonite.engine.operator.window;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.codegen.RowSource;
import dev.aragonite.engine.codegen.RunContext;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** The operands of an aggregate call in the rows of one frame. */
final class FrameRows extends AbstractRelNode implements EnumerableRel {
  private static final String ROWS = "aragonite.frame";

  private FrameRows(RelOptCluster cluster, RelDataType rowType) {
    super(cluster, cluster.traitSetOf(EnumerableConvention.INSTANCE));
    this.rowType = rowType;
  }

  /** A plan that applies a window call, as an ordinary aggregate, to a frame of the input. */
  static RelNode aggregate(RelNode input, Window.RexWinAggCall call) {
    if (((SqlAggFunction) call.getOperator()).isPercentile()) {
      throw Refusals.unsupported("Running " + call.getOperator() + " over a window");
    }
    RelNode frame = new FrameRows(input.getCluster(), input.getRowType());
    Integer[] operands =
        call.getOperands().stream().map(o -> ((RexInputRef) o).getIndex()).toArray(Integer[]::new);
    AggregateCall ordinary =
        Plans.call((SqlAggFunction) call.getOperator(), frame, operands)
            .withDistinct(
                call.distinct
                    && ((SqlAggFunction) call.getOperator()).getDistinctOptionality()
                        != Optionality.IGNORED)
            .withIgnoreNulls(call.ignoreNulls);
    RelNode aggregate = Plans.aggregate(frame, ImmutableBitSet.of(), List.of(ordinary));
    RelDataTypeFactory types = input.getCluster().getTypeFactory();
    RelDataType result =
        call.getType().isStruct() || !SqlTypeUtil.isAtomic(call.getType())
            ? ordinary.getType()
            : types.createTypeWithNullability(call.getType(), ordinary.getType().isNullable());
    return Plans.project(
        aggregate, Plans.columns(aggregate), types.builder().add("result", result).build());
  }

  /** Runs such a plan on some rows. */
  static @Nullable Object evaluate(
      RowSource aggregate, Enumerable<@Nullable Object[]> rows, DataContext context) {
    return aggregate.rows(new RunContext(context, Map.of(ROWS, rows))).first();
  }

  @Override
  @SuppressWarnings("unchecked")
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    RelDataType type = getRowType();
    return RowSource.implement(
        implementor,
        type,
        context ->
            RowFormats.fromArrays(
                (Enumerable<@Nullable Object[]>) requireNonNull(context.get(ROWS)), type));
  }
}
