package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.Phase;
import dev.aragonite.analysis.Profile;
import dev.aragonite.analysis.standard.StandardRules;
import dev.aragonite.calcite.Dialect;
import dev.aragonite.dialect.function.FunctionTable;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Generator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.hint.HintStrategyTable;

/** PostgreSQL's profile. */
public final class PostgresDialect implements Dialect.Provider {
  private static final Set<Feature> FEATURES =
      EnumSet.of(
          Feature.ALIAS_KEEPS_SINGLE_COLUMN_NAME,
          Feature.COLUMNS_BEFORE_FUNCTIONS,
          Feature.COPIES_ARE_ONE_COLUMN,
          Feature.DOTS_FOLLOW_RELATIONS,
          Feature.FEWER_COLUMN_ALIASES,
          Feature.FIELD_OF_NULL_IS_NULL,
          Feature.GROUPING_BY_PRIMARY_KEY,
          Feature.NEGATIVE_ORDINALS_REFUSED,
          Feature.NESTED_GENERATORS,
          Feature.NO_ALIASES_IN_HAVING,
          Feature.ORDER_EXPRESSIONS_READ_THE_INPUT,
          Feature.OWN_MEANINGS,
          Feature.RANKING_IN_ANY_WINDOW,
          Feature.RANGE_OFFSET_TAKES_KEY_TYPE,
          Feature.REPEATED_COLUMN_NAMES,
          Feature.UNIQUE_CTE_NAMES,
          Feature.VALUES_COLUMNS_FROM_COLUMN1,
          Feature.VIEW_CONDITIONS_ONLY_FILTER);

  @Override
  public Profile profile() {
    return Profile.POSTGRESQL;
  }

  @Override
  public Dialect get() {
    FunctionTable table =
        new FunctionTable(
            PostgresDialect.class, forms(), PostgresConversions::new, "signatures.txt");
    return new Dialect(
        Profile.POSTGRESQL,
        FEATURES,
        StandardRules.ALL
            .withRule(Phase.HINTS, new LabelColumns())
            .withRule(Phase.HINTS, new TypeConstantColumns())
            .withRule(Phase.HINTS, new DropSchemaOfBuiltins(table.names()))
            .withRule(Phase.HINTS, new NameAllArguments())
            .withRule(Phase.HINTS, new RejectQuotedKeys())
            .withRule(Phase.HINTS, new PlaceSetReturningCalls(table.names()))
            // A column's default is resolved without the earlier batches.
            .withFirstRule(Phase.RESOLUTION, new DropSchemaOfBuiltins(table.names()))
            .withRule(Phase.RESOLUTION, new ResolveProposedRows())
            .withRule(Phase.RESOLUTION, new ResolveLeftovers())
            .withRule(Phase.RESOLUTION, new ResolveSystemCatalog(table.names()))
            .withRule(Phase.RESOLUTION, new ExpandRecords())
            .withRule(Phase.CLEANUP, new CheckClauses())
            .withRule(Phase.CLEANUP, new MoveWithIntoWrite())
            .withRule(Phase.STATEMENT, new UnifyParameters()),
        table::over,
        null,
        HintStrategyTable.EMPTY,
        Map.of(
            "parserFactory", "dev.aragonite.dialect.parser.Dialects#POSTGRESQL",
            "conformance", "LENIENT",
            "typeSystem", PostgresTypeSystem.class.getName() + "#INSTANCE",
            "defaultNullCollation", "HIGH"),
        Map.of(
            "quoting", "DOUBLE_QUOTE",
            "quotedCasing", "UNCHANGED",
            "unquotedCasing", "TO_LOWER",
            "caseSensitive", "true"));
  }

  private static Map<String, Function<UnresolvedFunction, Expression>> forms() {
    return Map.of(
        "$explode", call -> generator(Generator.Form.EXPLODE, call),
        "$inline", call -> generator(Generator.Form.INLINE, call));
  }

  private static Expression generator(Generator.Form form, UnresolvedFunction call) {
    return new Generator(call.origin(), form, false, call.children(), List.of());
  }
}
