package dev.aragonite.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Lists of tree nodes that keep their identity when nothing in them changes. */
@SuppressWarnings("ReferenceEquality")
public final class Nodes {
  private Nodes() {}

  /** The function's results, or the very list given if each result is the element itself. */
  public static <N> List<N> map(List<N> nodes, Function<? super N, ? extends N> function) {
    int size = nodes.size();
    if (size == 1) {
      N only = function.apply(nodes.get(0));
      return only == nodes.get(0) ? nodes : List.of(only);
    } else if (size == 2) {
      N first = function.apply(nodes.get(0));
      N second = function.apply(nodes.get(1));
      return first == nodes.get(0) && second == nodes.get(1) ? nodes : List.of(first, second);
    }
    List<N> mapped = null;
    for (int i = 0; i < size; i++) {
      N result = function.apply(nodes.get(i));
      if (result != nodes.get(i)) {
        if (mapped == null) {
          mapped = new ArrayList<>(nodes);
        }
        mapped.set(i, result);
      }
    }
    return mapped == null ? nodes : mapped;
  }

  public static boolean identical(List<?> left, List<?> right) {
    if (left.size() != right.size()) {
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
    List<N> all = new ArrayList<>(first.size() + second.size());
    all.addAll(first);
    all.addAll(second);
    return all;
  }
}
