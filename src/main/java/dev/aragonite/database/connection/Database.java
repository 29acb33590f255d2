package dev.aragonite.database.connection;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.ToLongFunction;
import javax.sql.DataSource;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.DelegatingEnumerator;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL texts in a database, as part of the {@link Work} that a data context holds. In a context
 * that is not the driver's, each call is a work of its own.
 */
public record Database(DataSource source) {
  /** Sets a statement's parameters. */
  public interface Binder {
    /** For a text without parameters, which is then not prepared. */
    Binder NONE = statement -> {};

    void bind(PreparedStatement statement) throws SQLException;
  }

  /** Reads the row that a result is on. */
  public interface RowReader<T extends @Nullable Object> {
    T read(ResultSet row) throws SQLException;
  }

  /** Asks a connection about its database. */
  public interface Question<T extends @Nullable Object> {
    T ask(Connection connection) throws SQLException;
  }

  public static Database of(DataSource source) {
    return new Database(source);
  }

  /** The database at a URL, through the pool that a model's schemas use for it. */
  public static Database at(
      String url, @Nullable String driver, @Nullable String user, @Nullable String password) {
    return of(JdbcSchema.dataSource(url, driver, user, password));
  }

  /** Lends a connection for metadata calls. */
  public <T extends @Nullable Object> T describe(Question<T> question) throws SQLException {
    try (Connection connection = source.getConnection()) {
      return question.ask(connection);
    }
  }

  /** A query's rows. It runs each time that they are read, and they arrive a few at a time. */
  public <T extends @Nullable Object> Enumerable<T> rows(
      DataContext context, String sql, Binder binder, RowReader<T> reader) {
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<T> enumerator() {
        if (context.get(Work.VARIABLE) instanceof Work work) {
          return new Cursor<>(work, Database.this, sql, binder, reader);
        }
        Work own = Work.alone(context);
        return new DelegatingEnumerator<>(new Cursor<>(own, Database.this, sql, binder, reader)) {
          @Override
          public void close() {
            own.close();
          }
        };
      }
    };
  }

  /** Runs a write and gives its count. All the writes of a work last, or none. */
  public long update(DataContext context, String sql, Binder binder) {
    return write(context, work -> work.write(this, sql, List.of(binder)));
  }

  /** Runs a write once for each binder, and gives the sum of the counts. */
  public long batch(DataContext context, String sql, List<Binder> binders) {
    return binders.isEmpty() ? 0 : write(context, work -> work.write(this, sql, binders));
  }

  private static long write(DataContext context, ToLongFunction<Work> write) {
    if (context.get(Work.VARIABLE) instanceof Work work) {
      return write.applyAsLong(work);
    }
    try (Work own = Work.alone(context)) {
      long count = write.applyAsLong(own);
      own.finish();
      return count;
    }
  }

  /** A data source may print its URL, and so a password. */
  @Override
  public String toString() {
    return "Database";
  }
}
