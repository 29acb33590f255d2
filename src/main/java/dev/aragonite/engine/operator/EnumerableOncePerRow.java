package dev.aragonite.engine.operator;

import dev.aragonite.engine.codegen.LeanCode;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.DelegatingEnumerator;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.jspecify.annotations.Nullable;

/**
 * Reads each row of its input once. A Calc computes its columns whenever it is asked for the
 * current row, so a filter above would test one random value and pass on another.
 */
public final class EnumerableOncePerRow extends SingleRel implements EnumerableRel {
  EnumerableOncePerRow(RelNode input) {
    super(input.getCluster(), input.getTraitSet(), input);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerableOncePerRow(sole(inputs));
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Result input = implementor.visitChild(this, 0, (EnumerableRel) getInput(), prefer);
    BlockBuilder block = new BlockBuilder();
    block.add(
        Expressions.return_(
            null,
            Expressions.call(
                EnumerableOncePerRow.class, "remembering", block.append("rows", input.block))));
    return implementor.result(input.physType, block.toBlock());
  }

  /** Called by generated code. */
  public static Enumerable<@Nullable Object> remembering(Enumerable<@Nullable Object> rows) {
    return new LeanCode.Rows<>(
        () ->
            new DelegatingEnumerator<@Nullable Object>(rows.enumerator()) {
              private @Nullable Object row;

              @Override
              public boolean moveNext() {
                boolean found = super.moveNext();
                row = found ? super.current() : null;
                return found;
              }

              @Override
              public @Nullable Object current() {
                return row;
              }
            });
  }
}
