package dev.aragonite.engine.formula;

import org.apache.calcite.DataContext;
import org.jspecify.annotations.Nullable;

/** What the class that is generated for a call extends. */
public abstract class Generated {
  protected Formula[] operands = {};

  /** The context of the execution, for generated code. */
  public static DataContext contextOf(Frame frame) {
    return frame.context;
  }

  /** A scalar call. */
  public abstract static class Call extends Generated implements Formula {}

  /** The state of one aggregate call in one group. */
  public abstract static class Accumulator extends Generated {
    /** Another of the same class, with nothing in it. */
    protected abstract Accumulator another();

    protected abstract void reset(Frame frame);

    public abstract void add(Frame frame);

    public abstract @Nullable Object result(Frame frame);

    /** An accumulator for a new group. */
    public final Accumulator start(Frame frame) {
      Accumulator fresh = another();
      fresh.operands = operands;
      fresh.reset(frame);
      return fresh;
    }
  }
}
