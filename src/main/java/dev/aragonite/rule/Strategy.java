package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;
import org.apiguardian.api.API;

/** How a batch's rules are taken over a tree. */
@API(status = API.Status.STABLE)
public sealed interface Strategy permits Once, FixedPoint, Sweep {
  <T extends TreeNode<T>, C> T run(
      RuleExecutor<T, C> executor, Batch<T, C> batch, T tree, C context);
}
