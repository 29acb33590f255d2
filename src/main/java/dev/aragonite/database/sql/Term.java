package dev.aragonite.database.sql;

/** The SQL for a value, bracketed so that it can stand anywhere. */
record Term(String sql, Shape shape, Digits digits) {
  /** Where a term's text may be used in place of its name; an expression has its parts' last. */
  enum Shape {
    /** Reads no column of its own SELECT, so as a key it might be taken for a position. */
    CONSTANT,
    /** A name, or an aggregate in the SELECT that computes it. */
    COLUMN,
    COMPUTED,
    /** Holds a subquery, a window or a random number, so it must stay where it is. */
    FIXED
  }

  Term named(String name) {
    return new Term(name, Shape.COLUMN, digits);
  }
}
