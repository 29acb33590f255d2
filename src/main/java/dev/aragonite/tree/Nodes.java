package dev.aragonite.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Lists of tree nodes that keep their identity when nothing in them changes. */
@SuppressWarnings("ReferenceEquality")
public final class Nodes {
  private Nodes() {}

  /** The function's results, or the very list given if each result is the element itself. */
  public static <N> List<N> map(List<N> nodes, Function<? super N, ? extends N> function) {
    FixedList<N> given = FixedList.copyOf(nodes);
    FixedList<N> mapped = given.map(function);
    return mapped == given ? nodes : mapped;
  }

  public static boolean identical(List<?> left, List<?> right) {
    if (left == right) {
      return true;
    } else if (left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      if (left.get(i) != right.get(i)) {
        return false;
      }
    }
    return true;
  }

  public static <N> List<N> concat(List<? extends N> first, List<? extends N> second) {
    return FixedList.<N>copyOf(first).plus(FixedList.copyOf(second));
  }

  /**
   * This and the next two do what a stream would, which costs too much for each call of a query.
   */
  public static <N> boolean all(List<N> nodes, Predicate<? super N> test) {
    for (int i = 0; i < nodes.size(); i++) {
      if (!test.test(nodes.get(i))) {
        return false;
      }
    }
    return true;
  }

  public static <N> boolean any(List<N> nodes, Predicate<? super N> test) {
    for (int i = 0; i < nodes.size(); i++) {
      if (test.test(nodes.get(i))) {
        return true;
      }
    }
    return false;
  }

  public static <N> List<N> filter(List<N> nodes, Predicate<? super N> test) {
    List<N> kept = new ArrayList<>(nodes.size());
    for (int i = 0; i < nodes.size(); i++) {
      if (test.test(nodes.get(i))) {
        kept.add(nodes.get(i));
      }
    }
    return kept;
  }
}
