package dev.aragonite.database.connection;

import com.google.common.collect.Lists;
import dev.aragonite.database.connection.Database.Binder;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * All that one execution of a statement does in databases. Closing it releases whatever its
 * operators left open, and undoes its writes unless it has {@linkplain #finish finished}.
 */
public final class Work implements AutoCloseable {
  /** The name of the work in a data context. */
  public static final String VARIABLE = "aragonite.work";

  private static final int BATCH_SIZE = 1000;
  private static final String ROLLBACK_STATES = "40";

  interface Call<T> {
    T run() throws SQLException;
  }

  /** The database that is being written, and the point to go back to if there is one. */
  private record Change(Lease lease, @Nullable Savepoint before) {}

  private final Transaction transaction;
  private final boolean autoCommit;
  private final int isolation;
  private final ZoneId zone;
  private final RowLimits limits;
  private final AtomicBoolean cancelled;
  private final Interrupter interrupter = new Interrupter();
  private final IdentityHashMap<Statement, Lease> statements = new IdentityHashMap<>();
  private @Nullable Change change;
  private boolean closed;
  private boolean finished;

  /**
   * Begins a work.
   *
   * @param transaction what it is part of, or null for auto-commit
   * @param isolation a JDBC level, or {@code TRANSACTION_NONE} for the database's own
   */
  public Work(
      @Nullable Transaction transaction,
      int isolation,
      ZoneId zone,
      RowLimits limits,
      AtomicBoolean cancelled) {
    this.transaction = transaction == null ? new Transaction() : transaction;
    this.autoCommit = transaction == null;
    this.isolation = isolation;
    this.zone = zone;
    this.limits = limits;
    this.cancelled = cancelled;
  }

  static Work alone(DataContext context) {
    AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
    return new Work(
        null,
        Connection.TRANSACTION_NONE,
        Objects.requireNonNullElse(
                DataContext.Variable.TIME_ZONE.<TimeZone>get(context), TimeZone.getDefault())
            .toZoneId(),
        RowLimits.NONE,
        Objects.requireNonNullElseGet(cancelled, AtomicBoolean::new));
  }

  /** Stops the call that is waiting for a database. The cancel flag must be set by now. */
  public void interrupt() {
    interrupter.interrupt();
  }

  /** Ends the work well. A cancel that comes before this undoes the writes; a later one is late. */
  public synchronized void finish() {
    if (finished) {
      return;
    }
    discardAll();
    // Another thread may have closed the work, and so have undone its writes.
    if (closed || (change != null && change.lease().isTransactional())) {
      checkWanted();
    }
    if (change != null && change.lease().isTransactional()) {
      Change done = change;
      if (done.before() != null) {
        // Not every database can release a savepoint, and none needs to.
        Lease.quietly(() -> done.lease().connection().releaseSavepoint(done.before()));
      }
      transaction.markWritten(done.lease());
    }
    change = null;
    closed = true;
    finished = true;
    if (autoCommit) {
      attempt(
          () -> {
            transaction.commit();
            return true;
          });
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    discardAll();
    Change undone = change;
    change = null;
    if (autoCommit) {
      transaction.rollback();
    } else if (undone != null
        && (undone.before() == null
            || !Lease.quietly(() -> undone.lease().connection().rollback(undone.before())))) {
      transaction.abandon(undone.lease());
    }
  }

  RowLimits limits() {
    return limits;
  }

  synchronized Lease lease(Database database) {
    Lease held = transaction.find(database);
    return held != null
        ? held
        : transaction.add(database, attempt(() -> Lease.of(borrow(database), isolation, zone)));
  }

  /** A pool that has no connection free stops waiting when the thread is interrupted. */
  private Connection borrow(Database database) throws SQLException {
    Thread borrower = Thread.currentThread();
    AtomicBoolean interrupted = new AtomicBoolean();
    interrupter.enter(
        () -> {
          interrupted.set(true);
          borrower.interrupt();
        });
    try {
      checkWanted();
      return database.source().getConnection();
    } finally {
      interrupter.leave();
      if (interrupted.get()) {
        Thread.interrupted();
      }
    }
  }

  synchronized Statement open(Lease lease, String sql, boolean prepared) {
    checkWanted();
    Connection connection = lease.connection();
    try {
      Statement statement =
          prepared ? connection.prepareStatement(sql) : connection.createStatement();
      statements.put(statement, lease);
      return statement;
    } catch (SQLException e) {
      throw fail(lease, e);
    }
  }

  /** Makes a call that may have to wait for the database. */
  synchronized <T> T call(Lease lease, Statement statement, Call<T> call) {
    interrupter.enter(() -> lease.cancel(statement));
    try {
      try {
        checkWanted();
        if (lease.hasEnded()) {
          throw ErrorClass.RESULT_ENDED.at(Origin.NONE).toException();
        }
        return call.run();
      } finally {
        interrupter.leave();
      }
    } catch (SQLException e) {
      throw fail(lease, e);
    }
  }

  /** PostgreSQL and DuckDB give a transaction up at any error, and then "commit" it in silence. */
  private RuntimeException fail(Lease lease, SQLException failure) {
    boolean undoneByClosing = autoCommit || (change != null && change.lease() == lease);
    if (!undoneByClosing
        && (String.valueOf(failure.getSQLState()).startsWith(ROLLBACK_STATES)
            || lease.savepoint() == null)) {
      transaction.abandon(lease);
    }
    close();
    return new RuntimeException(failure);
  }

  synchronized long write(Database database, String sql, List<Binder> binders) {
    Lease lease = lease(database);
    if (change == null) {
      if (!autoCommit && !lease.isTransactional()) {
        throw ErrorClass.NOT_IN_TRANSACTION
            .at(Origin.NONE, "A write to this database")
            .toException();
      }
      transaction.checkWritable(lease);
      lease.markWritten();
      change = new Change(lease, autoCommit ? null : lease.savepoint());
    }
    boolean prepared = !binders.equals(List.of(Binder.NONE));
    Statement statement = open(lease, sql, prepared);
    long count = 0;
    for (List<Binder> part : Lists.partition(binders, BATCH_SIZE)) {
      count +=
          call(
              lease,
              statement,
              () ->
                  prepared
                      ? send((PreparedStatement) statement, part)
                      : (long) statement.executeUpdate(sql));
    }
    discard(statement);
    return count;
  }

  private static long send(PreparedStatement statement, List<Binder> binders) throws SQLException {
    if (binders.size() == 1) {
      binders.get(0).bind(statement);
      return statement.executeUpdate();
    }
    for (Binder binder : binders) {
      binder.bind(statement);
      statement.addBatch();
    }
    return Arrays.stream(statement.executeBatch())
        .mapToLong(count -> count == Statement.SUCCESS_NO_INFO ? 1 : count)
        .sum();
  }

  synchronized void discard(Statement statement) {
    Lease lease = statements.remove(statement);
    if (lease == null) {
      return;
    }
    if (lease.drainsResults() && !lease.hasEnded()) {
      interrupter.enter(() -> lease.cancel(statement));
      interrupter.interrupt();
      // This skips the rest too, but unlike a close it can be cancelled.
      Lease.quietly(statement::getMoreResults);
      interrupter.leave();
    }
    Lease.quietly(statement);
  }

  private void discardAll() {
    List.copyOf(statements.keySet()).forEach(this::discard);
  }

  private void checkWanted() {
    if (closed || cancelled.get()) {
      throw ErrorClass.CANCELLED.at(Origin.NONE).toException();
    }
  }

  private static <T> T attempt(Call<T> call) {
    try {
      return call.run();
    } catch (SQLException e) {
      throw Util.throwAsRuntime(e);
    }
  }
}
