package dev.aragonite.rule;

import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One pass: children first, left to right, and then only the matching rules on this node until it
 * is stable. A finished subtree is never entered again, so the cost is linear in the size of the
 * tree.
 *
 * @param maxRounds how often the rules may change one node
 */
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
      T node = start;
      List<String> blamed = null;
      for (int round = 0; round < maxRounds; round++) {
        if (round == Math.max(0, maxRounds - BLAMED_ROUNDS)) {
          blamed = new ArrayList<>();
        }
        node = executor.mapChildren(batch, node, context, this);
        T next = applyRules(node, context, blamed);
        Rule<T, C> lastResort = batch.lastResort();
        if (next == node && lastResort != null && !executor.isFinished(node)) {
          next = executor.apply(batch, lastResort, node, context);
        }
        if (next == node) {
          return node;
        }
        node = next;
      }
      throw RuleExecutor.unsettled(batch, blamed == null ? List.of() : blamed);
    }

    /** Stops early when a rule makes another kind of node, or children that need a visit. */
    private T applyRules(T start, C context, @Nullable List<String> blamed) {
      Batch.Matching<T, C> matching = batch.matching(start);
      T node = start;
      long held = node.localKinds();
      for (int i = 0; i < matching.kinds.length; i++) {
        long kinds = matching.kinds[i];
        if (kinds != 0 && (kinds & held) == 0) {
          continue;
        }
        Rule<T, C> rule = matching.rules.get(i);
        T next = executor.apply(batch, rule, node, context);
        if (next != node) {
          if (blamed != null) {
            blamed.add(rule.name());
          }
          if (next.getClass() != node.getClass()
              || !Nodes.identical(next.children(), node.children())) {
            return next;
          }
          node = next;
          held = node.localKinds();
        }
      }
      return node;
    }
  }
}
