package dev.aragonite.calcite.optimize.compile;

import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** The top of a generated class, which puts its rows into the standard form. */
final class StandardRows extends SingleRel implements EnumerableRel {
  StandardRows(RelNode input) {
    super(input.getCluster(), input.getTraitSet(), input);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Result input = implementor.visitChild(this, 0, (EnumerableRel) getInput(), Prefer.ARRAY);
    PhysType standard = RowFormats.standard(implementor, getRowType());
    if (input.physType.getFormat() == standard.getFormat()) {
      return implementor.result(standard, input.block);
    }
    BlockBuilder block = new BlockBuilder();
    block.add(input.physType.convertTo(block.append("rows", input.block), standard.getFormat()));
    return implementor.result(standard, block.toBlock());
  }
}
