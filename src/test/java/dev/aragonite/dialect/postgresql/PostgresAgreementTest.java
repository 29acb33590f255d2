package dev.aragonite.dialect.postgresql;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import com.google.common.base.Throwables;
import com.google.common.io.Resources;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.dialect.parser.Dialects;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.testing.LocalServers;
import dev.aragonite.testing.PostgresServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the profile to a live PostgreSQL, on statements that are one to a line. */
class PostgresAgreementTest {
  private static final String MISSED = "-- missed";

  private static PostgresServer server;
  private static Connection theirs;
  private static AragoniteConnection ours;

  @BeforeAll
  static void start() throws Exception {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    server = PostgresServer.start();
    theirs = server.connect();
    ours =
        DriverManager.getConnection("jdbc:aragonite:profile=postgresql")
            .unwrap(AragoniteConnection.class);
    try (Statement statement = theirs.createStatement()) {
      statement.execute(String.join("\n", lines("schema.sql")));
    }
    for (String table : List.of("person", "orders", "doc")) {
      ours.getRootSchema().add(table, copyOf(table));
    }
    theirs.setAutoCommit(false);
  }

  @AfterAll
  static void stop() throws SQLException {
    if (server != null) {
      ours.close();
      theirs.close();
      server.close();
    }
  }

  private static Table copyOf(String table) throws SQLException {
    String columns =
        "SELECT format('NULL::%s AS %I', format_type(atttypid, atttypmod), attname)"
            + (" FROM pg_attribute WHERE attnum > 0 AND attrelid = '" + table + "'::regclass")
            + " ORDER BY attnum";
    String select =
        answer(theirs, columns, true).stream().skip(1).collect(Collectors.joining(", "));
    RelDataType type = analyze("SELECT " + select).rowType();
    List<@Nullable Object[]> rows = new ArrayList<>();
    try (Statement statement = theirs.createStatement();
        ResultSet result = statement.executeQuery("TABLE " + table)) {
      while (result.next()) {
        @Nullable Object[] row = new Object[type.getFieldCount()];
        for (int i = 0; i < row.length; i++) {
          Object value = result.getObject(i + 1);
          row[i] =
              Forms.stored(
                  value instanceof java.sql.Date date
                      ? date.toLocalDate()
                      : value instanceof Timestamp time ? time.toLocalDateTime() : value,
                  ValueType.of(type.getFieldList().get(i).getType()));
        }
        rows.add(row);
      }
    }
    return new Copy(type, rows);
  }

  private static final class Copy extends AbstractTable implements ScannableTable {
    private final RelDataType type;
    private final List<@Nullable Object[]> rows;

    Copy(RelDataType type, List<@Nullable Object[]> rows) {
      this.type = type;
      this.rows = rows;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
      return type;
    }

