package dev.aragonite.cli.input;

/** The ways of quoting that a dialect has beside {@code '...'}, {@code "..."} and back-ticks. */
public enum Quoting {
  STANDARD,
  /** Names in {@code [brackets]}, as in SQL Server. */
  BRACKETS,
  /** A backslash escapes the next character in any quotes, as in BigQuery. */
  BACKSLASH
}
