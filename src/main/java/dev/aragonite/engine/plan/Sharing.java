package dev.aragonite.engine.plan;

import dev.aragonite.calcite.rewrite.Plans;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.TransientTable;

/** Decides which inputs with several readers are computed once. */
public final class Sharing {
  private static final int CHEAP_CHAIN = 2;

  private Sharing() {}

  /** The number of nodes if each reader had its own copy of a shared input. */
  public static double treeSize(RelNode plan) {
    IdentityHashMap<RelNode, Double> sizes = new IdentityHashMap<>();
    for (RelNode node : Plans.nodes(plan)) {
      double size = 1;
      for (RelNode input : node.getInputs()) {
        size += sizes.getOrDefault(input, 0d);
      }
      sizes.put(node, size);
    }
    return sizes.getOrDefault(plan, 0d);
  }

  /**
   * Picks the nodes that give the same rows throughout a statement, and cost more than a scan. A
   * reader of its own copy of a scan can push its conditions into it.
   */
  public static Predicate<RelNode> worthComputingOnce(RelNode plan) {
    IdentityHashMap<RelNode, Set<Object>> varying = new IdentityHashMap<>();
    return node -> {
      if (varying.isEmpty()) {
        Plans.nodes(plan).forEach(each -> varying.put(each, varyingInputs(each, varying)));
      }
      return varying.getOrDefault(node, Set.of()).isEmpty() && !isCheap(node, CHEAP_CHAIN);
    };
  }

  /** Whether two runs of a plan may give different rows. */
  public static boolean isRandom(RelNode plan) {
    return Plans.nodes(plan).stream()
        .anyMatch(
            node ->
                node instanceof Sample
                    || !Plans.expressions(node).stream().allMatch(RexUtil::isDeterministic));
  }

  private static boolean isCheap(RelNode node, int depth) {
    if (node instanceof Project || node instanceof Filter) {
      return depth > 0 && isCheap(node.getInput(0), depth - 1) && !isRandom(node);
    }
    return node instanceof TableScan || node instanceof Values;
  }

  /** The correlation variables and working tables that a node reads and does not itself set. */
  private static Set<Object> varyingInputs(
      RelNode node, IdentityHashMap<RelNode, Set<Object>> known) {
    Set<Object> inputs = new HashSet<>();
    node.getInputs().forEach(input -> inputs.addAll(known.getOrDefault(input, Set.of())));
    RelOptUtil.VariableUsedVisitor variables = new RelOptUtil.VariableUsedVisitor(null);
    Plans.expressions(node).forEach(expression -> expression.accept(variables));
    inputs.addAll(variables.variables);
    inputs.removeAll(node.getVariablesSet());
    if (node instanceof TableScan scan && scan.getTable().unwrap(TransientTable.class) != null) {
      inputs.add(scan.getTable().getQualifiedName());
    } else if (node instanceof RepeatUnion union && union.getTransientTable() != null) {
      inputs.remove(union.getTransientTable().getQualifiedName());
    }
    return inputs;
  }
}
