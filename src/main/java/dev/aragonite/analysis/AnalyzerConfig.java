package dev.aragonite.analysis;

import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidator;

/** The switches that rules read. */
public record AnalyzerConfig(
    Profile profile, SqlValidator.Config validator, StarFilter starFilter) {
  public SqlConformance conformance() {
    return validator.conformance();
  }

  public boolean typeCoercionEnabled() {
    return validator.typeCoercionEnabled();
  }

  public boolean isSpark() {
    return profile == Profile.SPARK;
  }
}
