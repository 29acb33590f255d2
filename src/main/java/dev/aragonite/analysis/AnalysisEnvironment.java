package dev.aragonite.analysis;

import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.catalog.SessionCatalog;
import dev.aragonite.expression.Types;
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
    BooleanSupplier cancelled) {}
