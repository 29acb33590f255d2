package dev.aragonite.database.sql;

/** A plan holds something that the database is not known to compute as we do; names that thing. */
public final class Unsendable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unsendable(String what) {
    super(what, null, false, false);
  }
}
