package dev.aragonite.analysis;

import java.util.Set;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apiguardian.api.API;

/** The switches that rules read. */
@API(status = API.Status.STABLE)
public record AnalyzerConfig(
    Set<Feature> features,
    SqlValidator.Config validator,
    boolean nonStrictGroupBy,
    StarFilter starFilter,
    SystemColumns systemColumns) {
  public SqlConformance conformance() {
    return validator.conformance();
  }

  public boolean typeCoercionEnabled() {
    return validator.typeCoercionEnabled();
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }
}
