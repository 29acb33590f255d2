package dev.aragonite.jdbc;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.junit.jupiter.api.Test;

/** Stock Calcite never validates or converts a query or a view that comes through the driver. */
class NativeAnalysisTest {
  private static final List<String> STATEMENTS =
      List.of(
          "select * from spy",
          "select a, count(*) from spy where b in (select id from item) group by a order by 2",
          "select * from over_spy v where exists (select 1 from spy s where s.a = v.a)",
          "explain plan for select * from shop.over_spy",
          "insert into spy select a, a from over_spy",
          "select * from \"metadata\".COLUMNS");

  /** Notes, whenever its columns are asked for, the frames of Calcite's front end on the stack. */
  private static final class SpyTable extends Shop.ListTable {
    private final Set<String> stockFrames = new TreeSet<>();
    private int calls;

    SpyTable() {
      super(
          types ->
              types.builder().add("A", SqlTypeName.INTEGER).add("B", SqlTypeName.INTEGER).build(),
          new Object[] {1, 2});
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      calls++;
      StackWalker.getInstance()
          .forEach(
              frame -> {
                if (frame.getClassName().equals(SqlValidatorImpl.class.getName())
                    || frame.getClassName().equals(SqlToRelConverter.class.getName())) {
                  stockFrames.add(frame.getMethodName());
                }
              });
      return super.getRowType(types);
    }
  }

  private static SpyTable spyOn(String url) throws SQLException {
    SpyTable spy = new SpyTable();
    try (Connection connection = Shop.connect(url);
        Statement statement = connection.createStatement()) {
      Shop.schemaOf(connection).add("SPY", spy);
      Shop.addView(Shop.schemaOf(connection), "OVER_SPY", "select a from spy");
      for (String sql : STATEMENTS) {
        int before = spy.calls;
        if (statement.execute(sql)) {
          rows(statement.getResultSet());
        }
        assertThat(sql, spy.calls, greaterThan(before));
      }
      rows(connection.getMetaData().getTables(null, null, null, null));
      assertThat(
          rows(connection.getMetaData().getColumns(null, "SHOP", "OVER_SPY", "A")), hasSize(1));
    }
    return spy;
  }

  @Test
  void aTableNeverSeesCalcitesValidatorOrConverter() throws SQLException {
    assertThat(spyOn(Shop.ARAGONITE).stockFrames, empty());
  }

  @Test
  void theSpyDoesSeeThemUnderCalcitesDriver() throws SQLException {
    assertThat(spyOn(Shop.CALCITE).stockFrames, hasItem("validate"));
  }

  @Test
  void aBrokenViewSpoilsOnlyTheQueriesThatUseIt() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      Shop.addView(Shop.schemaOf(connection), "BROKEN", "select missing from item");
      DatabaseMetaData catalog = connection.getMetaData();
      assertThat(rows(catalog.getTables(null, "SHOP", null, null)), hasSize(4));
      assertThat(rows(catalog.getColumns(null, "SHOP", null, null)), hasSize(7));
      assertThat(rows(catalog.getColumns(null, "SHOP", "SALE", null)), hasSize(2));
      SQLException error =
          assertThrows(SQLException.class, () -> rows(connection, "select * from broken"));
      assertThat(error.getMessage(), containsString("view SHOP.BROKEN"));
    }
  }

  @Test
  void aViewMayUseTheConnectionsFunctionsAndBeReplaced() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE + "fun=oracle")) {
      Shop.addView(
          Shop.schemaOf(connection), "NAMES", "select nvl(name, '?') from item where id = 3");
      assertThat(rows(connection, "select * from shop.names"), contains("?"));
      Shop.addView(Shop.schemaOf(connection), "NAMES", "select name from cheap;");
      assertThat(rows(connection, "select * from shop.names"), contains("nail"));
    }
  }
}
