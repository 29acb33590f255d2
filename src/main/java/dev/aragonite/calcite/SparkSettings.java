package dev.aragonite.calcite;

import dev.aragonite.analysis.Profile;
import dev.aragonite.analysis.SparkHints;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.Litmus;

/** What Spark's profile adds to a host's operators and hint strategies. */
final class SparkSettings {
  /** Spark has these, but Calcite keeps them in other libraries than Spark's. */
  private static final SqlOperatorTable OPERATORS =
      SqlOperatorTables.of(
          SqlLibraryOperators.ARRAY_AGG,
          SqlLibraryOperators.COUNTIF,
          SqlLibraryOperators.NULL_SAFE_EQUAL,
          SqlLibraryOperators.REGEXP_REPLACE_3);

  private static final HintStrategyTable HINTS = hints();

  private SparkSettings() {}

  /** A hint stays where it was written, and one for joins also goes to the joins below. */
  private static HintStrategyTable hints() {
    HintStrategyTable.Builder table = HintStrategyTable.builder().errorHandler(Litmus.IGNORE);
    SparkHints.FOR_JOINS.forEach(
        name ->
            table.hintStrategy(
                name,
                (hint, rel) ->
                    hint.inheritPath.isEmpty() || rel instanceof org.apache.calcite.rel.core.Join));
    SparkHints.FOR_PARTITIONING.forEach(
        name -> table.hintStrategy(name, (hint, rel) -> hint.inheritPath.isEmpty()));
    return table.build();
  }

  static SqlOperatorTable operators(Profile profile, SqlOperatorTable hosts) {
    return profile == Profile.SPARK ? SqlOperatorTables.chain(hosts, OPERATORS) : hosts;
  }

  /** A host that has strategies of its own keeps them. */
  static SqlToRelConverter.Config converter(Profile profile, SqlToRelConverter.Config hosts) {
    return profile == Profile.SPARK && hosts.getHintStrategyTable() == HintStrategyTable.EMPTY
        ? hosts.withHintStrategyTable(HINTS)
        : hosts;
  }
}
