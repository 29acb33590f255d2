package dev.aragonite.calcite;

import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.sql.validate.SqlValidator;

/** The validator's switches that Calcite takes from a connection's properties. */
public final class ValidatorConfigs {
  private ValidatorConfigs() {}

  public static SqlValidator.Config forConnection(
      SqlValidator.Config base, CalciteConnectionConfig connection) {
    return base.withConformance(connection.conformance())
        .withDefaultNullCollation(connection.defaultNullCollation())
        .withLenientOperatorLookup(connection.lenientOperatorLookup())
        .withIdentifierExpansion(true);
  }
}
