package dev.aragonite.expression;

import org.jspecify.annotations.Nullable;

/** An expression as a map key that is equal to those that compute the same thing. */
public record SemanticKey(Expression expression) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SemanticKey key && expression.semanticEquals(key.expression);
  }

  @Override
  public int hashCode() {
    return expression.semanticHash();
  }
}
