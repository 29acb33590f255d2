package dev.aragonite.analysis;

import org.apache.calcite.sql.validate.SqlConformance;

/** The switches that rules read. */
public record AnalyzerConfig(
    Profile profile,
    SqlConformance conformance,
    boolean typeCoercionEnabled,
    StarFilter starFilter) {
  public boolean isSpark() {
    return profile == Profile.SPARK;
  }
}
