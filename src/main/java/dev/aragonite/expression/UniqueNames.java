package dev.aragonite.expression;

import java.util.HashMap;
import java.util.Map;

/** Hands out names that differ, by numbering a repeated one: ID, ID0, ID1. */
public final class UniqueNames {
  /** Each name taken, with the next number to try after it. */
  private final Map<String, Integer> taken = new HashMap<>();

  /** The name itself if it is free, and otherwise the first free one with a number. */
  public String take(String name) {
    String candidate = name;
    while (taken.putIfAbsent(candidate, 0) != null) {
      candidate = name + (taken.merge(name, 1, Integer::sum) - 1);
    }
    return candidate;
  }

  /** Marks a name as taken, whether or not it already is. */
  public void reserve(String name) {
    taken.putIfAbsent(name, 0);
  }
}
