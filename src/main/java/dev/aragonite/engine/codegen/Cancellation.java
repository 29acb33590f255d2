package dev.aragonite.engine.codegen;

import dev.aragonite.diagnostic.ErrorClass;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.DelegatingEnumerator;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.util.CancelFlag;
import org.jspecify.annotations.Nullable;

/** Passes rows on, and stops the statement once its cancel flag is set. */
public final class Cancellation extends SingleRel implements EnumerableRel {
  Cancellation(RelNode input) {
    super(input.getCluster(), input.getTraitSet(), input);
  }

  /** Called by generated code. */
  public static <T> Enumerable<T> watch(Enumerable<T> rows, DataContext context) {
    AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
    if (cancelled == null) {
      return rows;
    }
    return new LeanCode.Rows<>(
        () ->
            new DelegatingEnumerator<>(rows.enumerator()) {
              @Override
              public boolean moveNext() {
                return proceed(cancelled) && delegate.moveNext();
              }
            });
  }

  /** Throws if the statement that is being planned in a cluster has been cancelled. */
  public static void check(RelOptCluster cluster) {
    CancelFlag flag = cluster.getPlanner().getContext().unwrap(CancelFlag.class);
    proceed(flag == null ? null : flag.atomicBoolean);
  }

  /** Returns true, or throws if the flag is set. */
  public static boolean proceed(@Nullable AtomicBoolean cancelled) {
    if (cancelled != null && cancelled.get()) {
      throw Refusals.of(ErrorClass.CANCELLED);
    }
    return true;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Cancellation(sole(inputs));
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Result input = implementor.visitChild(this, 0, (EnumerableRel) getInput(), prefer);
    BlockBuilder block = new BlockBuilder();
    Expression rows = block.append("watched", input.block);
    block.add(Expressions.call(Cancellation.class, "watch", rows, DataContext.ROOT));
    return implementor.result(input.physType, block.toBlock());
  }
}
