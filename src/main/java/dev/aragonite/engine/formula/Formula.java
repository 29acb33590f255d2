package dev.aragonite.engine.formula;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An expression that is ready to run. It has no state of one execution: the frame has that. */
@FunctionalInterface
public interface Formula {
  @Nullable Object of(Frame frame);

  /** Whether a condition is true, and so neither false nor unknown. */
  default boolean holds(Frame frame) {
    return of(frame) instanceof Boolean verdict && verdict;
  }

  /** A column of the left row, which has several. */
  record Column(int position) implements Formula {
    @Override
    public @Nullable Object of(Frame frame) {
      return ((@Nullable Object[]) requireNonNull(frame.left))[position];
    }
  }

  /** A literal. */
  record Constant(@Nullable Object value) implements Formula {
    @Override
    public @Nullable Object of(Frame frame) {
      return value;
    }
  }

  /** Computed when it is first needed, and then not again for that row, or, if constant, at all. */
  record Remembered(Formula formula, int place, boolean constant) implements Formula {
    @Override
    public @Nullable Object of(Frame frame) {
      long stamp = constant ? -1 : frame.rowNumber;
      if (frame.stamps[place] != stamp) {
        frame.remembered[place] = formula.of(frame);
        frame.stamps[place] = stamp;
      }
      return frame.remembered[place];
    }
  }
}
