package dev.aragonite.jdbc;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Does the same through both drivers, and wants the same answers. */
public class DropInTest {
  private interface Probe {
    Object apply(Connection connection) throws SQLException;
  }

  private static void assertSameAsCalcite(String properties, Probe probe) throws SQLException {
    try (Connection aragonite = Shop.connect(Shop.ARAGONITE + Shop.STOCK_TYPES + properties);
        Connection calcite = Shop.connect(Shop.CALCITE + properties)) {
      assertThat(probe.apply(aragonite), is(probe.apply(calcite)));
    }
  }

  private static List<Object> describe(ResultSetMetaData columns) throws SQLException {
    List<Object> facts = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      facts.add(
          Arrays.asList(
              columns.getColumnLabel(i),
              columns.getColumnName(i),
              columns.getTableName(i),
              columns.getSchemaName(i),
              columns.getColumnType(i),
              columns.getColumnTypeName(i),
              columns.getColumnClassName(i),
              columns.getPrecision(i),
              columns.getScale(i),
              columns.isNullable(i),
              columns.isSigned(i),
              columns.getColumnDisplaySize(i)));
    }
    return facts;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1",
        "select * from item order by id",
        "select name as n from item order by price desc",
        "select i.name, sum(quantity) from item i left join sale on id = item_id group by i.name order by 1",
        "select * from cheap",
        "values (date '2020-01-02', time '03:04:05', timestamp '2020-01-02 03:04:05', x'0a', true, 1e0)",
        "values (interval '1-2' year to month, interval '3' day, interval '4:05' minute to second)",
        "values (array[1, 2], map['a', 1], row(1, row('b', 2)))",
        "select array[1, 2] from item",
        "explain plan with type for select * from item"
      })
  void givesTheSameColumnsAndRows(String sql) throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          ResultSet results = connection.createStatement().executeQuery(sql);
          return List.of(describe(results.getMetaData()), rows(results));
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select name from item where id = ?",
        "select id from item where price > ? order by id",
        "select id + ? from item where id between ? and 3 order by 1",
        "select id from item where id in (?, ?) order by id",
        "select id from item order by id limit ? offset ?",
        "select cast(? as bigint) from item",
        "select id from cheap where id in (select item_id from sale where quantity > ?)"
      })
  void infersAndBindsParameters(String sql) throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          PreparedStatement statement = connection.prepareStatement(sql);
          ParameterMetaData parameters = statement.getParameterMetaData();
          List<Object> facts = new ArrayList<>(describe(statement.getMetaData()));
          for (int value = 1; value <= 2; value++) {
            for (int i = 1; i <= parameters.getParameterCount(); i++) {
              facts.add(
                  List.of(
                      parameters.getParameterTypeName(i),
                      parameters.getParameterType(i),
                      parameters.getPrecision(i),
                      parameters.getScale(i)));
              statement.setInt(i, value);
            }
            facts.add(rows(statement.executeQuery()));
          }
          return facts;
        });
  }

  @Test
  void runsDmlAloneAndInBatches() throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          Statement statement = connection.createStatement();
          List<Object> facts = new ArrayList<>();
          facts.add(statement.executeUpdate("insert into sale values (3, 7), (3, 8)"));
          facts.add(statement.execute("insert into sale select id, 0 from item"));
          facts.add(statement.getUpdateCount());
          statement.addBatch("insert into sale values (4, 1)");
          statement.addBatch("insert into sale values (5, 1), (6, 1)");
          facts.add(Arrays.toString(statement.executeBatch()));
          PreparedStatement insert =
              connection.prepareStatement("insert into item (id, name) values (?, ?)");
          for (int id = 10; id < 13; id++) {
            insert.setInt(1, id);
            insert.setString(2, id == 11 ? null : "n" + id);
            insert.addBatch();
          }
          facts.add(Arrays.toString(insert.executeBatch()));
          facts.add(insert.executeUpdate());
          return List.of(
              facts,
              rows(connection, "select * from sale"),
              rows(connection, "select * from item"));
        });
  }

  @Test
  void listsTheSameCatalog() throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          DatabaseMetaData catalog = connection.getMetaData();
          return List.of(
              catalog.getDatabaseProductName(),
              catalog.getIdentifierQuoteString(),
              catalog.storesUpperCaseIdentifiers(),
              catalog.getSQLKeywords(),
              rows(catalog.getSchemas()),
              rows(catalog.getCatalogs()),
              rows(catalog.getTableTypes()),
              rows(catalog.getTypeInfo()),
              rows(catalog.getFunctions(null, null, "A%")),
              rows(catalog.getPrimaryKeys(null, "SHOP", "ITEM")),
              new TreeSet<>(rows(catalog.getTables(null, null, null, null))),
              rows(catalog.getTables(null, null, null, new String[] {"VIEW"})),
              new TreeSet<>(rows(catalog.getColumns(null, null, null, null))),
              rows(connection, "select \"tableName\" from \"metadata\".TABLES order by 1"));
        });
  }

  @Test
  void readsAnArrayAsAResultSet() throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          ResultSet results = connection.createStatement().executeQuery("values (array[4, 5])");
          results.next();
          Array array = results.getArray(1);
          return rows(array.getResultSet());
        });
  }

  @Test
  void readsViewsInTheStandardDialectWhateverTheLex() throws SQLException {
    assertSameAsCalcite("lex=JAVA", connection -> rows(connection, "select `NAME` from CHEAP"));
  }

  @Test
  void hasDualWhereTheConformanceDoes() throws SQLException {
    assertSameAsCalcite(
        "conformance=ORACLE_12;fun=oracle",
        connection -> rows(connection, "select nvl(null, 2), d.* from dual d"));
  }

  @Test
  void loadsAModelWithViews() throws SQLException {
    String model =
        """
        model=inline:{version: '1.0', defaultSchema: 'M', schemas: [{name: 'M', tables: [
          {type: 'view', name: 'A', sql: 'select id * 2 as twice from shop.item'},
          {type: 'view', name: 'B', sql: ['select max(twice) as most', 'from a']}]}]}
        """;
    assertSameAsCalcite(model, connection -> rows(connection, "select most from m.b"));
  }

  @Test
  void readsAMaterializedViewByName() throws SQLException {
    String model =
        """
        model=inline:{version: '1.0', schemas: [{name: 'M', materializations: [
          {view: 'V', table: 'STORED', sql: 'select a from (values 1, 2) as t (a)'}]}]}
        """;
    assertSameAsCalcite(
        model,
        connection ->
            List.of(
                rows(connection, "select a + 1 from m.v order by 1"),
                rows(connection.getMetaData().getColumns(null, "M", null, null))));
  }

  @Test
  void expandsAViewThatWasAddedAsATable() throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          RelProtoDataType rowType =
              types -> types.builder().add("TOTAL", SqlTypeName.BIGINT).build();
          Shop.schemaOf(connection)
              .add(
                  "SOLD",
                  new ViewTable(
                      Object.class, rowType, "select quantity from sale", List.of("SHOP"), null));
          return rows(connection, "select * from sold order by total");
        });
  }

  @Test
  void readsTablesOfJavaObjects() throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          connection
              .unwrap(CalciteConnection.class)
              .getRootSchema()
              .add("J", new ReflectiveSchema(new Drawing()));
          List<Object> facts = new ArrayList<>();
          for (String columns : List.of("*", "\"x\"", "\"label\", \"x\" + 1")) {
            ResultSet results =
                connection
                    .createStatement()
                    .executeQuery("select " + columns + " from j.\"points\"");
            facts.add(List.of(describe(results.getMetaData()), rows(results)));
          }
          return facts;
        });
  }

  /** A schema for {@link ReflectiveSchema}. */
  public static final class Drawing {
    public final Point[] points = {new Point()};
  }

  /** A row of {@link Drawing}. */
  public static final class Point {
    public final int x = 3;
    public final String label = "p";
  }

  @Test
  void seesPropertiesChangedAfterConnecting() throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          rows(connection, "select id from item");
          connection.unwrap(CalciteConnection.class).getProperties().setProperty("lex", "MYSQL");
          return rows(connection, "select `id` from item");
        });
  }

  @Test
  void runsAPlanThroughRelRunner() throws SQLException {
    assertSameAsCalcite(
        "",
        connection -> {
          RelBuilder builder =
              RelBuilder.create(
                  Frameworks.newConfigBuilder().defaultSchema(Shop.schemaOf(connection)).build());
          return rows(
              connection
                  .unwrap(RelRunner.class)
                  .prepareStatement(builder.scan("SALE").build())
                  .executeQuery());
        });
  }
}
