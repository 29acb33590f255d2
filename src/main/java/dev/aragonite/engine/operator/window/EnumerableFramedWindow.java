package dev.aragonite.engine.operator.window;

import dev.aragonite.engine.codegen.ArrayOperator;
import dev.aragonite.engine.codegen.PlanCompiler;
import dev.aragonite.engine.codegen.RowSource;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;

/**
 * The window operator for what Calcite's gets wrong or lacks: offsets, exclusions, DISTINCT, IGNORE
 * NULLS, navigation and distribution functions. It finds the frames; Calcite's code still compares
 * the keys and computes the aggregates.
 */
final class EnumerableFramedWindow extends Window implements EnumerableRel {

  private final Map<Integer, RelNode> aggregates;

  EnumerableFramedWindow(
      RelNode input, RelDataType rowType, Group group, Map<Integer, RelNode> aggregates) {
    super(
        input.getCluster(),
        input.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
        input,
        List.of(),
        rowType,
        List.of(group));
    this.aggregates = aggregates;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerableFramedWindow(sole(inputs), getRowType(), groups.get(0), aggregates);
  }

  @Override
  public Window copy(List<RexLiteral> constants) {
    return this;
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Group group = groups.get(0);
    ArrayOperator code = new ArrayOperator(this, implementor);
    Map<Integer, RowSource> compiled = new HashMap<>();
    aggregates.forEach((i, plan) -> compiled.put(i, PlanCompiler.of(implementor).compile(plan)));
    RoundingMode rounding = getCluster().getTypeFactory().getTypeSystem().roundingMode();
    WindowEvaluator evaluator =
        new WindowEvaluator(group, getInput().getRowType(), rounding, compiled);
    return code.result(
        Expressions.call(
            implementor.stash(evaluator, WindowEvaluator.class),
            "apply",
            code.rows(),
            code.comparator(group.keys),
            code.comparator(group.orderKeys),
            DataContext.ROOT));
  }
}
