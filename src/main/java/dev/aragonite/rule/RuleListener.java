package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;
import org.apiguardian.api.API;

/** Is told of each time that a rule runs. Rules are timed only while someone listens. */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface RuleListener {
  /**
   * Takes note of a run.
   *
   * @param after the same node as {@code before} if the rule changed nothing
   * @param nanos the rule's own time, without that of rules which it had run on inner trees
   */
  void ruleRan(String batch, String rule, TreeNode<?> before, TreeNode<?> after, long nanos);

  /** A listener that tells this one and then the other. */
  default RuleListener andThen(RuleListener other) {
    return (batch, rule, before, after, nanos) -> {
      ruleRan(batch, rule, before, after, nanos);
      other.ruleRan(batch, rule, before, after, nanos);
    };
  }
}
