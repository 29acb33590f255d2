package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;

/** How a batch's rules are taken over a tree. */
public sealed interface Strategy permits Once, FixedPoint, Sweep {
  <T extends TreeNode<T>, C> T run(
      RuleExecutor<T, C> executor, Batch<T, C> batch, T tree, C context);
}
