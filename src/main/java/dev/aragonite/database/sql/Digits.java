package dev.aragonite.database.sql;

/** How far the digits of a value in a database may differ from what its type here says. */
public enum Digits {
  TYPED,
  /** It comes of a division, and so may have more places, as one that is computed here may. */
  QUOTIENT,
  /** It is a decimal whose digits only the database knows. */
  UNCONSTRAINED;

  Digits or(Digits other) {
    return compareTo(other) < 0 ? other : this;
  }
}
