package dev.aragonite.it.client;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.lessThan;

import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.Shop;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** A connection that has seen many distinct statements holds no more than one that has seen few. */
class LongLivedConnectionIT {
  private static final int STATEMENTS = 100_000;
  private static final int WARM_UP = 10_000;

  /** Every statement is converted; compiling takes far longer, so only some are run. */
  private static final int RUN_EVERY = 500;

  /** About 40 bytes for each statement: less than any object that describes one. */
  private static final long SLACK_BYTES = 4_000_000;

  @Test
  void distinctStatementsDoNotGrowTheHeap() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
      send(aragonite, 0, WARM_UP);
      long before = liveBytes();
      send(aragonite, WARM_UP, WARM_UP + STATEMENTS);
      assertThat(liveBytes() - before, lessThan(SLACK_BYTES));
    }
  }

  private static void send(AragoniteConnection connection, int from, int to) throws SQLException {
    for (int i = from; i < to; i++) {
      // The column keeps its name: Calcite holds each distinct row type by a soft reference.
      String sql =
          "select id + %1$d as total from item t%1$d where id = 1 and name <> 'n%1$d'".formatted(i);
      if (i % RUN_EVERY == 0) {
        assertThat(rows(connection, sql), contains(String.valueOf(i + 1)));
      } else {
        connection.analyze(connection.parse(sql)).toRel(connection.newCluster());
      }
    }
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
