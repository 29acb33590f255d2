package dev.aragonite.engine.operator.window;

import dev.aragonite.engine.codegen.PlanCompiler;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.codegen.RowSource;
import java.lang.reflect.Method;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.util.ImmutableIntList;

/**
 * The window operator for what Calcite's gets wrong or lacks: offsets, exclusions, DISTINCT, IGNORE
 * NULLS, navigation and distribution functions. It finds the frames; Calcite's code still compares
 * the keys and computes the aggregates.
 */
final class EnumerableFramedWindow extends Window implements EnumerableRel {
  private static final Method APPLY =
      Types.lookupMethod(
          WindowEvaluator.class,
          "apply",
          Enumerable.class,
          Comparator.class,
          Comparator.class,
          DataContext.class);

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
    Result input = implementor.visitChild(this, 0, (EnumerableRel) getInput(), Prefer.ARRAY);
    PhysType arrays =
        PhysTypeImpl.of(
            implementor.getTypeFactory(), getInput().getRowType(), JavaRowFormat.ARRAY, false);
    Map<Integer, RowSource> compiled = new HashMap<>();
    aggregates.forEach((i, plan) -> compiled.put(i, PlanCompiler.of(implementor).compile(plan)));
    RoundingMode rounding = getCluster().getTypeFactory().getTypeSystem().roundingMode();
    WindowEvaluator evaluator =
        new WindowEvaluator(group, getInput().getRowType(), rounding, compiled);
    BlockBuilder block = new BlockBuilder();
    Expression rows =
        input.physType.convertTo(block.append("source", input.block), JavaRowFormat.ARRAY);
    block.add(
        Expressions.call(
            implementor.stash(evaluator, WindowEvaluator.class),
            APPLY,
            rows,
            arrays.generateComparator(RelCollations.of(ImmutableIntList.copyOf(group.keys))),
            arrays.generateComparator(group.orderKeys),
            DataContext.ROOT));
    return implementor.result(RowFormats.standard(implementor, getRowType()), block.toBlock());
  }
}
