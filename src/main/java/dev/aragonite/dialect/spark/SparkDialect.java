package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.Phase;
import dev.aragonite.analysis.Profile;
import dev.aragonite.analysis.standard.StandardRules;
import dev.aragonite.calcite.Dialect;
import dev.aragonite.dialect.spark.function.SparkFunctions;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.util.SqlOperatorTables;

/** Spark's profile. */
public final class SparkDialect implements Dialect.Provider {
  private static final Set<Feature> FEATURES =
      EnumSet.of(
          Feature.ALIAS_KEEPS_SINGLE_COLUMN_NAME,
          Feature.ALL_JOIN_FORMS,
          Feature.BUILT_PLANS_SEE_EARLIER_STEPS,
          Feature.COLUMNS_BEFORE_FUNCTIONS,
          Feature.COMMUTED_GROUPING_KEYS,
          Feature.COPIES_ARE_ONE_COLUMN,
          Feature.DATE_RANGE_IN_DAYS,
          Feature.EMPTY_PIVOT_CELL_IS_NULL,
          Feature.FIELD_OF_NULL_IS_NULL,
          Feature.INSERT_FILLS_ALL_COLUMNS,
          Feature.LATERAL_COLUMN_ALIASES,
          Feature.NAMES_FALL_BACK,
          Feature.NATURAL_JOIN_ON_FIRST_OF_A_NAME,
          Feature.NEGATIVE_ORDINALS_REFUSED,
          Feature.QUALIFY_BESIDE_ANY_WINDOW,
          Feature.RANGE_OFFSET_TAKES_KEY_TYPE,
          Feature.ORDER_BY_ALL,
          Feature.OUTER_RELATIONS_NOT_HIDDEN,
          Feature.OWN_MEANINGS,
          Feature.PIVOT_MATCHES_NULL,
          Feature.PIVOT_NAMES_FROM_VALUES,
          Feature.PIVOT_OF_EXPRESSIONS,
          Feature.RANDOM_STREAMS,
          Feature.BRACKETED_WINDOW_NAMES,
          Feature.RANKING_TAKES_ITS_OWN_FRAME,
          Feature.REPEATED_COLUMN_NAMES,
          Feature.ROW_COUNTS_ARE_INT,
          Feature.STAR_IN_ANY_CALL,
          Feature.UNIQUE_CTE_NAMES,
          Feature.USING_KEYS_FIRST_IN_ANY_STAR,
          Feature.VALUES_COLUMNS_FROM_COL1);

  @Override
  public Profile profile() {
    return Profile.SPARK;
  }

  @Override
  public Dialect get() {
    return new Dialect(
        Profile.SPARK,
        FEATURES,
        StandardRules.ALL
            .withFirstRule(Phase.HINTS, new NameSparkColumns())
            .withRule(Phase.HINTS, new NameSessionWindow())
            .withFirstRule(Phase.SIMPLE_SANITY_CHECK, new ResolveRange())
            .withFirstRule(Phase.HINTS, new ResolveSparkHints())
            .withFirstRule(Phase.SIMPLE_SANITY_CHECK, new ResolveTypeNames())
            .withRule(Phase.SUBSTITUTION, new CheckWindowFunctions())
            .withFirstRule(Phase.POST_HOC_RESOLUTION, new CheckHintColumns()),
        SparkFunctions.TABLE::over,
        // Calcite keeps these in other libraries than Spark's.
        SqlOperatorTables.of(SqlLibraryOperators.COUNTIF, SqlLibraryOperators.NULL_SAFE_EQUAL),
        SparkHints.strategies(),
        Map.of(
            "parserFactory", "dev.aragonite.dialect.parser.Dialects#SPARK",
            "conformance", "LENIENT",
            "fun", "standard,spark",
            "typeSystem", "dev.aragonite.jdbc.SparkTypeSystem#INSTANCE",
            "defaultNullCollation", "LOW"),
        Map.of(
            "quoting", "BACK_TICK",
            "quotedCasing", "UNCHANGED",
            "unquotedCasing", "UNCHANGED",
            "caseSensitive", "false"));
  }
}
