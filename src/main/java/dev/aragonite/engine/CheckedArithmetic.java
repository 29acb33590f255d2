package dev.aragonite.engine;

import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql2rel.ConvertToChecked;

/** Calcite's switch to operators that detect overflow, with each shared input visited once. */
final class CheckedArithmetic extends ConvertToChecked {
  private final IdentityHashMap<RelNode, RelNode> converted = new IdentityHashMap<>();

  CheckedArithmetic(RexBuilder rexBuilder, boolean allArithmetic) {
    super(rexBuilder, allArithmetic);
  }

  @Override
  public RelNode visit(RelNode node) {
    RelNode result = converted.get(node);
    if (result == null) {
      result = super.visit(node);
      converted.put(node, result);
    }
    return result;
  }
}
