package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;

/** Each rule in turn walks the whole tree, children first. */
public record Once() implements Strategy {
  @Override
  public <T extends TreeNode<T>, C> T run(
      RuleExecutor<T, C> executor, Batch<T, C> batch, T tree, C context) {
    T result = tree;
    for (int i = 0; i < batch.rules().size(); i++) {
      result = executor.applyEverywhere(batch, batch.rules().get(i), result, context);
    }
    return result;
  }
}
