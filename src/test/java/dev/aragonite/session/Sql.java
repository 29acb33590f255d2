package dev.aragonite.session;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.jdbc.AragoniteConnection;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A connection for tests, whose results are text. */
final class Sql implements AutoCloseable {
  final AragoniteConnection connection;

  Sql(String profile) throws SQLException {
    connection =
        DriverManager.getConnection("jdbc:aragonite:profile=" + profile)
            .unwrap(AragoniteConnection.class);
  }

  /** Executes statements, and gives the last one's count. */
  long run(String script) throws SQLException {
    long count = 0;
    try (Statement statement = connection.createStatement()) {
      for (String sql : script.split(";", -1)) {
        count = statement.executeLargeUpdate(sql);
      }
    }
    return count;
  }

  AnalyzedQuery pretend(String script) throws SQLException {
    AnalyzedQuery last = null;
    for (String sql : script.split(";", -1)) {
      last = connection.scripts().pretend(sql);
    }
    return last;
  }

  /** The rows, sorted, as {@code 1,a 2,b}. */
  String rows(String query) throws SQLException {
    return rows(connection, query);
  }

  static String rows(Connection connection, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          Object value = result.getObject(i);
          cells.add(
              value instanceof BigDecimal number
                  ? number.stripTrailingZeros().toPlainString()
                  : String.valueOf(value));
        }
        rows.add(String.join(",", cells));
      }
    }
    return rows.stream().sorted().collect(Collectors.joining(" "));
  }

  /** The name of the error of a statement or a query. */
  String error(String sql) {
    String message =
        assertThrows(
                SQLException.class,
                () -> {
                  if (sql.startsWith("select")) {
                    rows(sql);
                  } else {
                    run(sql);
                  }
                })
            .getMessage();
    return message.replaceFirst("(?s)^\\[(\\w+)].*", "$1");
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
