package dev.aragonite.crosscheck;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrossCheckTest {
  private Connection connection;
  private CrossCheck check;

  @BeforeEach
  void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE);
    check = CrossCheck.on(connection, Duration.ofSeconds(30));
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private static boolean isStock() {
    return Thread.currentThread().getName().equals("aragonite-cross-check");
  }

  /** Adds a table TWO_FACED(A, B) whose row type each side asks of a different source. */
  private static void addTwoFaced(
      Connection target, Supplier<SqlTypeName> ours, Supplier<SqlTypeName> stock)
      throws SQLException {
    RelProtoDataType rowType =
        types ->
            types
                .builder()
                .add("A", SqlTypeName.INTEGER)
                .add("B", (isStock() ? stock : ours).get())
                .build();
    Shop.schemaOf(target).add("TWO_FACED", new Shop.ListTable(rowType));
  }

  @Test
  void givesStockCalciteTheTypesOfViewsToo() throws SQLException {
    SchemaPlus shop = Shop.schemaOf(connection);
    Shop.addView(
        shop,
        "MEANS",
        "select avg(quantity) as mean, sum(quantity) as total from sale where quantity < 99");
    Shop.addView(shop, "DOUBLED", "select mean * 2 as twice, total from means");
    assertThat(
        check.execute("select * from means, doubled"),
        is(new Comparison(Verdict.BOTH_ACCEPT, List.of())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from cheap;",
        "select name, avg(cast(price as double) / 3), array[id], map['k', id], row(id, 'x') from item group by name, id",
        "explain plan for select id from item"
      })
  void agreesOnWhatBothGetRight(String sql) throws SQLException {
    assertThat(check.execute(sql), is(new Comparison(Verdict.BOTH_ACCEPT, List.of())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"select missing from item", "select from", "select 1 / (id - id) from item"})
  void givesBothReasonsWhenBothRefuse(String sql) throws SQLException {
    Comparison result = check.execute(sql);
    assertThat(result.verdict(), is(Verdict.BOTH_REFUSE));
    assertThat(result.details(), contains(startsWith("Aragonite: "), startsWith("Calcite: ")));
  }

  @Test
  void givesCalciteTheSamePropertiesAndLeavesTheCatalogAlone() throws SQLException {
    try (Connection oracle = Shop.connect(Shop.ARAGONITE + "conformance=ORACLE_12;fun=oracle")) {
      Comparison result =
          CrossCheck.on(oracle, Duration.ofSeconds(30))
              .execute("select nvl(name, 'x') from item, dual");
      assertThat(result.verdict(), is(Verdict.BOTH_ACCEPT));
      assertThat(Shop.schemaOf(oracle).getParentSchema().getFunctions("DUAL"), hasSize(1));
    }
  }

  @Test
  void neverExecutesDml() throws SQLException {
    assertThat(check.execute("insert into sale values (1, 1)").verdict(), is(Verdict.BOTH_ACCEPT));
    assertThat(rows(connection, "select count(*) from sale"), contains("3"));
  }

  @Test
  void saysWhichColumnDiffersAndHow() throws SQLException {
    addTwoFaced(connection, () -> SqlTypeName.INTEGER, () -> SqlTypeName.BIGINT);
    assertThat(
        check.validate("select * from two_faced").toString(),
        is(
            "the row types differ: column 2 is B INTEGER NOT NULL in Aragonite, B BIGINT NOT NULL in Calcite"));
  }

  @Test
  void saysWhichSideAloneAccepts() throws SQLException {
    addTwoFaced(connection, () -> SqlTypeName.INTEGER, () -> SqlTypeName.BOOLEAN);
    assertThat(
        check.validate("select a from two_faced where b").verdict(),
        is(Verdict.ONLY_CALCITE_ACCEPTS));
    assertThat(
        check.validate("select sum(b) from two_faced").verdict(),
        is(Verdict.ONLY_ARAGONITE_ACCEPTS));
  }

  @Test
  void survivesACrashOfCalcite() throws SQLException {
    addTwoFaced(
        connection,
        () -> SqlTypeName.INTEGER,
        () -> {
          throw new StackOverflowError();
        });
    assertThat(
        check.validate("select * from two_faced").toString(),
        is("only Aragonite accepts: Calcite: crashed with java.lang.StackOverflowError"));
  }

  @Test
  void survivesAHangOfCalcite() throws SQLException {
    CountDownLatch testOver = new CountDownLatch(1);
    addTwoFaced(
        connection,
        () -> SqlTypeName.INTEGER,
        () -> {
          Uninterruptibles.awaitUninterruptibly(testOver);
          return SqlTypeName.INTEGER;
        });
    try {
      Comparison result =
          CrossCheck.on(connection, Duration.ofMillis(50)).validate("select * from two_faced");
      assertThat(result.toString(), is("undecided: Calcite: no answer in 50 ms"));
      assertThat(check.execute("select id from item").verdict(), is(Verdict.BOTH_ACCEPT));
    } finally {
      testOver.countDown();
    }
  }

  private Comparison compareRows(String ours, String theirs) throws SQLException {
    return Outcome.compare(
        Rows.read(connection.createStatement().executeQuery(ours)),
        Rows.read(connection.createStatement().executeQuery(theirs)),
        Rows::compare);
  }

  @Test
  void comparesRowsAsBagsAndSamplesTheDifference() throws SQLException {
    assertThat(
        compareRows("values (1, 'a'), (1, 'a'), (2, 'b')", "values (2, 'b'), (1, 'a'), (3, null)")
            .details(),
        contains(
            "row count: 3 in Aragonite, 3 in Calcite",
            "only in Aragonite: [1, a]",
            "only in Calcite: [3, null]"));
  }

  @Test
  void toleratesOnlyFloatingPointRounding() throws SQLException {
    assertThat(
        compareRows("values (0.3e0), (2e0)", "values (2.0000000000001e0), (0.30000000000000004e0)")
            .verdict(),
        is(Verdict.BOTH_ACCEPT));
    assertThat(
        compareRows("values (0.3e0)", "values (0.3001e0)").verdict(), is(Verdict.ROWS_DIFFER));
    assertThat(
        compareRows("values (10000000000001)", "values (10000000000002)").verdict(),
        is(Verdict.ROWS_DIFFER));
  }

  @Test
  void thePropertyWarnsOrFails() throws SQLException {
    String sql = "select b from two_faced";
    try (Connection warning = Shop.connect(Shop.ARAGONITE + "crossCheck=warn");
        Connection failing = Shop.connect(Shop.ARAGONITE + "crossCheck=fail")) {
      for (Connection each : List.of(connection, warning, failing)) {
        addTwoFaced(each, () -> SqlTypeName.INTEGER, () -> SqlTypeName.BOOLEAN);
      }
      assertThat(connection.prepareStatement(sql).getWarnings() == null, is(true));
      assertThat(warning.prepareStatement(sql).getWarnings().getSQLState(), is("01X01"));
      Statement statement = warning.createStatement();
      statement.executeQuery(sql);
      assertThat(statement.getWarnings().getMessage(), containsString("the row types differ"));
      statement.executeQuery("select id from item");
      assertThat(statement.getWarnings() == null, is(true));
      SQLException refused =
          assertThrows(SQLException.class, () -> rows(warning, sql + " where b"));
      assertThat(refused.getNextException().getMessage(), containsString("only Calcite accepts"));

      assertThat(
          assertThrows(SQLException.class, () -> rows(failing, sql)).getSQLState(), is("XX0C1"));
      assertThat(rows(failing, "select count(*) from item"), contains("3"));
    }
  }
}
