package dev.aragonite.crosscheck;

import org.apiguardian.api.API;

/** How Aragonite and stock Calcite compare on one statement. */
@API(status = API.Status.STABLE)
public enum Verdict {
  BOTH_ACCEPT("both accept", false),
  BOTH_REFUSE("both refuse", false),
  ONLY_ARAGONITE_ACCEPTS("only Aragonite accepts", true),
  ONLY_CALCITE_ACCEPTS("only Calcite accepts", true),
  ROW_TYPES_DIFFER("the row types differ", true),
  ROWS_DIFFER("the rows differ", true),

  /** One side ran out of time, the result is too large to hold, or the statement is DDL. */
  UNDECIDED("undecided", false);

  private final String description;
  private final boolean disagreement;

  Verdict(String description, boolean disagreement) {
    this.description = description;
    this.disagreement = disagreement;
  }

  public String description() {
    return description;
  }

  public boolean isDisagreement() {
    return disagreement;
  }
}
