package dev.aragonite.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.jdbc.CalciteConnection;

/**
 * Those who use a connection: its JDBC caller, and the clients of any service over its {@link
 * Meta}. They share the catalog, and each has a transaction of its own.
 */
final class Clients {
  private final CalciteConnection calcite;
  private final Session host;
  private final Map<String, Session> sessions = new ConcurrentHashMap<>();
  private final Map<Integer, ServedStatement> statements = new ConcurrentHashMap<>();

  Clients(CalciteConnection calcite, String hostId) {
    this.calcite = calcite;
    this.host = new Session(calcite, null);
    sessions.put(hostId, host);
  }

  Session session(String client) {
    return sessions.computeIfAbsent(client, id -> new Session(calcite, host));
  }

  /** Calcite's connection holds the default schema. */
  Meta.ConnectionProperties sync(Meta.ConnectionHandle client, Meta.ConnectionProperties changes)
      throws SQLException {
    ConnectionPropertiesImpl settings = session(client.id).sync(changes);
    Meta.ConnectionProperties shared =
        AragoniteConnection.metaOf(calcite).connectionSync(client, changes);
    if (changes.getSchema() != null) {
      // Avatica ignores a new name that differs from the old one only in case.
      shared.setSchema(changes.getSchema());
    }
    settings.setCatalog(shared.getCatalog()).setSchema(shared.getSchema());
    return settings.setDirty(false);
  }

  ServedStatement statement(Meta.StatementHandle handle) {
    return statements.computeIfAbsent(
        handle.id, id -> new ServedStatement(handle, session(handle.connectionId)));
  }

  void closeStatement(int id) {
    ServedStatement statement = statements.remove(id);
    if (statement != null) {
      statement.close();
    }
  }

  void close(String client) {
    Session session = sessions.remove(client);
    if (session != null) {
      statements.forEach(
          (id, statement) -> {
            if (statement.session() == session) {
              closeStatement(id);
            }
          });
      session.close();
    }
  }

  void closeAll() {
    List.copyOf(sessions.keySet()).forEach(this::close);
  }
}
