package dev.aragonite.plan;

import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.tree.NodeKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds what a plan needs from the queries around it. */
public final class OuterReferences {
  private OuterReferences() {}

  /** The outer references that no lateral operator within the plan satisfies, each once. */
  public static List<OuterReference> freeIn(LogicalPlan plan) {
    if (!plan.contains(NodeKind.OUTER_REFERENCE)) {
      return List.of();
    }
    Map<ExprId, OuterReference> found = new LinkedHashMap<>();
    collect(plan, found);
    return List.copyOf(found.values());
  }

  /** Nested subqueries are not entered: what they need from outside is among their children. */
  private static void collect(LogicalPlan plan, Map<ExprId, OuterReference> found) {
    if (!plan.contains(NodeKind.OUTER_REFERENCE)) {
      return;
    }
    for (Expression expression : plan.expressions()) {
      expression.foreach(
          NodeKind.OUTER_REFERENCE.bit(),
          node -> {
            if (node instanceof OuterReference reference) {
              found.putIfAbsent(reference.exprId(), reference);
            }
          });
    }
    if (plan.isLateral()) {
      List<LogicalPlan> children = plan.children();
      for (int i = 0; i < children.size(); i++) {
        for (OuterReference reference : freeIn(children.get(i))) {
          if (children.stream()
              .limit(i)
              .allMatch(left -> left.positionOf(reference.exprId()) < 0)) {
            found.putIfAbsent(reference.exprId(), reference);
          }
        }
      }
    } else {
      plan.children().forEach(child -> collect(child, found));
    }
  }
}
