package dev.aragonite.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.analysis.Phase;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.Shop;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.FixedPoint;
import dev.aragonite.testing.Invariants;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs queries in Spark's profile, and holds their analysis to the executor's promises. */
class SparkQueriesTest {
  private static final String BAG =
      """
      select 1 id, array(1, 2) nums, named_struct('x', 1, 'y', 2) spot, timestamp '2025-05-06 07:08:09' ts
      union all select 2, array(5, null), struct(1, 2), timestamp '2025-05-06 07:59:59'
      union all select 3, slice(array(0), 1, 0), struct(0, null), timestamp '1969-12-31 23:30:00'
      union all select 4, null, null, null
      """;

  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE + "profile=spark");
    Shop.addView(Shop.schemaOf(connection), "bag", BAG);
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvFileSource(
      resources = {"queries.csv", "grammar.csv"},
      delimiterString = " => ",
      quoteCharacter = '"')
  void givesSparksAnswer(String sql, String expected) throws SQLException {
    if (expected.matches("[A-Z_]+")) {
      assertThat(
          assertThrows(SQLException.class, () -> Shop.rows(connection, sql)).getMessage(),
          containsString(expected));
      return;
    }
    assertThat(String.join(";", Shop.rows(connection, sql)), is(expected));

    AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
    SqlNode statement = aragonite.parse(sql);
    LogicalPlan swept = aragonite.converter().analyze(statement).plan();
    QueryConverter fixedPoint =
        aragonite.converter().toBuilder()
            .rules(rules -> rules.withStrategy(Phase.RESOLUTION, new FixedPoint(100)))
            .build();
    assertThat(fixedPoint.analyze(statement).plan().treeString(), is(swept.treeString()));
    assertThat(aragonite.converter().analyze(swept).plan().treeString(), is(swept.treeString()));
    Invariants.assertHold(aragonite.converter(), statement);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      value = {
        "element_at(array(1), 2) => has none at 2",
        "element_at(array(1), 0) => count from 1",
        "sequence(1, 2, -1) => does not lead",
        "sequence(1, 2000000000) => past the limit",
        "transform_keys(map(1, 1, 2, 2), (k, v) -> 0) => one key twice"
      })
  void failsOnAValueThatHasNoAnswer(String call, String message) {
    assertThat(
        assertThrows(SQLException.class, () -> Shop.rows(connection, "select " + call))
            .getMessage(),
        containsString(message));
  }

  @Test
  void onlyASeededStreamRepeatsInEachExecution() throws SQLException {
    try (PreparedStatement seeded = connection.prepareStatement("select rand(7) from bag");
        PreparedStatement unseeded = connection.prepareStatement("select rand() from bag")) {
      assertThat(Shop.rows(seeded.executeQuery()), is(Shop.rows(seeded.executeQuery())));
      assertThat(Shop.rows(unseeded.executeQuery()), is(not(Shop.rows(unseeded.executeQuery()))));
    }
  }

  @Test
  void aLambdaReadsParameters() throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            "select explode(filter(nums, x -> x > ?)) from bag order by 1")) {
      statement.setInt(1, 1);
      assertThat(Shop.rows(statement.executeQuery()), contains("2", "5"));
    }
  }
}
