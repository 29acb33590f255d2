package dev.aragonite.crosscheck;

import dev.aragonite.calcite.parse.StatementParser;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteFactory;
import org.apache.calcite.jdbc.CalciteJdbc41Factory;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.plan.MulticastRelOptListener;
import org.apache.calcite.plan.RelOptCostFactory;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.prepare.CalcitePrepareImpl;
import org.apache.calcite.sql.parser.SqlParser;
import org.jspecify.annotations.Nullable;

/** Runs a query through stock Calcite's own driver, on another connection's catalog. */
final class StockExecution {
  private final CalciteConnection source;
  private final CalciteSchema root;
  private final Duration timeout;

  StockExecution(CalciteConnection source, CalciteSchema root, Duration timeout) {
    this.source = source;
    this.root = root;
    this.timeout = timeout;
  }

  Outcome<Rows> run(String sql) {
    return Quarantine.run(timeout, () -> runHere(sql));
  }

  private Outcome<Rows> runHere(String sql) throws SQLException {
    Driver driver = new Driver().withPrepareFactory(StoppablePrepare::new);
    CalciteFactory factory = new CalciteJdbc41Factory();
    try (Connection connection =
            factory.newConnection(
                driver,
                factory,
                Driver.CONNECT_STRING_PREFIX,
                new Properties(),
                root,
                source.getTypeFactory());
        Statement statement = connection.createStatement()) {
      // Set only now: with some conformances a new connection adds another DUAL to the schema.
      Properties properties = source.getProperties();
      for (String name : properties.stringPropertyNames()) {
        connection
            .unwrap(CalciteConnection.class)
            .getProperties()
            .setProperty(name, properties.getProperty(name));
      }
      connection.setSchema(source.getSchema());
      statement.setQueryTimeout((int) Math.min(timeout.toSeconds() + 1, Integer.MAX_VALUE / 1000));
      return Rows.read(statement.executeQuery(sql));
    }
  }

  /**
   * Stock's preparation, except that it takes the text that we take and its search can be ended.
   */
  private static final class StoppablePrepare extends CalcitePrepareImpl {
    @Override
    protected SqlParser createParser(String sql, SqlParser.Config config) {
      return super.createParser(new StatementParser(config).bareText(sql), config);
    }

    @Override
    protected RelOptPlanner createPlanner(
        CalcitePrepare.Context context,
        org.apache.calcite.plan.@Nullable Context external,
        @Nullable RelOptCostFactory costs) {
      RelOptPlanner planner = super.createPlanner(context, external, costs);
      planner.addListener(
          new MulticastRelOptListener() {
            @Override
            public void ruleAttempted(RuleAttemptedEvent event) {
              Quarantine.checkWanted();
            }
          });
      return planner;
    }
  }
}
