package dev.aragonite.explain;

import com.google.common.collect.Sets;
import dev.aragonite.rule.RuleListener;
import dev.aragonite.tree.TreeNode;
import dev.aragonite.tree.TreePrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apiguardian.api.API;

/** Records each rule that changes a plan, with the change as a diff. For one statement. */
@API(status = API.Status.STABLE)
public final class RuleTrace implements RuleListener {
  /** One change: lines start with {@code -}, {@code +} or, for their context, a space. */
  public record Step(String batch, String rule, List<String> diff) {
    @Override
    public String toString() {
      return rule + " (" + batch + ")\n" + String.join("\n", diff) + "\n";
    }
  }

  /** One printer for all steps, so that a column has the same number in each. */
  private final TreePrinter printer = new TreePrinter(TreePrinter.Style.PLAN);

  private final List<Step> steps = new ArrayList<>();

  @Override
  public void ruleRan(
      String batch, String rule, TreeNode<?> before, TreeNode<?> after, long nanos) {
    if (before == after) {
      return;
    }
    Set<TreeNode<?>> kept = nodesOf(before, Sets.newIdentityHashSet());
    kept.retainAll(nodesOf(after, Sets.newIdentityHashSet()));
    List<String> old = printer.tree(before, kept::contains).lines().toList();
    List<String> changed = printer.tree(after, kept::contains).lines().toList();
    if (!old.equals(changed)) {
      steps.add(new Step(batch, rule, diff(old, changed)));
    }
  }

  private static Set<TreeNode<?>> nodesOf(TreeNode<?> tree, Set<TreeNode<?>> nodes) {
    if (nodes.add(tree)) {
      tree.children().forEach(child -> nodesOf(child, nodes));
      tree.innerTrees().forEach(inner -> nodesOf(inner, nodes));
    }
    return nodes;
  }

  private static List<String> diff(List<String> before, List<String> after) {
    int shortest = Math.min(before.size(), after.size());
    int head = 0;
    while (head < shortest && before.get(head).equals(after.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < shortest
        && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
      tail++;
    }
    List<String> lines = new ArrayList<>();
    before.subList(0, head).forEach(line -> lines.add("  " + line));
    before.subList(head, before.size() - tail).forEach(line -> lines.add("- " + line));
    after.subList(head, after.size() - tail).forEach(line -> lines.add("+ " + line));
    after.subList(after.size() - tail, after.size()).forEach(line -> lines.add("  " + line));
    return lines;
  }

  public List<Step> steps() {
    return List.copyOf(steps);
  }

  @Override
  public String toString() {
    return steps.stream().map(Step::toString).collect(Collectors.joining("\n"));
  }
}
