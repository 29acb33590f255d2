package dev.aragonite.analysis;

import org.apiguardian.api.API;

/** The analyzer's batches, in the order that they run. */
@API(status = API.Status.STABLE)
public enum Phase {
  HINTS("Hints"),
  SIMPLE_SANITY_CHECK("Simple Sanity Check"),
  SUBSTITUTION("Substitution"),
  RESOLUTION("Resolution"),
  POST_HOC_RESOLUTION("Post-Hoc Resolution"),
  VIEW("View"),
  NONDETERMINISTIC("Nondeterministic"),
  UDF("UDF"),
  UPDATE_NULLABILITY("UpdateNullability"),
  SUBQUERY("Subquery"),
  CLEANUP("Cleanup"),
  /** Its rules are offered only the top of a statement that has passed the final check. */
  STATEMENT("Statement"),
  /** Writes a plan without errors in the terms that RelNodes have. */
  LOWERING("Lowering");

  private final String batchName;

  Phase(String batchName) {
    this.batchName = batchName;
  }

  public String batchName() {
    return batchName;
  }
}
