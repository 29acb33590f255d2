package dev.aragonite.engine.codegen;

import dev.aragonite.engine.plan.Sharing;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/**
 * The edge between a generated class and its input. A shared stage runs once for all its readers.
 */
public final class EnumerableStage extends SingleRel implements EnumerableRel {
  private final boolean shared;

  EnumerableStage(RelNode input, boolean shared) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.shared = shared;
  }

  public static RelNode shared(RelNode input) {
    return new EnumerableStage(input, true);
  }

  /** A node for several readers: shared, unless its rows vary within one execution. */
  public static RelNode reusable(RelNode input) {
    return Sharing.worthComputingOnce(input).test(input) ? shared(input) : input;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerableStage(sole(inputs), shared);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).itemIf("shared", true, shared);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    RowSource compiled = PlanCompiler.of(implementor).compile(getInput());
    RowSource source = shared ? context -> RunContext.computeOnce(context, compiled) : compiled;
    return RowSource.implement(
        implementor, getRowType(), context -> RowSource.lazily(() -> source.rows(context)));
  }
}
