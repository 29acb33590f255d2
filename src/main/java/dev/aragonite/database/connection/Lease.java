package dev.aragonite.database.connection;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * A borrowed connection, in a transaction if its database has them. A query needs one too:
 * PostgreSQL streams rows only there.
 */
final class Lease {
  /** Most of their catalogs refuse to be written in a transaction. */
  private static final Set<String> AUTO_COMMIT_ONLY = Set.of("Trino", "Presto");

  /** Their drivers read the rest of a result in order to close it. */
  private static final Set<String> DRAINING = Set.of("MariaDB", "MySQL");

  private final Connection connection;
  private final String product;
  private final boolean transactional;
  private final boolean wasAutoCommit;
  private @Nullable Integer formerIsolation;
  private boolean zoned;
  private volatile boolean written;
  private volatile boolean ended;

  private Lease(Connection connection, int isolation, ZoneId zone) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    this.connection = connection;
    this.product = String.valueOf(metadata.getDatabaseProductName());
    this.transactional = metadata.supportsTransactions() && !AUTO_COMMIT_ONLY.contains(product);
    this.wasAutoCommit = connection.getAutoCommit();
    if (transactional && isolation != Connection.TRANSACTION_NONE) {
      int former = connection.getTransactionIsolation();
      if (former != isolation) {
        connection.setTransactionIsolation(isolation);
        formerIsolation = former;
      }
    }
    if (transactional) {
      connection.setAutoCommit(false);
    }
    if (!zone.getRules().equals(ZoneId.systemDefault().getRules())) {
      enter(zone.normalized());
    }
  }

  /** These two are sent calendar arithmetic on instants, and start in the JVM's zone. */
  private void enter(ZoneId zone) throws SQLException {
    String name = "'" + (zone.equals(ZoneOffset.UTC) ? "+00:00" : zone.getId()) + "'";
    if (product.equals("PostgreSQL")) {
      // It would read a bare offset as west of Greenwich.
      run("SET LOCAL TIME ZONE " + (zone instanceof ZoneOffset ? "INTERVAL " : "") + name);
    } else if (product.equals("H2")) {
      run("SET TIME ZONE " + name);
      zoned = true;
    }
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /**
   * Takes a connection over.
   *
   * @param isolation a JDBC level, or {@code TRANSACTION_NONE} for the database's own
   */
  static Lease of(Connection connection, int isolation, ZoneId zone) throws SQLException {
    try {
      return new Lease(connection, isolation, zone);
    } catch (SQLException | RuntimeException e) {
      quietly(connection);
      throw e;
    }
  }

  /** For tidying up, whose failure must not hide the statement's own outcome. */
  static boolean quietly(AutoCloseable step) {
    try {
      step.close();
      return true;
    } catch (Exception e) {
      return false;
    }
  }

  Connection connection() {
    return connection;
  }

  boolean isTransactional() {
    return transactional;
  }

  boolean drainsResults() {
    return DRAINING.contains(product);
  }

  boolean hasEnded() {
    return ended;
  }

  void markWritten() {
    written = true;
  }

  /** A new savepoint, or null if the database has none or has given the transaction up. */
  @Nullable Savepoint savepoint() {
    try {
      return connection.getMetaData().supportsSavepoints() ? connection.setSavepoint() : null;
    } catch (SQLException e) {
      return null;
    }
  }

  void cancel(Statement statement) throws SQLException {
    if (!product.equals("PostgreSQL") || !cancelInPostgres()) {
      statement.cancel();
    }
  }

  /** Its driver ignores the cancel of a statement that is fetching further rows. */
  private boolean cancelInPostgres() {
    try {
      connection.unwrap(PGConnection.class).cancelQuery();
      return true;
    } catch (SQLException | NoClassDefFoundError anotherDriver) {
      return false;
    }
  }

  /** Commits and gives the connection back. */
  void commit() throws SQLException {
    boolean committed = false;
    try {
      if (endsTransaction()) {
        connection.commit();
      }
      committed = true;
    } finally {
      giveBack(committed);
    }
  }

  /** Rolls back and gives the connection back. */
  void rollback() {
    giveBack(false);
  }

  /** Mere reading leaves a transaction that the data source began to the data source. */
  private boolean endsTransaction() {
    return transactional && (wasAutoCommit || written);
  }

  private synchronized void giveBack(boolean committed) {
    if (ended) {
      return;
    }
    ended = true;
    // Turning auto-commit on would commit what could not be rolled back.
    if (committed || !endsTransaction() || quietly(connection::rollback)) {
      quietly(this::restore);
    }
    quietly(connection);
  }

  private void restore() throws SQLException {
    if (transactional && wasAutoCommit) {
      connection.setAutoCommit(true);
    }
    if (zoned) {
      run("SET TIME ZONE LOCAL");
    }
    if (formerIsolation != null) {
      connection.setTransactionIsolation(formerIsolation);
    }
  }
}
