package dev.aragonite.database.connection;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The connections that statements share until a commit or a rollback: one for each database. Only
 * one database may be written, since two cannot commit as one.
 */
public final class Transaction {
  private final Map<Database, Lease> leases = new HashMap<>();
  private @Nullable Lease written;
  private boolean lost;

  /** Makes the writes last, or throws with all of them undone. A new transaction then begins. */
  public synchronized void commit() throws SQLException {
    try {
      if (lost) {
        throw ErrorClass.TRANSACTION_ROLLED_BACK.at(Origin.NONE).toException();
      }
      if (written != null) {
        written.commit();
      }
      for (Lease lease : leases.values()) {
        if (lease != written) {
          Lease.quietly(lease::commit);
        }
      }
    } finally {
      rollback();
    }
  }

  /** Undoes the writes. A new transaction then begins. */
  public synchronized void rollback() {
    leases.values().forEach(Lease::rollback);
    leases.clear();
    written = null;
    lost = false;
  }

  /** Whether a database has been used since the last commit or rollback. */
  public synchronized boolean hasBegun() {
    return lost || !leases.isEmpty();
  }

  synchronized @Nullable Lease find(Database database) {
    if (lost) {
      throw ErrorClass.TRANSACTION_ROLLED_BACK
          .at(Origin.NONE)
          .withHelp("Call rollback() to begin a new one")
          .toException();
    }
    return leases.get(database);
  }

  /** The lease to use: this one, unless another thread's came first. */
  synchronized Lease add(Database database, Lease lease) {
    Lease earlier = leases.putIfAbsent(database, lease);
    if (earlier == null) {
      return lease;
    }
    lease.rollback();
    return earlier;
  }

  synchronized void checkWritable(Lease lease) {
    if (written != null && written != lease) {
      throw ErrorClass.NOT_IN_TRANSACTION
          .at(Origin.NONE, "A write to a second database")
          .toException();
    }
  }

  synchronized void markWritten(Lease lease) {
    written = lease;
  }

  /** Gives up a connection that a failure has spoilt. The loss of earlier writes must be told. */
  synchronized void abandon(Lease lease) {
    lease.rollback();
    leases.values().remove(lease);
    lost |= lease == written;
  }
}
