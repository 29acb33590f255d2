package example;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs a query with nothing but Aragonite declared, and fails unless all is as promised. */
public final class Consumer {
  /** CONTAINS_SUBSTR needs a newer commons-lang3 than Calcite's own dependencies bring. */
  private static final String QUERY =
      """
      SELECT mineral, count(*)
      FROM (VALUES ('aragonite'), ('calcite'), ('aragonite'), ('quartz')) AS finds (mineral)
      WHERE contains_substr(mineral, 'ITE')
      GROUP BY mineral
      ORDER BY mineral
      """;

  private static final List<String> COMMAND_LINE_ONLY =
      List.of(
          "picocli/CommandLine",
          "io/trino/tpch/TpchTable",
          "org/h2/Driver",
          "org/postgresql/Driver",
          "org/slf4j/impl/StaticLoggerBinder");

  private Consumer() {}

  public static void main(String[] arguments) throws SQLException {
    List<String> found = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:aragonite:fun=bigquery");
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(QUERY)) {
      while (rows.next()) {
        found.add(rows.getString(1).strip() + " " + rows.getInt(2));
      }
    }
    System.out.println(found);
    if (!found.equals(List.of("aragonite 2", "calcite 1"))) {
      throw new AssertionError("Wrong rows: " + found);
    }
    for (String name : COMMAND_LINE_ONLY) {
      if (ClassLoader.getSystemResource(name + ".class") != null) {
        throw new AssertionError(name + " came with the library");
      }
    }
  }
}
