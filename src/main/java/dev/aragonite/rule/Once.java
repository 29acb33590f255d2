package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;
import org.apiguardian.api.API;

/** Each rule in turn walks the whole tree, children first. */
@API(status = API.Status.STABLE)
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
