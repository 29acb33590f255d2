package dev.aragonite.lineage;

import org.apiguardian.api.API;

/** How a table column bears on a result. The names are OpenLineage's transformation subtypes. */
@API(status = API.Status.STABLE)
public enum Use {
  IDENTITY,
  TRANSFORMATION,
  AGGREGATION,
  FILTER,
  JOIN,
  GROUP_BY,
  SORT,
  WINDOW,
  CONDITIONAL;

  /** Whether the result's value is computed from the column, not only chosen or arranged by it. */
  public boolean isDirect() {
    return compareTo(AGGREGATION) <= 0;
  }

  /** This use, of a value that is in turn used in the given way. */
  Use then(Use next) {
    if (!isDirect()) {
      return this;
    }
    return compareTo(next) >= 0 ? this : next;
  }
}
