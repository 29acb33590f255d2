package dev.aragonite.database.connection;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import org.apache.commons.dbcp2.BasicDataSource;

/**
 * A use of the pool that Calcite keeps for a URL. Left alone, that pool holds its connections for
 * the life of the JVM, and makes a ninth borrower wait for ever.
 */
public final class SharedPool implements AutoCloseable {
  private static final Multiset<BasicDataSource> USERS = HashMultiset.create();

  private final BasicDataSource pool;
  private boolean closed;

  /** Begins to use the pool of a database that {@link Database#at} gave. */
  public SharedPool(Database database) {
    this.pool = (BasicDataSource) database.source();
    pool.setMaxTotal(-1);
    synchronized (USERS) {
      USERS.add(pool);
    }
  }

  /** The last user closes the pool's idle connections. The pool itself can be used again. */
  @Override
  public void close() {
    synchronized (USERS) {
      if (!closed && USERS.remove(pool, 1) == 1) {
        for (int idle = pool.getNumIdle(); idle > 0 && pool.getNumIdle() > 0; idle--) {
          Lease.quietly(() -> pool.invalidateConnection(pool.getConnection()));
        }
      }
      closed = true;
    }
  }
}
