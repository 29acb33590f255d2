package dev.aragonite.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tree. A transformation returns the same instance for whatever it leaves alone, so
 * identity tells whether anything changed. Equality is structural and ignores the origin.
 *
 * @param <T> the type of every node in the tree
 */
@API(status = API.Status.STABLE)
public abstract class TreeNode<T extends TreeNode<T>> implements Cloneable {
  /** The depth from which a walk takes the tree for a long chain, and spares the stack. */
  public static final int CHAIN_DEPTH = 50;

  private Origin origin;
  private final FixedList<T> children;
  private int hash;

  protected TreeNode(Origin origin, List<T> children) {
    this(origin, FixedList.<T>copyOf(children));
  }

  protected TreeNode(Origin origin, FixedList<T> children) {
    this.origin = origin;
    this.children = children;
  }

  public final Origin origin() {
    return origin;
  }

  /** Whether the plan builder or other code made this node, and no SQL stands behind it. */
  public final boolean isBuilt() {
    return sqlSource() == null;
  }

  /**
   * Stands, by its identity, for the one piece of SQL that this node and all copies and rewrites of
   * it come from; null if the node was built.
   */
  @SuppressWarnings("ReferenceEquality")
  public final @Nullable Object sqlSource() {
    return origin == Origin.NONE ? null : origin;
  }

  public final List<T> children() {
    return children;
  }

  /** The {@link NodeKind} bits of this node and everything below it. */
  public abstract long kinds();

  /** The bits of this node without its children's, where the tree tells them apart. */
  public long localKinds() {
    return kinds();
  }

  /** The bits of the {@link #innerTrees}. */
  public long innerKinds() {
    return kinds();
  }

  /** False if there are surely no {@link #innerTrees}. */
  public boolean hasInnerTrees() {
    return true;
  }

  /** Everything but the children and the origin that tells this node from another of its class. */
  protected abstract List<?> arguments();

  /** A node like this one over other children, as many as it has now. */
  protected abstract T rebuild(List<T> newChildren);

  /** Writes this node in one line. */
  public abstract void print(TreePrinter out);

  @SuppressWarnings("unchecked")
  protected final T self() {
    return (T) this;
  }

  public String nodeName() {
    return getClass().getSimpleName();
  }

  public final boolean contains(NodeKind kind) {
    return (kinds() & kind.ownBit()) != 0;
  }

  public final boolean containsAny(long kindMask) {
    return (kinds() & kindMask) != 0;
  }

