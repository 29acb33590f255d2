package dev.aragonite.jdbc;

import dev.aragonite.database.connection.RowLimits;
import dev.aragonite.database.connection.Transaction;
import dev.aragonite.database.connection.Work;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.DelegatingEnumerator;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.EnumerableDefaults;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** Runs one client's plans under its auto-commit mode, isolation level and right to write. */
final class Session {
  private final CalciteConnection calcite;

  /** For a client of a service, the session of the connection that is served. */
  private final @Nullable Session host;

  private final Transaction transaction = new Transaction();
  private volatile boolean autoCommit = true;
  private volatile boolean readOnly;
  private volatile int isolation = Connection.TRANSACTION_NONE;

  Session(CalciteConnection calcite, @Nullable Session host) {
    this.calcite = calcite;
    this.host = host;
  }

  /** Makes the changes that concern a session, and gives its settings. */
  ConnectionPropertiesImpl sync(Meta.ConnectionProperties changes) throws SQLException {
    Integer level = changes.getTransactionIsolation();
    if (level != null && level != isolation) {
      if (transaction.hasBegun()) {
        throw ErrorClass.NOT_IN_TRANSACTION.at(Origin.NONE, "A change of isolation").toException();
      }
      isolation = level;
    }
    if (changes.isAutoCommit() != null) {
      if (changes.isAutoCommit() && !autoCommit) {
        commit();
      }
      autoCommit = changes.isAutoCommit();
    }
    if (changes.isReadOnly() != null) {
      readOnly = changes.isReadOnly();
    }
    return new ConnectionPropertiesImpl(autoCommit, readOnly, isolation, null, null);
  }

  synchronized void commit() throws SQLException {
    checkInTransaction();
    transaction.commit();
  }

  synchronized void rollback() {
    checkInTransaction();
    transaction.rollback();
  }

  /** Undoes what has not been committed. */
  synchronized void close() {
    transaction.rollback();
  }

  private void checkInTransaction() {
    if (autoCommit) {
      throw ErrorClass.NO_TRANSACTION.at(Origin.NONE).toException();
    }
  }

  /**
   * Refuses a write that this session must not make.
   *
   * @param undoable whether the write can be part of a transaction
   */
  void checkWrite(boolean undoable) {
    if (readOnly || (host != null && host.readOnly)) {
      throw ErrorClass.READ_ONLY.at(Origin.NONE).toException();
    }
    if (!autoCommit && !undoable) {
      throw ErrorClass.NOT_IN_TRANSACTION
          .at(Origin.NONE, "This write")
          .withHelp("Only SQL that writes a table of a database can be rolled back")
          .toException();
    }
  }

  /** A query's rows, to be read once. Their end gives its connections back. */
  Enumerable<Object> query(
      StatementPlan plan, List<TypedValue> parameters, RowLimits limits, ExecutionControl control) {
    Work work =
        begin(plan.isOneRemoteQuery() ? limits : new RowLimits(limits.fetchSize(), 0), control);
    Enumerable<Object> all = bind(plan, parameters, control, work);
    Enumerable<Object> rows =
        limits.maxRows() > 0 ? EnumerableDefaults.take(all, limits.maxRows()) : all;
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<Object> enumerator() {
        return new DelegatingEnumerator<>(rows.enumerator()) {
          @Override
          public boolean moveNext() {
            boolean found = delegate.moveNext();
            if (!found) {
              work.finish();
            }
            return found;
          }

          @Override
          public void close() {
            try (work) {
              delegate.close();
            }
          }
        };
      }
    };
  }

  /** Runs DML or DDL, and gives its count. */
  long update(StatementPlan plan, List<TypedValue> parameters, ExecutionControl control) {
    if (plan.returnsRows()) {
      throw ErrorClass.UNSUPPORTED_FEATURE.at(Origin.NONE, "A query in a batch").toException();
    }
    checkWrite(plan.writesDatabase());
    if (autoCommit) {
      return write(plan, parameters, control);
    }
    // Undoing one write of a transaction must not undo another thread's.
    synchronized (this) {
      return write(plan, parameters, control);
    }
  }

  private long write(StatementPlan plan, List<TypedValue> parameters, ExecutionControl control) {
    try (Work work = begin(RowLimits.NONE, control)) {
      Object row;
      try (Enumerator<Object> counts = bind(plan, parameters, control, work).enumerator()) {
        row = counts.moveNext() ? counts.current() : (Object) 0;
      }
      long count = ((Number) (row instanceof Object[] cells ? cells[0] : row)).longValue();
      work.finish();
      return count;
    }
  }

  private Work begin(RowLimits limits, ExecutionControl control) {
    ZoneId zone = ((AvaticaConnection) calcite).getTimeZone().toZoneId();
    Work work =
        new Work(autoCommit ? null : transaction, isolation, zone, limits, control.cancelFlag());
    control.attach(work);
    return work;
  }

  private Enumerable<Object> bind(
      StatementPlan plan, List<TypedValue> parameters, ExecutionControl control, Work work) {
    control.checkNotCancelled();
    return plan.enumerable(new StatementDataContext(calcite, plan, parameters, control, work));
  }
}
