package dev.aragonite.expression;

import org.jspecify.annotations.Nullable;

/** What the typing of a call leaves on it: the means to compute it. It is no part of equality. */
public interface Implementation {
  /** The value of a resolved call on a row. */
  @Nullable Object evaluate(Expression call, InputRow row);
}
