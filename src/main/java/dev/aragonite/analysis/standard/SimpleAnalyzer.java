package dev.aragonite.analysis.standard;

import dev.aragonite.analysis.AnalysisEnvironment;
import dev.aragonite.analysis.Analyzer;
import dev.aragonite.catalog.ExternalCatalog;
import dev.aragonite.catalog.SessionCatalog;
import dev.aragonite.catalog.TemporaryViews;

/** An analyzer with an empty catalog, for plans that name no tables. */
public final class SimpleAnalyzer extends Analyzer {
  /** Takes the functions, types and switches of the environment, but not its catalog. */
  public SimpleAnalyzer(AnalysisEnvironment host) {
    super(
        new AnalysisEnvironment(
            new SessionCatalog(
                ExternalCatalog.EMPTY, new TemporaryViews(), host.catalog().resolver()),
            host.functions(),
            host.typeChecker(),
            host.types(),
            host.config(),
            host.cancelled()),
        StandardRules.ALL,
        null);
  }
}
