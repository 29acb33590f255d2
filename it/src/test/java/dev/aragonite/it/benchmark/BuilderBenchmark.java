package dev.aragonite.it.benchmark;

import static dev.aragonite.dsl.Functions.col;
import static dev.aragonite.dsl.Functions.count;
import static dev.aragonite.dsl.Functions.desc;
import static dev.aragonite.dsl.Functions.sum;

import dev.aragonite.dsl.Session;
import dev.aragonite.jdbc.AragoniteConnection;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.tools.RelBuilder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One report written with the plan builder and with {@link RelBuilder}, from calls to RelNodes. */
@State(Scope.Thread)
public class BuilderBenchmark {
  @Param public Engine engine;

  private AragoniteConnection connection;
  private Session session;
  private CalciteCatalogReader catalog;

  @Setup
  public void connect() throws SQLException {
    connection = Host.connect(Engine.ARAGONITE).unwrap(AragoniteConnection.class);
    session = Session.on(connection);
    catalog =
        new CalciteCatalogReader(
            CalciteSchema.from(connection.getRootSchema()),
            List.of(),
            connection.getTypeFactory(),
            connection.config());
  }

  @TearDown
  public void disconnect() throws SQLException {
    connection.close();
  }

  @Benchmark
  public RelNode builder(Meter meter) throws Exception {
    return meter.measure(this::build);
  }

  RelNode build() {
    RelOptCluster cluster = Host.newCluster(connection.getTypeFactory());
    return engine == Engine.CALCITE ? withRelBuilder(cluster) : withDatasets(cluster);
  }

  private RelNode withDatasets(RelOptCluster cluster) {
    return session
        .table("orders")
        .join(session.table("customer"), col("o_custkey").equalTo(col("c_custkey")))
        .join(session.table("nation"), col("c_nationkey").equalTo(col("n_nationkey")))
        .where(col("o_totalprice").gt(1000).and(col("c_mktsegment").equalTo("BUILDING")))
        .groupBy("n_name", "o_orderpriority")
        .agg(sum("o_totalprice").as("revenue"), count().as("placed"))
        .orderBy(desc("revenue"))
        .limit(10)
        .analyze()
        .toRel(cluster)
        .rel;
  }

  private RelNode withRelBuilder(RelOptCluster cluster) {
    RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(cluster, catalog);
    return builder
        .scan("tpch", "orders")
        .scan("tpch", "customer")
        .join(
            JoinRelType.INNER,
            builder.equals(builder.field(2, 0, "o_custkey"), builder.field(2, 1, "c_custkey")))
        .scan("tpch", "nation")
        .join(
            JoinRelType.INNER,
            builder.equals(builder.field(2, 0, "c_nationkey"), builder.field(2, 1, "n_nationkey")))
        .filter(
            builder.greaterThan(builder.field("o_totalprice"), builder.literal(1000)),
            builder.equals(builder.field("c_mktsegment"), builder.literal("BUILDING")))
        .aggregate(
            builder.groupKey("n_name", "o_orderpriority"),
            builder.sum(builder.field("o_totalprice")).as("revenue"),
            builder.count().as("placed"))
        .sortLimit(null, builder.literal(10), List.of(builder.desc(builder.field("revenue"))))
        .build();
  }
}
