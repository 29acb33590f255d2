package dev.aragonite.database.connection;

import dev.aragonite.database.connection.Database.Binder;
import dev.aragonite.database.connection.Database.RowReader;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Nullness;
import org.jspecify.annotations.Nullable;

/** The rows of one query, which is sent when the first is asked for. */
final class Cursor<T extends @Nullable Object> implements Enumerator<T> {
  private record Open(Lease lease, Statement statement, ResultSet rows) {}

  private final Work work;
  private final Database database;
  private final String sql;
  private final Binder binder;
  private final RowReader<T> reader;
  private @Nullable Open open;
  private boolean exhausted;
  private @Nullable T current;

  Cursor(Work work, Database database, String sql, Binder binder, RowReader<T> reader) {
    this.work = work;
    this.database = database;
    this.sql = sql;
    this.binder = binder;
    this.reader = reader;
  }

  @Override
  public boolean moveNext() {
    if (exhausted) {
      return false;
    }
    Open query = open == null ? send() : open;
    open = query;
    exhausted = !work.call(query.lease(), query.statement(), () -> read(query.rows()));
    if (exhausted) {
      close();
    }
    return !exhausted;
  }

  private Open send() {
    Lease lease = work.lease(database);
    Statement statement = work.open(lease, sql, binder != Binder.NONE);
    return work.call(
        lease,
        statement,
        () -> {
          work.limits().applyTo(statement);
          if (binder == Binder.NONE) {
            return new Open(lease, statement, statement.executeQuery(sql));
          }
          PreparedStatement prepared = (PreparedStatement) statement;
          binder.bind(prepared);
          return new Open(lease, statement, prepared.executeQuery());
        });
  }

  private boolean read(ResultSet rows) throws SQLException {
    boolean found = rows.next();
    current = found ? reader.read(rows) : null;
    return found;
  }

  @Override
  public T current() {
    return Nullness.castNonNull(current);
  }

  @Override
  public void reset() {
    close();
    exhausted = false;
  }

  @Override
  public void close() {
    if (open != null) {
      work.discard(open.statement());
      open = null;
    }
    exhausted = true;
  }
}
