package dev.aragonite.jdbc;

/** What the plain and the prepared statement have in common beyond Avatica's base class. */
interface Controlled {
  ExecutionControl control();

  /** The most rows to return, or zero for all. */
  long maxRows();
}
