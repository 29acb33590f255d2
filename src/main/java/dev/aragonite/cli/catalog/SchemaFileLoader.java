package dev.aragonite.cli.catalog;

import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Quoting;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.ScriptStatement;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.h2.api.ErrorCode;
import org.h2.jdbc.JdbcException;

/** Runs a schema file in a private in-memory H2, as a user who can only define and fill tables. */
final class SchemaFileLoader {
  private static final String SETTINGS =
      ";MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;DEFAULT_NULL_ORDERING=HIGH";

  /** Words that H2 reserves and that people use as column names. */
  private static final String SESSION_SETTINGS =
      ";TIME ZONE=UTC;NON_KEYWORDS=KEY,VALUE,USER,YEAR,MONTH,DAY,HOUR,MINUTE,SECOND,ROW,TOP";

  private static final String MARK = "[*]";
  private static final String ESCAPED_NEWLINE = "\\000a";

  private SchemaFileLoader() {}

  /** The database lives until the returned connection is closed. */
  static Connection load(List<Path> files) throws SQLException {
    Connection database = createDatabase();
    try (Statement statement = database.createStatement()) {
      for (Path file : files) {
        for (ScriptStatement definition : Script.read(file).statements(Quoting.DOLLARS)) {
          execute(statement, definition);
        }
      }
      database.commit();
      return database;
    } catch (MisuseException e) {
      database.close();
      throw e;
    }
  }

  private static Connection createDatabase() throws SQLException {
    String url = "jdbc:h2:mem:" + UUID.randomUUID() + SETTINGS;
    try (Connection administrator =
            DriverManager.getConnection(url, "administrator", UUID.randomUUID().toString());
        Statement statement = administrator.createStatement()) {
      for (Map.Entry<String, String> type : H2Spelling.TYPE_NAMES.entrySet()) {
        statement.execute("CREATE DOMAIN " + type.getKey() + " AS " + type.getValue());
      }
      statement.execute("CREATE USER loader PASSWORD ''");
      statement.execute("GRANT ALTER ANY SCHEMA TO loader");
      return DriverManager.getConnection(url + SESSION_SETTINGS, "loader", "");
    }
  }

  private static void execute(Statement statement, ScriptStatement definition) {
    if (H2Spelling.isIrrelevant(definition.sql())) {
      return;
    }
    try {
      statement.execute(H2Spelling.respell(definition.sql()));
    } catch (SQLException e) {
      throw new MisuseException(describe(e, definition));
    }
  }

  private static String describe(SQLException failure, ScriptStatement definition) {
    String message =
        failure instanceof JdbcException h2
            ? h2.getOriginalMessage()
            : String.valueOf(failure.getMessage());
    int linesBefore = 0;
    if (failure.getErrorCode() == ErrorCode.ADMIN_RIGHTS_REQUIRED) {
      message =
          "a schema file may define tables and views and insert rows, but not run code, touch files or change settings";
    } else if (failure.getErrorCode() == ErrorCode.UNKNOWN_DATA_TYPE_1) {
      Matcher use =
          Pattern.compile(
                  "(?i)\\w\\W+("
                      + Pattern.quote(StringUtils.substringBetween(message, "\""))
                      + ")\\b")
              .matcher(definition.sql());
      linesBefore =
          use.find()
              ? StringUtils.countMatches(definition.sql().substring(0, use.start(1)), '\n')
              : 0;
    } else if (message.contains(MARK)) {
      // H2 repeats the whole statement, with a mark where it stopped reading.
      linesBefore =
          StringUtils.countMatches(StringUtils.substringBefore(message, MARK), ESCAPED_NEWLINE);
      String rest =
          StringUtils.substringAfter(message, MARK).split("\\\\000a|\"; expected|\"$", -1)[0];
      message =
          "syntax error at "
              + (rest.isBlank()
                  ? "the end of the statement"
                  : "'" + StringUtils.abbreviate(rest, 40) + "'");
    }
    return definition.script().name() + ":" + (definition.line() + linesBefore) + ": " + message;
  }
}
