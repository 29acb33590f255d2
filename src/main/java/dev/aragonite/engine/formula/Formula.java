package dev.aragonite.engine.formula;

import org.jspecify.annotations.Nullable;

/** An expression that is ready to run. It has no state of one execution: the frame has that. */
@FunctionalInterface
public interface Formula {
  @Nullable Object of(Frame frame);

  /** Whether a condition is true, and so neither false nor unknown. */
  default boolean holds(Frame frame) {
    return of(frame) instanceof Boolean verdict && verdict;
  }
}
