package dev.aragonite.session;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.io.Resources;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.dialect.parser.Dialects;
import dev.aragonite.jdbc.Scripts;
import dev.aragonite.testing.LocalServers;
import dev.aragonite.testing.PostgresServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A schema file, and what pg_dump makes of it, give the columns and rows that PostgreSQL has. */
class DumpTest {
  private static final List<String> QUERIES =
      List.of(
          "table writer",
          "select id, author_id, title, length, state::text, price, weight, rating, sheets from book",
          "select title from book where added = '2020-02-03 04:05:06' and state <> 'lost'",
          "select tags[2], tags[3], counts[1], id from extras",
          "select no from loan",
          "table \"Back Office\".person",
          "select name, desk, badge from \"Back Office\".clerk",
          "table stock",
          "table living",
          "table steps",
          "table best");

  private static final Map<String, String> ROWS = new HashMap<>();
  private static final Map<String, String> FILES = new HashMap<>();
  private static String columns = "";

  @BeforeAll
  static void askPostgres() throws IOException, SQLException {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    FILES.put(
        "source",
        Resources.toString(
            Resources.getResource(DumpTest.class, "library.sql"), StandardCharsets.UTF_8));
    try (PostgresServer server = PostgresServer.start();
        Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      for (ScriptStatement each :
          new Script("", FILES.get("source")).statements(Dialects.POSTGRESQL)) {
        statement.execute(each.sql());
      }
      for (String query : QUERIES) {
        ROWS.put(query, Sql.rows(connection, query));
      }
      columns =
          Sql.rows(
              connection,
              """
              select relname, row_number() over (partition by relname order by attnum), attname
              from pg_attribute join pg_class c on c.oid = attrelid
              where attnum > 0 and relkind in ('r', 'p', 'v', 'm') and c.oid > 16383""");
      FILES.put("dump", server.dump());
      FILES.put(
          "inserts",
          server.dump("--column-inserts", "--clean", "--if-exists", "--quote-all-identifiers"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"source", "dump", "inserts"})
  void loadsWithoutAMistake(String file) throws SQLException {
    try (Sql sql = new Sql("postgresql")) {
      Scripts scripts = sql.connection.scripts();
      List<String> faults = new ArrayList<>();
      for (ScriptStatement each :
          new Script(file, FILES.get(file)).statements(Dialects.POSTGRESQL)) {
        try {
          scripts.load(each.sql(), each.place(), true);
        } catch (AnalysisException e) {
          faults.add(each.sql() + ": " + e.getMessage() + "\n");
        }
      }
      scripts.endSchemaFile(true);
      for (String query : QUERIES) {
        try {
          assertThat(query, sql.rows(query), is(ROWS.get(query)));
        } catch (SQLException | AssertionError e) {
          faults.add(query + ": " + e.getMessage() + "\n");
        }
      }
      assertThat(faults, is(List.of()));
      assertThat(columnsOf(sql), is(columns));
    }
  }

  private static String columnsOf(Sql sql) throws SQLException {
    List<String> found = new ArrayList<>();
    try (ResultSet rows = sql.connection.getMetaData().getColumns(null, "%", "%", "%")) {
      while (rows.next()) {
        if (!rows.getString("TABLE_SCHEM").equals("metadata")) {
          found.add(
              rows.getString("TABLE_NAME")
                  + ","
                  + rows.getInt("ORDINAL_POSITION")
                  + ","
                  + rows.getString("COLUMN_NAME"));
        }
      }
    }
    return found.stream().sorted().collect(Collectors.joining(" "));
  }
}
