package dev.aragonite.rule;

import dev.aragonite.tree.TreeNode;
import org.apiguardian.api.API;

/**
 * A rewrite of one node. The strategy does the walking.
 *
 * @param <T> the type of the tree's nodes
 * @param <C> what a rule knows of the node's surroundings
 */
@API(status = API.Status.STABLE)
public interface Rule<T extends TreeNode<T>, C> {
  /** The class of the nodes that this rule can change. */
  Class<? extends T> operator();

  /** The {@code NodeKind} bits, one of which a node must hold itself to be offered; 0 for any. */
  long kinds();

  /** The node's replacement, or the very same node if there is nothing to do. */
  T rewrite(T node, C context);

  /** Whether a walk of the whole tree also offers the nodes above those that hold the kinds. */
  default boolean reachesAncestors() {
    return false;
  }

  default String name() {
    return getClass().getSimpleName();
  }
}
