package dev.aragonite.analysis;

import org.apiguardian.api.API;

/** The dialect of analysis, beyond what a conformance says. */
@API(status = API.Status.STABLE)
public enum Profile {
  /** What Calcite's validator accepts. */
  CALCITE,
  /** Adds generators, higher-order functions, time windows and lateral column aliases. */
  SPARK,
  /** PostgreSQL's syntax, types and functions, and its strictness. */
  POSTGRESQL
}
