package dev.aragonite.engine.operator.window;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.PlanCompiler;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.codegen.RowSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexLiteral;
import org.jspecify.annotations.Nullable;

/**
 * The window operator. Calcite's gets offsets, exclusions, DISTINCT, IGNORE NULLS and navigation
 * wrong, and writes much code for each frame.
 */
final class EnumerableFramedWindow extends Window implements EnumerableRel {
  /** By their columns, the plans of the calls that are computed afresh for each frame. */
  private final Map<Integer, RelNode> aggregates;

  EnumerableFramedWindow(
      RelNode input, RelDataType rowType, List<Group> groups, Map<Integer, RelNode> aggregates) {
    super(
        input.getCluster(),
        input.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
        input,
        List.of(),
        rowType,
        groups);
    this.aggregates = aggregates;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerableFramedWindow(sole(inputs), getRowType(), groups, aggregates);
  }

  @Override
  public Window copy(List<RexLiteral> constants) {
    return this;
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    PlanCompiler compiler = PlanCompiler.of(implementor);
    RowSource input = compiler.compile(getInput());
    Map<Integer, RowSource> compiled = new HashMap<>();
    aggregates.forEach((column, plan) -> compiled.put(column, compiler.compile(plan)));
    RelDataTypeFactory types = getCluster().getTypeFactory();
    List<WindowEvaluator> evaluators = new ArrayList<>();
    int column = Plans.width(getInput());
    for (Group group : groups) {
      evaluators.add(new WindowEvaluator(group, getInput().getRowType(), column, types, compiled));
      column += group.aggCalls.size();
    }
    return RowSource.implement(
        implementor,
        getRowType(),
        context ->
            RowSource.lazily(
                () -> {
                  List<@Nullable Object[]> rows =
                      input.rows(context).select(this::widened).toList();
                  evaluators.forEach(evaluator -> evaluator.apply(rows, context));
                  return RowFormats.fromArrays(Linq4j.asEnumerable(rows), getRowType());
                }));
  }

  private @Nullable Object[] widened(@Nullable Object row) {
    @Nullable Object[] columns =
        Plans.width(getInput()) == 1 ? new Object[] {row} : (Object[]) requireNonNull(row);
    return Arrays.copyOf(columns, Plans.width(this), Object[].class);
  }
}
