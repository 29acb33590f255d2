package dev.aragonite.constructs;

import static dev.aragonite.testing.Fixtures.analyze;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.analysis.Phase;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.parse.StatementParser;
import dev.aragonite.crosscheck.CrossCheck;
import dev.aragonite.crosscheck.Verdict;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.Shop;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.FixedPoint;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.Invariants;
import dev.aragonite.testing.PlanMatchers;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.tools.Frameworks;

/** Assertions about queries over the {@link Depot}. */
final class DepotQueries {
  static final QueryConverter CONVERTER = converter(Fixtures.VALIDATOR);

  private DepotQueries() {}

  static QueryConverter converter(SqlValidator.Config config, SqlOperator... more) {
    Prepare.CatalogReader catalog =
        Fixtures.catalog(Depot.addTo(Frameworks.createRootSchema(false)));
    SqlOperatorTable libraries =
        SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
            SqlLibrary.STANDARD, SqlLibrary.CALCITE);
    return QueryConverter.builder(
            catalog,
            SqlOperatorTables.chain(libraries, catalog, SqlOperatorTables.of(more)),
            config)
        .parserConfig(Fixtures.PARSER)
        .build();
  }

  /** The resolved plan, which the sweep and a fixed point must agree on. */
  static LogicalPlan analyze(String sql) {
    SqlNode query = new StatementParser(SqlParser.config()).parse(sql);
    LogicalPlan swept = CONVERTER.analyze(query).plan();
    QueryConverter repeating =
        CONVERTER.toBuilder()
            .rules(rules -> rules.withStrategy(Phase.RESOLUTION, new FixedPoint(100)))
            .build();
    assertThat(repeating.analyze(query).plan().treeString(), is(swept.treeString()));
    Invariants.assertHold(CONVERTER, query);
    return swept;
  }

  static String relOf(QueryConverter converter, String sql) {
    return RelOptUtil.toString(converter.convert(Fixtures.parse(sql), Fixtures.cluster()).rel)
        .replace(System.lineSeparator(), "\n");
  }

  /** The same names, types and rows as Calcite's. */
  static void assertRunsLikeCalcite(String sql) throws SQLException {
    analyze(sql);
    // Calcite runs a view with its default types, whatever the connection's are.
    try (Connection connection = Depot.connect(Shop.STOCK_TYPES)) {
      assertVerdict(crossCheck(connection).execute(sql), Verdict.BOTH_ACCEPT);
    }
  }

  /** The same names and types as Calcite's, for what neither engine runs. */
  static void assertValidatesLikeCalcite(String sql) throws SQLException {
    analyze(sql);
    try (Connection connection = Depot.connect("")) {
      assertVerdict(crossCheck(connection).validate(sql), Verdict.BOTH_ACCEPT);
    }
  }

  /** Calcite refuses the query too; our error is between the carets. */
  static void assertRefusedLikeCalcite(String markedSql, ErrorClass error) throws SQLException {
    PlanMatchers.assertFailsAtCarets(CONVERTER, markedSql, error);
    try (Connection connection = Depot.connect("")) {
      assertVerdict(
          crossCheck(connection).execute(markedSql.replace("^", "")), Verdict.BOTH_REFUSE);
    }
  }

  /** The rows in any order; they are separated by semicolons. */
  static void assertRows(String sql, String rows) throws SQLException {
    analyze(sql);
    try (Connection connection = Depot.connect("")) {
      assertThat(Shop.rows(connection, sql), containsInAnyOrder(rows.split("; ", -1)));
    }
  }

  static void assertFailsToRun(String sql, ErrorClass error) throws SQLException {
    try (Connection connection = Depot.connect("")) {
      assertThat(
          assertThrows(SQLException.class, () -> Shop.rows(connection, sql)).getMessage(),
          containsString(error.name()));
    }
  }

  static CrossCheck crossCheck(Connection connection) throws SQLException {
    return CrossCheck.on(connection, Duration.ofMinutes(1));
  }

  static void assertVerdict(dev.aragonite.crosscheck.Comparison comparison, Verdict verdict) {
    assertThat(comparison.toString(), comparison.verdict(), is(verdict));
  }
}
