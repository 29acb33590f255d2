package dev.aragonite.it.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.hamcrest.Matchers.stringContainsInOrder;

import dev.aragonite.cli.Run;
import dev.aragonite.cli.sample.SampleSchemaFactory;
import dev.aragonite.it.Shell;
import dev.aragonite.testing.LocalServers;
import dev.aragonite.testing.PostgresServer;
import dev.aragonite.testing.TpchQueries;
import io.trino.jdbc.TrinoDriver;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.tools.Frameworks;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;

/** The example models against real servers: each query's rows, and that the server did the work. */
class ServersIT {
  @TempDir private static Path directory;
  private static PostgresServer postgres;
  private static TrinoServer trino;

  @AfterAll
  static void stopServers() {
    System.clearProperty("org.postgresql.pgpassfile");
    if (postgres != null) {
      postgres.close();
    }
    if (trino != null) {
      trino.close();
    }
  }

  @ParameterizedTest(name = "q{0}")
  @MethodSource("dev.aragonite.testing.TpchQueries#numbers")
  void postgresRunsTheWholeQuery(int number) throws Exception {
    try (Connection server = postgres().connect()) {
      assertRunsOnServer(TpchQueries.sql(number), "postgresql.json", server);
    }
  }

  @ParameterizedTest(name = "q{0}")
  @MethodSource("dev.aragonite.testing.TpchQueries#numbers")
  void trinoRunsTheWholeQuery(int number) throws Exception {
    try (Connection server = trino().connect()) {
      assertRunsOnServer(TpchQueries.sql(number), "trino.json", server);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          round(var_pop(o_custkey + 1e9))                          | round(var_pop(o_custkey))
          covar_pop(o_totalprice * 1e-3, o_custkey) filter (where o_custkey < 9) | covar_pop(o_totalprice * 1e-3, o_custkey) filter (where o_custkey < 9)
          count(*) filter (where cast(o_totalprice as decimal(19, 2)) = 172799.491) | count(*) * 0
          max(timestampdiff(day, date '1998-01-01', o_orderdate))  | max(o_orderdate - date '1998-01-01')
          max(timestampadd(week, -2, o_orderdate))                 | max(o_orderdate - 14)
          max(cast(o_orderdate + interval -'1' day as date))       | max(o_orderdate - 1)
          """)
  void postgresIsAskedInWordsThatItUnderstands(String ours, String theirs) throws Exception {
    try (Connection server = postgres().connect();
        Connection aragonite = connect("postgresql.json")) {
      Answer.of(aragonite, "select " + ours + " from orders")
          .assertSameRowsAs(Answer.of(server, "select " + theirs + " from orders"));
    }
  }

  @Test
  void trinoTakesAVarianceWithItsOwnFunction() throws Exception {
    try (Connection server = trino().connect();
        Connection aragonite = connect("trino.json")) {
      Answer answer = Answer.of(aragonite, "select round(stddev(o_custkey + 1e9), 3) from orders");
      answer.assertSameRowsAs(Answer.of(server, "select round(stddev(o_custkey), 3) from orders"));
      assertThat(answer.pushedDown(), hasItem(containsString("STDDEV")));
    }
  }

  @Test
  void joinsAcrossTheTwoServers() throws Exception {
    String sql =
        """
        SELECT n_name, sum(spent) AS spent
        FROM %1$scustomer
        JOIN %1$snation ON c_nationkey = n_nationkey
        JOIN (SELECT o_custkey, sum(o_totalprice) AS spent FROM %2$sorders
              WHERE o_orderdate >= DATE '1997-01-01' GROUP BY o_custkey) AS recent ON o_custkey = c_custkey
        WHERE c_mktsegment = 'BUILDING'
        GROUP BY n_name
        ORDER BY n_name
        """;
    trino();
    try (Connection server = postgres().connect();
        Connection both = connect("postgresql-and-trino.json")) {
      Answer answer = Answer.of(both, sql.formatted("postgres.", "trino."));
      answer.assertSameRowsAs(Answer.of(server, sql.formatted("", "")));
      assertThat(
          answer.pushedDown(),
          hasItem(stringContainsInOrder("\"tiny\".\"orders\"", "1997-01-01", "GROUP BY")));
      assertThat(answer.pushedDown(), hasItem(stringContainsInOrder("\"customer\"", "BUILDING")));
    }
  }

  @Test
  void commandLineReachesPostgresWithThePasswordFromTheEnvironment() throws Exception {
    String command =
        "./aragonite query --format csv --user postgres --jdbc "
            + postgres().url()
            + " 'select count(*) as n from orders'";
    assertThat(
        Shell.run(command, Map.of("ARAGONITE_PASSWORD", postgres.password())).output(),
        is("n\n15000\n"));
    assertThat(
        Shell.run(command, Map.of("ARAGONITE_PASSWORD", "hunter2")).misuse(),
        allOf(containsString("authentication failed"), not(containsString("hunter2"))));
  }

  @Test
  void commandLineReachesTrinoWithItsDriverOnTheClassPath() throws Exception {
    Path driver =
        Path.of(TrinoDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String command =
        "./aragonite query --format csv --classpath \"$DRIVER\" --user aragonite --jdbc "
            + trino().url()
            + " \"select n_name from nation where n_name like 'I%' order by 1 limit 2\"";
    assertThat(
        Shell.run(command, Map.of("DRIVER", driver.toString())).output(),
        is("n_name\nINDIA\nINDONESIA\n"));
  }

  /** The server's own answer to the query's text is the reference. */
  private static void assertRunsOnServer(String sql, String model, Connection server)
      throws Exception {
    try (Connection aragonite = connect(model)) {
      Answer answer = Answer.of(aragonite, sql);
      answer.assertSameRowsAs(Answer.of(server, sql));
      String plan = (String) Answer.of(aragonite, "EXPLAIN PLAN FOR " + sql).rows().get(0).get(0);
      assertThat(plan, startsWith("DatabaseQuery"));
      assertThat(answer.pushedDown(), hasSize(1));
    }
  }

  /** Connects through an example model, changed only in its ports. */
  private static Connection connect(String example) throws IOException, SQLException {
    String model = Files.readString(Path.of("model", example));
    model = postgres == null ? model : model.replace(":5432/", ":" + postgres.port() + "/");
    model = trino == null ? model : model.replace(":8080\"", ":" + trino.port() + "\"");
    Path file = Files.writeString(directory.resolve(example), model);
    return DriverManager.getConnection(
        "jdbc:aragonite:caseSensitive=false;conformance=LENIENT;model=" + file);
  }

  private static TrinoServer trino() throws IOException, InterruptedException {
    LocalServers.assumeInstalled(TrinoServer.isInstalled(), TrinoServer.NOT_INSTALLED);
    if (trino == null) {
      trino = TrinoServer.start();
    }
    return trino;
  }

  private static PostgresServer postgres() throws IOException, SQLException {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    if (postgres == null) {
      postgres = PostgresServer.start();
      Path passwords =
          Files.writeString(directory.resolve("pgpass"), "127.0.0.1:*:*:*:" + postgres.password());
      System.setProperty("org.postgresql.pgpassfile", passwords.toString());
      try (Connection server = postgres.connect()) {
        loadSample(server);
      }
    }
    return postgres;
  }

  private static void loadSample(Connection server) throws IOException, SQLException {
    SchemaPlus root = Frameworks.createRootSchema(false);
    SchemaPlus sample =
        root.add("tpch", new SampleSchemaFactory().create(root, "tpch", Map.of("scale", 0.01)));
    try (Statement statement = server.createStatement()) {
      for (String table : sample.tables().getNames(LikePattern.any())) {
        String columns =
            sample.tables().get(table).getRowType(new JavaTypeFactoryImpl()).getFieldList().stream()
                .map(field -> field.getName() + " " + field.getType().getFullTypeString())
                .collect(Collectors.joining(", "));
        statement.execute("CREATE TABLE " + table + " (" + columns + ")");
        String csv = Run.of("query", "--format", "csv", "--raw", "SELECT * FROM " + table).output();
        server
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY " + table + " FROM STDIN (FORMAT csv, HEADER)", new StringReader(csv));
      }
      statement.execute(
          "CREATE INDEX ON lineitem (l_partkey); CREATE INDEX ON lineitem (l_orderkey); ANALYZE");
    }
  }
}