    @Override
    public Statistic getStatistic() {
      return Statistics.of(rows.size(), List.of(ImmutableBitSet.of(0)));
    }

    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext root) {
      return Linq4j.asEnumerable(rows);
    }
  }

  private static List<String> lines(String name) throws IOException {
    return Resources.readLines(
            Resources.getResource(PostgresAgreementTest.class, name), StandardCharsets.UTF_8)
        .stream()
        .filter(line -> !line.isBlank() && !line.startsWith("--"))
        .toList();
  }

  private static AnalyzedQuery analyze(String sql) {
    return ours.analyze(ours.parse(sql));
  }

  /** The labels, and then the rows. */
  private static List<String> answer(Connection connection, String sql, boolean ordered)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      StringJoiner labels = new StringJoiner("|");
      int width = result.getMetaData().getColumnCount();
      for (int i = 1; i <= width; i++) {
        labels.add(result.getMetaData().getColumnLabel(i));
      }
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= width; i++) {
          row.add(text(result.getObject(i)));
        }
        rows.add(row.toString());
      }
      return Stream.concat(
              Stream.of(labels.toString()), ordered ? rows.stream() : rows.stream().sorted())
          .toList();
    }
  }

  private static String text(@Nullable Object value) throws SQLException {
    if (value instanceof java.sql.Array array) {
      List<String> elements = new ArrayList<>();
      for (int i = 0; i < java.lang.reflect.Array.getLength(array.getArray()); i++) {
        elements.add(text(java.lang.reflect.Array.get(array.getArray(), i)));
      }
      return elements.toString();
    }
    return value instanceof Number number
        ? new BigDecimal(number.toString())
            .round(new MathContext(14))
            .stripTrailingZeros()
            .toPlainString()
        : String.valueOf(value);
  }

  /** What PostgreSQL says against a statement before it runs, or null. */
  private static @Nullable String refusal(String sql) throws SQLException {
    try (Statement statement = theirs.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute("DEALLOCATE ALL; PREPARE probe AS " + sql);
      return null;
    } catch (SQLException e) {
      return e.getMessage();
    } finally {
      theirs.rollback();
    }
  }

  private interface Trial {
    @Nullable String fault(String sql) throws SQLException;
  }

  private static String faults(String file, Trial trial) throws IOException, SQLException {
    StringBuilder faults = new StringBuilder();
    for (String sql : lines(file)) {
      String fault;
      try {
        fault = trial.fault(sql);
      } catch (SQLException | RuntimeException | AssertionError e) {
        fault = Throwables.getRootCause(e).toString().lines().findFirst().orElse("");
      }
      theirs.rollback();
      faults.append(fault == null ? "" : "\n" + sql + "\n    " + fault);
    }
    return faults.toString();
  }

  private static @Nullable String difference(String sql) throws SQLException {
    boolean ordered = sql.matches("(?i).* order by [^()]*");
    List<String> expected = answer(theirs, sql, ordered);
    List<String> actual = answer(ours, sql, ordered);
    return actual.equals(expected) ? null : actual + " is not\n    " + expected;
  }

  @Test
  void givesTheSameLabelsAndRows() throws Exception {
    String faults = faults("run.sql", PostgresAgreementTest::difference);
    assertThat(faults, faults.isEmpty());
  }

  @Test
  void acceptsWhatItAcceptsAndRunsThatRightlyOrNotAtAll() throws Exception {
    String faults =
        faults(
            "accepted.sql",
            sql -> {
              String refusal = refusal(sql);
              if (refusal != null) {
                return "PostgreSQL: " + refusal;
              }
              analyze(sql);
              try {
                return sql.matches("(?i).*(\\$\\d|\\b(insert|update|delete|merge|into)\\b).*")
                    ? null
                    : difference(sql);
              } catch (SQLException e) {
                if ("0A000".equals(e.getSQLState())) {
                  return null;
                }
                throw e;
              }
            });
    assertThat(faults, faults.isEmpty());
  }

  @Test
  void readsTheScriptsOfItsOwnCatalog() throws Exception {
    String share =
        answer(theirs, "SELECT setting FROM pg_config WHERE name = 'SHAREDIR'", true).get(1);
    for (String script : List.of("information_schema.sql", "system_views.sql")) {
      SqlParser.Config config = SqlParser.config().withParserFactory(Dialects.POSTGRESQL);
      assertThat(
          SqlParser.create(Files.readString(Path.of(share, script)), config).parseStmtList().size(),
          greaterThan(99));
    }
  }

  @Test
  void rejectsWhatItRejectsBeforeRunning() throws Exception {
    String faults =
        faults(
            "rejected.sql",
            sql -> {
              if (refusal(sql) == null) {
                return "PostgreSQL accepts it";
              }
              try {
                analyze(sql);
                return sql.endsWith(MISSED) ? null : "is accepted";
              } catch (AnalysisException e) {
                return e.diagnostics().get(0).errorClass() == ErrorClass.INTERNAL_ERROR
                    ? e.getMessage()
                    : null;
              }
            });
    assertThat(faults, faults.isEmpty());
    List<String> all = lines("rejected.sql");
    assertThat(all.size(), greaterThan(99));
    assertThat(
        all.stream().filter(sql -> sql.endsWith(MISSED)).count() * 20,
        lessThanOrEqualTo((long) all.size()));
  }
}
