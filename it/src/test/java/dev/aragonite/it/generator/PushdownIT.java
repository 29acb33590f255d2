package dev.aragonite.it.generator;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Iterables;
import dev.aragonite.testing.LocalServers;
import dev.aragonite.testing.PostgresServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.schema.SchemaPlus;
import org.junit.jupiter.api.Test;

/**
 * Sends generated queries through Aragonite to PostgreSQL, and compares the rows with those that it
 * gives for the original text. It takes the properties of {@link GeneratedQueriesIT}.
 */
class PushdownIT {
  private static final int MAXIMUM_FAILURES = 10;

  @Test
  void sqlThatIsSentMeansTheSame() throws IOException, SQLException {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    int count = Integer.getInteger("generator.count", 200);
    List<Object> sent = new ArrayList<>();
    Consumer<Object> record = sent::add;
    try (PostgresServer server = PostgresServer.start();
        Connection oracle = server.connect();
        Connection subject = DriverManager.getConnection(GeneratedQueriesIT.URL);
        Hook.Closeable hook = Hook.QUERY_PLAN.addThread(record)) {
      // The default schema hides the in-memory copies of the tables.
      SchemaPlus root = subject.unwrap(CalciteConnection.class).getRootSchema();
      DataSource source =
          JdbcSchema.dataSource(server.url(), null, PostgresServer.USER, server.password());
      root.add("server", JdbcSchema.create(root, "server", source, null, "public"));
      subject.setSchema("server");
      Comparison.Summary summary =
          new Comparison(subject, oracle, sql -> true)
              .run(
                  Long.getLong("generator.seed", 0),
                  count,
                  MAXIMUM_FAILURES,
                  failure ->
                      System.out.println(
                          failure + "\nlast sent: " + Iterables.getLast(sent, null)));
      assertThat(summary.failures(), is(empty()));
      assertThat("statements sent", sent.size(), is(greaterThan(count / 2)));
    }
  }
}
