package dev.aragonite.analysis;

import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.catalog.SessionCatalog;
import dev.aragonite.expression.Types;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * What the analyzer needs of its host for one statement.
 *
 * @param cancelled is asked at each operator
 */
public record AnalysisEnvironment(
    SessionCatalog catalog,
    FunctionRegistry functions,
    TypeChecker typeChecker,
    Types types,
    AnalyzerConfig config,
    BooleanSupplier cancelled) {
  /** The environment of a view's definition, whose names are looked up in its own schema. */
  AnalysisEnvironment forViewIn(List<String> schemaPath) {
    TypeChecker checker = typeChecker.forViewIn(schemaPath);
    return new AnalysisEnvironment(
        catalog.forViewIn(schemaPath), checker.functions(), checker, types, config, cancelled);
  }
}
