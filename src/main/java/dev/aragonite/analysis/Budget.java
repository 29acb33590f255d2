package dev.aragonite.analysis;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;

/** Work that a short statement can multiply, and how much of each kind one statement may have. */
public enum Budget {
  /** A chain of aliases can double at each link. */
  COPIED_ALIASES("The number of times that aliases of aliases are written out", 100_000),
  /** A recursive query inside another is typed anew each time that the outer one is. */
  RETYPED_STEPS("The number of times that recursive queries are typed", 5_000);

  private final String description;
  private final int limit;

  Budget(String description, int limit) {
    this.description = description;
    this.limit = limit;
  }

  void check(int spent, Origin origin) {
    if (spent > limit) {
      throw ErrorClass.LIMIT_EXCEEDED.at(origin, description, limit).toException();
    }
  }
}
