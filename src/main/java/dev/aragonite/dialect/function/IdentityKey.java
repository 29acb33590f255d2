package dev.aragonite.dialect.function;

import org.jspecify.annotations.Nullable;

/** A key of constants and of types, which their factories intern. Hashing those is slow. */
final class IdentityKey {
  private final Object[] parts;

  IdentityKey(Object[] parts) {
    this.parts = parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof IdentityKey key) || key.parts.length != parts.length) {
      return false;
    }
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] != key.parts[i]) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (Object part : parts) {
      hash = hash * 31 + System.identityHashCode(part);
    }
    return hash;
  }
}
