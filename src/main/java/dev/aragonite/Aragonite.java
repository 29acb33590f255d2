package dev.aragonite;

import dev.aragonite.calcite.AnalyzingPlanner;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.Rewrites;
import dev.aragonite.calcite.compat.CalciteVersion;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Planner;
import org.apiguardian.api.API;

/** The ways into Aragonite for an engine built on Calcite. JDBC users need only a URL. */
@API(status = API.Status.STABLE)
public final class Aragonite {
  private Aragonite() {}

  /**
   * Returns a long-lived, thread-safe converter, which does the work of {@code
   * SqlValidator.validate} and {@code SqlToRelConverter.convertQuery}.
   */
  public static QueryConverter converter(
      Prepare.CatalogReader catalog, SqlOperatorTable operators, SqlValidator.Config config) {
    return converterBuilder(catalog, operators, config).build();
  }

  /** Starts a converter that needs more: convertlets, a view expander, a profile or extensions. */
  public static QueryConverter.Builder converterBuilder(
      Prepare.CatalogReader catalog, SqlOperatorTable operators, SqlValidator.Config config) {
    CalciteVersion.requireSupported();
    return QueryConverter.builder(catalog, operators, config);
  }

  /** Returns a planner to use in place of {@code Frameworks.getPlanner(config)}. */
  public static Planner planner(FrameworkConfig config) {
    CalciteVersion.requireSupported();
    return new AnalyzingPlanner(config);
  }

  /** Returns the program to run between conversion and the engine's optimizer. */
  public static Rewrites rewrites() {
    return Rewrites.standard();
  }
}
