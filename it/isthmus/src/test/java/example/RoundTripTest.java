package example;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.testing.TpchQueries;
import io.substrait.isthmus.SqlToSubstrait;
import io.substrait.isthmus.SubstraitToSql;
import io.substrait.isthmus.sql.SubstraitCreateStatementParser;
import io.substrait.plan.Plan;
import io.substrait.plan.PlanProtoConverter;
import io.substrait.plan.ProtoPlanConverter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.zip.GZIPInputStream;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.sql.dialect.CalciteSqlDialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.function.Executable;

/** Each query that goes to Substrait and back from stock Calcite does so from Aragonite. */
class RoundTripTest {
  private interface Trip {
    void take(String sql, Plan plan) throws Exception;
  }

  @Test
  void tpchComesBackWithItsRows() throws Exception {
    Map<String, String> queries = new LinkedHashMap<>();
    TpchQueries.numbers().forEach(number -> queries.put("q" + number, TpchQueries.sql(number)));
    try (Connection sample =
        DriverManager.getConnection(
            "jdbc:aragonite:model=../../model/sample.json;caseSensitive=false;conformance=LENIENT")) {
      List<String> tables = new ArrayList<>();
      for (String table :
          "region nation supplier customer part partsupp orders lineitem".split(" ")) {
        StringJoiner columns = new StringJoiner(", ", "create table " + table + " (", ")");
        sample
            .unwrap(AragoniteConnection.class)
            .analyze(sample.unwrap(AragoniteConnection.class).parse("select * from " + table))
            .rowType()
            .getFieldList()
            .forEach(field -> columns.add(field.getName() + " " + field.getType() + " not null"));
        tables.add(columns.toString());
      }
      compare("to Substrait", tables, queries, (sql, plan) -> {});
      compare(
          "back with the same rows",
          tables,
          queries,
          (sql, plan) -> assertThat(rows(sample, sqlOf(plan)), is(rows(sample, sql))));
    }
  }

  /** The property names a gzipped file of queries, beside which is the file of their tables. */
  @Test
  @EnabledIfSystemProperty(named = "suite", matches = ".+")
  void aSuiteComesBack() throws Exception {
    Path file = Path.of(System.getProperty("suite"));
    JsonNode suite = read(file);
    Map<String, String> queries = new LinkedHashMap<>();
    suite
        .get("cases")
        .forEach(each -> queries.put(each.get("id").asText(), each.get("sql").asText()));
    List<String> tables = new ArrayList<>();
    for (JsonNode table : read(file.resolveSibling(suite.get("tables").asText()))) {
      StringJoiner columns =
          new StringJoiner(", ", "create table " + table.get("name").asText() + " (", ")");
      table
          .get("columns")
          .forEach(each -> columns.add(each.get(0).asText() + " " + each.get(1).asText()));
      tables.add(columns.toString());
    }
    compare("to Substrait", tables, queries, (sql, plan) -> {});
    compare("back to SQL", tables, queries, (sql, plan) -> sqlOf(plan));
  }

  private static void compare(
      String what, List<String> tables, Map<String, String> queries, Trip trip) throws Exception {
    Prepare.CatalogReader catalog =
        SubstraitCreateStatementParser.processCreateStatementsToCatalog(tables);
    SubstraitFrontEnd aragonite = new SubstraitFrontEnd(catalog);
    List<String> lost = new ArrayList<>();
    int stock = 0;
    int ours = 0;
    for (Map.Entry<String, String> query : queries.entrySet()) {
      String sql = query.getValue();
      Throwable theirs = failure(() -> trip.take(sql, new SqlToSubstrait().convert(sql, catalog)));
      Throwable mine =
          failure(() -> trip.take(sql, Plan.builder().addRoots(aragonite.convert(sql)).build()));
      stock += theirs == null ? 1 : 0;
      ours += mine == null ? 1 : 0;
      if (theirs == null && mine != null) {
        lost.add(query.getKey() + ": " + mine + "\n");
      }
    }
    System.out.printf(
        "%s, of %d: %d from stock, %d from Aragonite%n", what, queries.size(), stock, ours);
    assertThat(stock, is(greaterThan(0)));
    assertThat(what, lost, is(empty()));
  }

  private static Throwable failure(Executable step) {
    try {
      step.execute();
      return null;
    } catch (Throwable failure) {
      return failure;
    }
  }

  private static String sqlOf(Plan plan) {
    Plan read = new ProtoPlanConverter().from(new PlanProtoConverter().toProto(plan));
    return new SubstraitToSql().convert(read, CalciteSqlDialect.DEFAULT).get(0);
  }

  /** Numbers are compared to seven digits, since Substrait has its own decimal types. */
  private static List<String> rows(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      while (results.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          Object value = results.getObject(column);
          row.add(
              value instanceof Number number
                  ? "%.6e".formatted(number.doubleValue())
                  : String.valueOf(value));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  private static JsonNode read(Path file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new ObjectMapper().readTree(in);
    }
  }
}
