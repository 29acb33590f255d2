package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import org.apiguardian.api.API;

/** Each rule in turn walks the whole tree, round after round, until a round changes nothing. */
@API(status = API.Status.STABLE)
public record FixedPoint(int maxRounds) implements Strategy {
  @Override
  public <T extends TreeNode<T>, C> T run(
      RuleExecutor<T, C> executor, Batch<T, C> batch, T tree, C context) {
    T current = tree;
    List<String> fired = new ArrayList<>();
    for (int round = 0; round < maxRounds; round++) {
      fired.clear();
      for (Rule<T, C> rule : batch.rules()) {
        T next = executor.applyEverywhere(batch, rule, current, context);
        if (next != current) {
          fired.add(rule.name());
          current = next;
        }
      }
      if (fired.isEmpty()) {
        T next = giveUpOnLowest(executor, batch, current, context);
        if (next == current) {
          return current;
        }
        current = next;
      }
    }
    throw RuleExecutor.unsettled(batch, fired);
  }

  /** The nodes above get another round, as they may have been waiting for these. */
  private static <T extends TreeNode<T>, C> T giveUpOnLowest(
      RuleExecutor<T, C> executor, Batch<T, C> batch, T node, C context) {
    Rule<T, C> lastResort = batch.lastResort();
    if (lastResort == null || executor.isFinished(node)) {
      return node;
    }
    T result =
        executor.mapChildren(
            batch,
            node,
            context,
            (child, childContext) -> giveUpOnLowest(executor, batch, child, childContext));
    return result != node ? result : executor.apply(batch, lastResort, node, context);
  }
}
