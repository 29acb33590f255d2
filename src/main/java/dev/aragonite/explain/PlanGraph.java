package dev.aragonite.explain;

import dev.aragonite.expression.ExprId;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.View;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.TreePrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.Util;
import org.apiguardian.api.API;

/** Draws a plan: a box for each operator, with arrows the way that rows flow. */
@API(status = API.Status.STABLE)
public final class PlanGraph {
  private static final int MAX_LABEL = 80;

  private final Graph graph = new Graph(false);
  private final TreePrinter printer = new TreePrinter(TreePrinter.Style.PRETTY);
  private final Map<ExprId, Integer> ctes = new HashMap<>();
  private final IdentityHashMap<LogicalPlan, Integer> views = new IdentityHashMap<>();

  private PlanGraph() {}

  public static Graph of(LogicalPlan plan) {
    PlanGraph drawing = new PlanGraph();
    drawing.draw(plan);
    return drawing.graph;
  }

  private int draw(LogicalPlan plan) {
    if (plan instanceof With with) {
      for (int i = 0; i < with.ctes().size(); i++) {
        ctes.put(with.ctes().get(i).id(), draw(with.children().get(i)));
      }
      return draw(with.body());
    }
    List<Integer> inputs = new ArrayList<>(plan.children().stream().map(this::draw).toList());
    if (plan instanceof CteReference reference && ctes.containsKey(reference.cte().id())) {
      inputs.add(ctes.get(reference.cte().id()));
    } else if (plan instanceof View view) {
      Integer drawn = views.get(view.definition());
      inputs.add(drawn != null ? drawn : draw(view.definition()));
      views.put(view.definition(), Util.last(inputs));
    }
    int node = graph.node(label(plan));
    inputs.forEach(input -> graph.edge(input, node, null));
    plan.innerTrees().forEach(subquery -> graph.edge(draw(subquery), node, "subquery"));
    return node;
  }

  private String label(LogicalPlan plan) {
    String text =
        plan instanceof RelationLeaf relation
            ? plan.nodeName() + " " + String.join(".", relation.name())
            : printer.line(plan);
    return text.codePointCount(0, text.length()) <= MAX_LABEL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_LABEL - 3)) + "...";
  }
}
