package dev.aragonite.rule;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreeNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Runs named batches of rules in order. A subclass says how its kind of tree is entered. An
 * executor that has a listener serves one thread at a time.
 *
 * @param <T> the type of the tree's nodes
 * @param <C> what a rule knows of a node's surroundings
 */
@API(status = API.Status.STABLE)
public abstract class RuleExecutor<T extends TreeNode<T>, C> {
  private final List<Batch<T, C>> batches;
  private final @Nullable RuleListener listener;
  private long meteredNanos;

  protected RuleExecutor(List<Batch<T, C>> batches, @Nullable RuleListener listener) {
    this.batches = FixedList.copyOf(batches);
    this.listener = listener;
  }

  public final List<Batch<T, C>> batches() {
    return batches;
  }

  public final T execute(T tree, C context) {
    T result = tree;
    for (int i = 0; i < batches.size(); i++) {
      result = execute(batches.get(i), result, context);
    }
    return result;
  }

  public final T execute(Batch<T, C> batch, T tree, C context) {
    return batch.concerns(tree) ? batch.strategy().run(this, batch, tree, context) : tree;
  }

  /** Whether a {@link Sweep} can pass over the subtree. */
  protected abstract boolean isFinished(T node);

  /**
   * The context of a node's next child, or null if the batch cannot enter it.
   *
   * @param children the node's children, with those before this one as the batch has left them
   */
  protected @Nullable C contextOfChild(
      Batch<T, C> batch, T node, List<T> children, int child, C context) {
    return context;
  }

  /** Applies the function to the trees that a node holds apart from its children. */
  protected T mapInnerTrees(Batch<T, C> batch, T node, UnaryOperator<T> function) {
    return node;
  }

  /** Whether the rule may be offered the node now. */
  protected boolean isReady(Batch<T, C> batch, Rule<T, C> rule, T node) {
    return true;
  }

  final T mapChildren(Batch<T, C> batch, T node, C context, BiFunction<T, C, T> function) {
    List<T> children = node.children();
    List<T> results = children;
    T[] changed = null;
    for (int i = 0; i < children.size(); i++) {
      T child = children.get(i);
      C childContext = contextOfChild(batch, node, results, i, context);
      T result = childContext == null ? child : function.apply(child, childContext);
      if (result != child) {
        if (changed == null) {
          changed = copyOf(children);
          results = FixedList.wrap(changed);
        }
        changed[i] = result;
      }
    }
    return changed == null ? node : node.withNewChildren(results);
  }

  @SuppressWarnings("unchecked")
  private T[] copyOf(List<T> nodes) {
    T[] copy = (T[]) new TreeNode<?>[nodes.size()];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = nodes.get(i);
    }
    return copy;
  }

  /** One rule's walk of the whole tree, children first. */
  final T applyEverywhere(Batch<T, C> batch, Rule<T, C> rule, T tree, C context) {
    long kinds = rule.kinds();
    return kinds != 0 && !tree.containsAny(kinds)
        ? tree
        : new Walk(batch, rule, kinds).apply(tree, context);
  }

  private final class Walk implements BiFunction<T, C, T> {
    private final Batch<T, C> batch;
    private final Rule<T, C> rule;
    private final Class<?> operator;
    private final long kinds;

    Walk(Batch<T, C> batch, Rule<T, C> rule, long kinds) {
      this.batch = batch;
      this.rule = rule;
      this.operator = rule.operator();
      this.kinds = kinds;
    }

    @Override
    public T apply(T tree, C context) {
      if (kinds != 0 && !tree.containsAny(kinds)) {
        return tree;
      }
      T node = mapChildren(batch, tree, context, this);
      if (kinds == 0 ? node.hasInnerTrees() : (kinds & node.innerKinds()) != 0) {
        node = mapInnerTrees(batch, node, inner -> apply(inner, context));
      }
      boolean matches =
          operator.isInstance(node)
              && (kinds == 0 || (kinds & node.localKinds()) != 0 || rule.reachesAncestors());
      return matches ? RuleExecutor.this.apply(batch, rule, node, context) : node;
    }
  }

  final T apply(Batch<T, C> batch, Rule<T, C> rule, T node, C context) {
    if (!isReady(batch, rule, node)) {
      return node;
    } else if (listener == null) {
      return node.replacedBy(rule.rewrite(node, context));
    }
    long start = System.nanoTime() - meteredNanos;
    T result = node.replacedBy(rule.rewrite(node, context));
    long end = System.nanoTime();
    long ownNanos = end - meteredNanos - start;
    listener.ruleRan(batch.name(), rule.name(), node, result, ownNanos);
    meteredNanos += ownNanos + System.nanoTime() - end;
    return result;
  }

  static AnalysisException unsettled(Batch<?, ?> batch, List<String> firing) {
    return ErrorClass.RULES_DO_NOT_SETTLE
        .at(Origin.NONE, batch.name(), String.join(", ", new LinkedHashSet<>(firing)))
        .toException();
  }
}
