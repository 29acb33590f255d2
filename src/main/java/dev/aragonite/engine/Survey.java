package dev.aragonite.engine;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.operator.nested.Keys;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * One look at each node and expression of a plan, subqueries included. It tells which stages have
 * work to do, and refuses a plan that they could not get through in reasonable time.
 */
final class Survey {
  static final int MAX_OPERATORS = 10_000;
  static final int MAX_COMPUTED_COLUMNS = 2_000;
  static final int MAX_EXPRESSION_NODES = 100_000;

  private final Set<RelNode> nodes = Sets.newIdentityHashSet();
  private final IdentityHashMap<RexNode, Integer> sizes = new IdentityHashMap<>();

  private boolean intervals;
  private boolean nested;

  Survey(RelNode plan) {
    visit(plan);
  }

  boolean hasIntervalResults() {
    return intervals;
  }

  boolean hasNestedValues() {
    return nested;
  }

  private void note(RelDataType type) {
    nested |= Keys.lacksOrder(type);
  }

  private void visit(RelNode node) {
    if (!nodes.add(node)) {
      return;
    }
    Refusals.check("The number of operators in the plan", nodes.size(), MAX_OPERATORS);

    if (node instanceof Aggregate aggregate) {
      Refusals.check(
          "The number of keys and aggregate calls of one GROUP BY",
          aggregate.getRowType().getFieldCount(),
          MAX_COMPUTED_COLUMNS);
    }
    if (node.getInputs().size() <= 1) {
      node.getRowType().getFieldList().forEach(field -> note(field.getType()));
    }
    int computed = 0;
    for (RexNode expression : Plans.expressions(node)) {
      computed += size(expression) > 1 ? 1 : 0;
    }
    Refusals.check("The number of computed columns in one list", computed, MAX_COMPUTED_COLUMNS);
    node.getInputs().forEach(this::visit);
  }

  /** Counts a shared operand once for each use, as Calcite's shuttles visit it. */
  private int size(RexNode expression) {
    if (!(expression instanceof RexCall call)) {
      return expression instanceof RexFieldAccess access ? size(access.getReferenceExpr()) : 1;
    }
    Integer known = sizes.get(call);
    if (known != null) {
      return known;
    }

    intervals |= SqlTypeUtil.isInterval(call.getType());
    note(call.getType());
    if (call instanceof RexSubQuery subquery) {
      visit(subquery.rel);
    }
    if (call instanceof RexOver over) {
      over.getWindow().partitionKeys.forEach(this::size);
      over.getWindow().orderKeys.forEach(key -> size(key.left));
    }
    int size = 1;
    for (RexNode operand : call.getOperands()) {
      size += size(operand);
      Refusals.check("The size of an expression, written out in full,", size, MAX_EXPRESSION_NODES);
    }
    sizes.put(call, size);
    return size;
  }
}
