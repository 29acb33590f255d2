package dev.aragonite.rule;

import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apiguardian.api.API;

/**
 * One pass: children first, left to right, and then only the matching rules on this node until it
 * is stable. A finished subtree is never entered again, so the cost is linear in the size of the
 * tree.
 *
 * @param maxRounds how often the rules may change one node
 */
@API(status = API.Status.STABLE)
public record Sweep(int maxRounds) implements Strategy {
  /** How many last rounds are looked at to name the rules that keep firing. */
  private static final int BLAMED_ROUNDS = 4;

  @Override
  public <T extends TreeNode<T>, C> T run(
      RuleExecutor<T, C> executor, Batch<T, C> batch, T tree, C context) {
    return new Pass<>(executor, batch, maxRounds).apply(tree, context);
  }

  private record Pass<T extends TreeNode<T>, C>(
      RuleExecutor<T, C> executor, Batch<T, C> batch, int maxRounds)
      implements BiFunction<T, C, T> {

    @Override
    public T apply(T start, C context) {
      if (executor.isFinished(start)) {
        return start;
      }
      T node = executor.mapChildren(batch, start, context, this);
      Batch.Matching<T, C> matching = batch.matching(node);
      // The rules before this position have yet to see the node as it is.
      int unoffered = matching.kinds.length;
      List<String> blamed = null;
      for (int round = 0; round < maxRounds; round++) {
        if (round == Math.max(0, maxRounds - BLAMED_ROUNDS)) {
          blamed = new ArrayList<>();
        }
        T before = node;
        int lastChange = -1;
        long held = node.localKinds();
        for (int i = 0; i < unoffered; i++) {
          if (matching.kinds[i] != 0 && (matching.kinds[i] & held) == 0) {
            continue;
          }
          T next = executor.apply(batch, matching.rules.get(i), node, context);
          if (next != node) {
            if (blamed != null) {
              blamed.add(matching.rules.get(i).name());
            }
            node = next;
            lastChange = i;
            held = node.localKinds();
            unoffered = isLike(node, before) ? matching.kinds.length : 0;
          }
        }
        if (lastChange < 0) {
          node = giveUp(node, context);
          if (node == before) {
            return node;
          }
        } else if (unoffered > 0) {

          unoffered = lastChange + 1;
          continue;
        }
        node = executor.mapChildren(batch, node, context, this);
        matching = node.getClass() == before.getClass() ? matching : batch.matching(node);
        unoffered = matching.kinds.length;
      }
      throw RuleExecutor.unsettled(batch, blamed == null ? List.of() : blamed);
    }

    /** Whether the same rules apply to a changed node, and none of its children needs a visit. */
    private boolean isLike(T node, T before) {
      return node.getClass() == before.getClass()
          && Nodes.identical(node.children(), before.children());
    }

    private T giveUp(T node, C context) {
      Rule<T, C> lastResort = batch.lastResort();
      return lastResort == null || executor.isFinished(node)
          ? node
          : executor.apply(batch, lastResort, node, context);
    }
  }
}
