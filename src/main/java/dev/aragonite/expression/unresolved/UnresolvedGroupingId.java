package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.LeafExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** {@code grouping_id()}, which stands for a call over all the keys of its GROUP BY. */
public final class UnresolvedGroupingId extends LeafExpression {
  public UnresolvedGroupingId(Origin origin) {
    super(origin, unresolved(NodeKind.UNRESOLVED_GROUPING_ID) | NodeKind.AGGREGATE_CALL.bit());
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }

  @Override
  public void print(TreePrinter out) {
    out.add("grouping_id()");
  }
}
