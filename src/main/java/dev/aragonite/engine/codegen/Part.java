package dev.aragonite.engine.codegen;

import org.jspecify.annotations.Nullable;

/** A part of a large expression, as generated code implements it. */
public interface Part {
  @Nullable Object apply(@Nullable Object[] values);
}
