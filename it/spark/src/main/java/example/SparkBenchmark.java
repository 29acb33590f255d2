package example;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aragonite.jdbc.AragoniteConnection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SessionState;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** All the queries of a suite from text to an analysed and checked plan, over empty tables. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 45)
@Measurement(iterations = 5, time = 3)
@Fork(
    value = 1,
    jvmArgs = {
      "-Xms2g",
      "-Xmx2g",
      "-XX:+UseParallelGC",
      "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED"
    })
public class SparkBenchmark {
  /** A gzipped file of queries, beside which is the file of their tables. */
  @State(Scope.Benchmark)
  public static class Suite {
    @Param("")
    public String suite;

    final List<String> queries = new ArrayList<>();
    final Map<String, String> tables = new LinkedHashMap<>();

    @Setup
    public void load() throws IOException {
      Path file = Path.of(suite);
      JsonNode contents = read(file);
      for (JsonNode each : contents.get("cases")) {
        String sql = each.get("sql").asText();
        queries.add(sql.replace('"', '`').replaceAll("(?i)AS VARCHAR\\)", "AS STRING)"));
      }
      for (JsonNode table : read(file.resolveSibling(contents.get("tables").asText()))) {
        StringJoiner columns = new StringJoiner(", ");
        for (JsonNode column : table.get("columns")) {
          String type = column.get(1).asText().replaceFirst("^(VAR)?CHAR\\S*", "STRING");
          columns.add(column.get(0).asText() + " " + type);
        }
        tables.put(table.get("name").asText(), columns.toString());
      }
    }

    private static JsonNode read(Path file) throws IOException {
      try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
        return new ObjectMapper().readTree(in);
      }
    }
  }

  /** A session on the loopback address, which runs nothing. */
  @State(Scope.Benchmark)
  public static class Spark {
    SparkSession session;

    @Setup
    public void start(Suite suite) {
      session =
          SparkSession.builder()
              .master("local[1]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.driver.bindAddress", "127.0.0.1")
              .config("spark.log.level", "ERROR")
              .getOrCreate();
      suite.tables.forEach(
          (name, columns) ->
              session
                  .createDataFrame(List.<Row>of(), StructType.fromDDL(columns))
                  .createOrReplaceTempView(name));
    }

    @TearDown
    public void stop() {
      session.stop();
    }
  }

  /** A connection in Spark's profile. */
  @State(Scope.Benchmark)
  public static class Aragonite {
    AragoniteConnection connection;

    @Setup
    public void connect(Suite suite) throws SQLException {
      Connection opened = DriverManager.getConnection("jdbc:aragonite:profile=spark");
      try (Statement statement = opened.createStatement()) {
        for (Map.Entry<String, String> table : suite.tables.entrySet()) {
          statement.execute("create table " + table.getKey() + " (" + table.getValue() + ")");
        }
      }
      connection = opened.unwrap(AragoniteConnection.class);
    }
  }

  @Benchmark
  public void spark(Suite suite, Spark spark, Blackhole plans) throws ParseException {
    SessionState state = spark.session.sessionState();
    for (String sql : suite.queries) {
      QueryPlanningTracker tracker = new QueryPlanningTracker(scala.Option.empty());
      plans.consume(state.analyzer().executeAndCheck(state.sqlParser().parsePlan(sql), tracker));
    }
  }

  @Benchmark
  public void aragonite(Suite suite, Aragonite ours, Blackhole plans) {
    for (String sql : suite.queries) {
      plans.consume(ours.connection.analyze(ours.connection.parse(sql)).plan());
    }
  }
}
