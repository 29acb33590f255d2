package dev.aragonite.session;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.parse.StatementParser;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.jspecify.annotations.Nullable;

/**
 * What the driver lends to a statement.
 *
 * @param defaultSchema the connection's
 * @param runner gives all the rows of a query, in the runtime's form
 */
public record Host(
    CalciteConnectionConfig config,
    List<String> defaultSchema,
    StatementParser parser,
    Function<CalciteCatalogReader, QueryConverter> converters,
    Function<AnalyzedQuery, List<@Nullable Object[]>> runner) {}