  @SuppressWarnings("ReferenceEquality")
  public final T withOrigin(Origin newOrigin) {
    if (newOrigin == origin) {
      return self();
    }
    try {
      @SuppressWarnings("unchecked")
      TreeNode<T> copy = (TreeNode<T>) clone();
      copy.origin = newOrigin;
      return copy.self();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** The replacement for this node, which takes this node's origin if it has none. */
  public final T replacedBy(T replacement) {
    return replacement.isBuilt() ? replacement.withOrigin(origin) : replacement;
  }

  @SuppressWarnings("ReferenceEquality")
  public final boolean fastEquals(TreeNode<?> other) {
    return this == other || equals(other);
  }

  public final T withNewChildren(List<T> newChildren) {
    if (newChildren.size() != children.size()) {
      throw new IllegalArgumentException(
          nodeName() + " has " + children.size() + " children, not " + newChildren.size());
    }
    return Nodes.identical(children, newChildren) ? self() : rebuild(newChildren);
  }

  public final T mapChildren(UnaryOperator<T> function) {
    List<T> mapped = children.map(function);
    return mapped == children ? self() : rebuild(mapped);
  }

  public final T transform(UnaryOperator<T> rule) {
    return transformDown(rule);
  }

  /** Applies the rule to this node, and then to the children of the result. */
  public final T transformDown(UnaryOperator<T> rule) {
    return replacedBy(rule.apply(self())).transformChildrenDown(rule);
  }

  /** As {@link #transformDown(UnaryOperator)}, in the subtrees that hold one of the kinds. */
  public final T transformDown(long kindMask, UnaryOperator<T> rule) {
    return containsAny(kindMask)
        ? replacedBy(rule.apply(self())).mapChildren(child -> child.transformDown(kindMask, rule))
        : self();
  }

  /** Applies the rule to the children, and then to this node over the results. */
  public final T transformUp(UnaryOperator<T> rule) {
    T node = transformChildrenUp(rule);
    return node.replacedBy(rule.apply(node));
  }

  /** As {@link #transformUp(UnaryOperator)}, in the subtrees that hold one of the kinds. */
  public final T transformUp(long kindMask, UnaryOperator<T> rule) {
    return transformUp(kindMask, rule, 0);
  }

  private T transformUp(long kindMask, UnaryOperator<T> rule, int depth) {
    if (!containsAny(kindMask)) {
      return self();
    } else if (children.isEmpty()) {
      return replacedBy(rule.apply(self()));
    } else if (depth == CHAIN_DEPTH) {
      return transformChainUp(kindMask, rule);
    }
    FixedList<T> mapped = transformEachUp(children, kindMask, rule, depth + 1);
    T node = mapped == children ? self() : rebuild(mapped);
    return node.replacedBy(rule.apply(node));
  }

  /** Most of analysis runs through this loop, so it makes no lambda for {@code FixedList.map}. */
  @API(status = API.Status.INTERNAL)
  protected static <N extends TreeNode<N>> FixedList<N> transformEachUp(
      FixedList<N> nodes, long kindMask, UnaryOperator<N> rule, int depth) {
    FixedList<N> results = nodes;
    for (int i = 0; i < nodes.size(); i++) {
      TreeNode<N> node = nodes.get(i);
      results = results.replace(nodes, i, node.transformUp(kindMask, rule, depth));
    }
    return results;
  }

  /** {@code a + b + c} nests in its first child as deep as it is long, so this loops over those. */
  private T transformChainUp(long kindMask, UnaryOperator<T> rule) {
    Deque<T> links = new ArrayDeque<>();
    T node = self();
    for (;
        node.containsAny(kindMask) && !node.children().isEmpty();
        node = node.children().get(0)) {
      links.push(node);
    }
    node = node.transformUp(kindMask, rule);
    for (T link : links) {
      List<T> mapped = new ArrayList<>(List.of(node));
      link.children()
          .listIterator(1)
          .forEachRemaining(next -> mapped.add(next.transformUp(kindMask, rule)));
      node = link.withNewChildren(mapped);
      node = node.replacedBy(rule.apply(node));
    }
    return node;
  }

  public final T transformChildrenDown(UnaryOperator<T> rule) {
    return mapChildren(child -> child.transformDown(rule));
  }

  public final T transformChildrenUp(UnaryOperator<T> rule) {
    return mapChildren(child -> child.transformUp(rule));
  }

  /** The first node, parents before children, that passes the test. */
  public final Optional<T> find(Predicate<? super T> test) {
    return collectFirst(node -> test.test(node) ? Optional.of(node) : Optional.empty());
  }

  public final <R> Optional<R> collectFirst(Function<? super T, Optional<R>> function) {
    Optional<R> found = function.apply(self());
    for (int i = 0; found.isEmpty() && i < children.size(); i++) {
      found = children.get(i).collectFirst(function);
    }
    return found;
  }

  /** Visits every node, parents before children. */
  public final void foreach(Consumer<? super T> action) {
    action.accept(self());
    for (int i = 0; i < children.size(); i++) {
      children.get(i).foreach(action);
    }
  }

  /** As {@link #foreach(Consumer)}, in the subtrees that hold one of the kinds. */
  public final void foreach(long kindMask, Consumer<? super T> action) {
    if (containsAny(kindMask)) {
      action.accept(self());
      for (int i = 0; i < children.size(); i++) {
        children.get(i).foreach(kindMask, action);
      }
    }
  }

  /** Visits every node, children before parents. */
  public final void foreachUp(Consumer<? super T> action) {
    for (int i = 0; i < children.size(); i++) {
      children.get(i).foreachUp(action);
    }
    action.accept(self());
  }

  public final <R> List<R> map(Function<? super T, ? extends R> function) {
    List<R> results = new ArrayList<>();
    foreach(node -> results.add(function.apply(node)));
    return results;
  }

  public final <R> List<R> flatMap(
      Function<? super T, ? extends Collection<? extends R>> function) {
    List<R> results = new ArrayList<>();
    foreach(node -> results.addAll(function.apply(node)));
    return results;
  }

  /** The results that the function has, parents before children. */
  public final <R> List<R> collect(Function<? super T, Optional<R>> function) {
    return flatMap(node -> function.apply(node).stream().toList());
  }

  /** The nodes of a class, parents before children. */
  public final <R> List<R> collect(Class<R> type) {
    return flatMap(node -> type.isInstance(node) ? List.of(type.cast(node)) : List.of());
  }

  /** Trees that this node holds apart from its children, such as the plans of its subqueries. */
  public List<? extends TreeNode<?>> innerTrees() {
    return List.of();
  }

  /** The tree, a node to a line, with ids numbered from 1 in the order that they are defined. */
  public final String treeString() {
    return new TreePrinter(TreePrinter.Style.PLAN).tree(this);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof TreeNode<?> node
            && getClass() == node.getClass()
            && hashCode() == node.hashCode()
            && arguments().equals(node.arguments())
            && children.equals(node.children));
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      hash = (getClass().hashCode() * 31 + arguments().hashCode()) * 31 + children.hashCode();
    }
    return hash;
  }
}
