package dev.aragonite.it.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.startsWith;

import dev.aragonite.cli.Run;
import dev.aragonite.cli.sample.SampleSchemaFactory;
import dev.aragonite.testing.TestDatabase;
import dev.aragonite.testing.TpchQueries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.tools.Frameworks;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each database runs each TPC-H query whole, and gives the rows that we compute in memory. */
class TpchIT {
  private static final Map<String, String> INDEXES =
      Map.of(
          "lineitem (l_partkey, l_suppkey)", "a",
          "lineitem (l_orderkey)", "b",
          "orders (o_orderkey)", "c",
          "orders (o_custkey)", "d",
          "customer (c_custkey)", "e",
          "part (p_partkey)", "f",
          "partsupp (ps_partkey)", "g",
          "supplier (s_suppkey)", "h",
          "nation (n_nationkey)", "i");

  @TempDir private static Path directory;

  /** {@link ServersIT} has PostgreSQL and Trino. */
  @ParameterizedTest
  @EnumSource(names = {"DUCKDB", "MARIADB", "H2"})
  void runsEachQueryWhole(TestDatabase kind) throws Exception {
    try (TestDatabase.Instance database = kind.create();
        Connection subject = database.through();
        Connection memory =
            DriverManager.getConnection(
                "jdbc:aragonite:model=model/sample.json;caseSensitive=false;conformance=LENIENT")) {
      load(database, kind);
      for (int number = 1; number <= 22; number++) {
        String sql = TpchQueries.sql(number);
        String plan = (String) Answer.of(subject, "EXPLAIN PLAN FOR " + sql).rows().get(0).get(0);
        assertThat("q" + number, plan, startsWith("DatabaseQuery"));
        Answer answer = Answer.of(subject, sql);
        answer.assertSameRowsAs(Answer.of(memory, sql));
        assertThat(answer.pushedDown(), hasSize(1));
      }
    }
  }

  private static void load(TestDatabase.Instance database, TestDatabase kind) throws Exception {
    SchemaPlus root = Frameworks.createRootSchema(false);
    SchemaPlus sample =
        root.add("tpch", new SampleSchemaFactory().create(root, "tpch", Map.of("scale", 0.01)));
    for (String table : sample.tables().getNames(LikePattern.any())) {
      Path file = directory.resolve(table + ".csv");
      if (!Files.exists(file)) {
        Files.writeString(
            file, Run.of("query", "--format", "csv", "--raw", "SELECT * FROM " + table).output());
      }
      String columns =
          sample.tables().get(table).getRowType(new JavaTypeFactoryImpl()).getFieldList().stream()
              .map(field -> field.getName() + " " + field.getType() + " NOT NULL")
              .collect(Collectors.joining(", "));
      String copy =
          switch (kind) {
            case MARIADB ->
                "LOAD DATA LOCAL INFILE '%2$s' INTO TABLE %1$s FIELDS TERMINATED BY ','"
                    + " OPTIONALLY ENCLOSED BY '\"' IGNORE 1 LINES";
            case H2 ->
                "INSERT INTO %s SELECT * FROM CSVREAD('%s', NULL, 'preserveWhitespace=true')";
            default -> "COPY %s FROM '%s' (HEADER)";
          };
      database.execute("CREATE TABLE " + table + " (" + columns + ")", copy.formatted(table, file));
    }
    if (kind != TestDatabase.DUCKDB) {
      for (Map.Entry<String, String> index : INDEXES.entrySet()) {
        database.execute("CREATE INDEX " + index.getValue() + " ON " + index.getKey());
      }
      database.execute(kind == TestDatabase.H2 ? "ANALYZE" : "ANALYZE TABLE lineitem, orders");
    }
  }
}
