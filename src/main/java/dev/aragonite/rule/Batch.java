package dev.aragonite.rule;

import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.TreeNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Rules that run together under one strategy.
 *
 * @param <T> the type of the tree's nodes
 * @param <C> what a rule knows of a node's surroundings
 */
@API(status = API.Status.STABLE)
public final class Batch<T extends TreeNode<T>, C> {
  private final String name;
  private final Strategy strategy;
  private final List<Rule<T, C>> rules;
  private final @Nullable Rule<T, C> lastResort;

  /** The kinds that any of the rules is for; 0 if one is for any node. */
  private final long kinds;

  private final Map<Class<?>, Matching<T, C>> byOperator = new ConcurrentHashMap<>();

  /** The rules for one class of node, beside their kinds, which are read far more often. */
  static final class Matching<T extends TreeNode<T>, C> {
    final List<Rule<T, C>> rules;
    final long[] kinds;

    Matching(List<Rule<T, C>> rules) {
      this.rules = FixedList.copyOf(rules);
      this.kinds = rules.stream().mapToLong(Rule::kinds).toArray();
    }
  }

  public Batch(String name, Strategy strategy, List<? extends Rule<T, C>> rules) {
    this(name, strategy, rules, null);
  }

  /**
   * Makes a batch that resolves a tree from the bottom up.
   *
   * @param lastResort is given an unfinished node on which the other rules have nothing left to do
   */
  public Batch(
      String name,
      Strategy strategy,
      List<? extends Rule<T, C>> rules,
      @Nullable Rule<T, C> lastResort) {
    this.name = name;
    this.strategy = strategy;
    this.rules = FixedList.copyOf(rules);
    this.lastResort = lastResort;
    boolean forAny = lastResort != null || rules.stream().anyMatch(rule -> rule.kinds() == 0);
    this.kinds = forAny ? 0 : rules.stream().mapToLong(Rule::kinds).reduce(0, (a, b) -> a | b);
  }

  public String name() {
    return name;
  }

  public Strategy strategy() {
    return strategy;
  }

  public List<Rule<T, C>> rules() {
    return rules;
  }

  public @Nullable Rule<T, C> lastResort() {
    return lastResort;
  }

  public Batch<T, C> withRules(List<? extends Rule<T, C>> newRules) {
    return new Batch<>(name, strategy, newRules, lastResort);
  }

  public Batch<T, C> withStrategy(Strategy newStrategy) {
    return new Batch<>(name, newStrategy, rules, lastResort);
  }

  /** Whether any rule could be offered a node of the tree. */
  boolean concerns(T tree) {
    return kinds == 0 || tree.containsAny(kinds);
  }

  Matching<T, C> matching(T node) {
    Matching<T, C> found = byOperator.get(node.getClass());
    if (found == null) {
      found =
          new Matching<>(rules.stream().filter(rule -> rule.operator().isInstance(node)).toList());
      byOperator.put(node.getClass(), found);
    }
    return found;
  }
}
