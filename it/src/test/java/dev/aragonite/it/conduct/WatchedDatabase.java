package dev.aragonite.it.conduct;

import com.google.common.reflect.Reflection;
import dev.aragonite.testing.TestDatabase;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.commons.dbcp2.BasicDataSource;

/**
 * A real database behind a program's own pool, with a table T(ID, V) of three rows. A test can step
 * in before each JDBC call that the driver makes.
 */
public final class WatchedDatabase implements AutoCloseable {
  interface Watcher {
    void before(String method, Object[] arguments) throws SQLException;
  }

  private static final Set<Class<?>> WATCHED =
      Set.of(Connection.class, Statement.class, PreparedStatement.class, ResultSet.class);

  final TestDatabase.Instance instance;
  final BasicDataSource pool = new BasicDataSource();
  private volatile Watcher watcher = (method, arguments) -> {};

  WatchedDatabase(TestDatabase kind) throws SQLException {
    instance =
        kind.create()
            .execute(
                "create table t (id int primary key, v int)",
                "insert into t values (1, 10), (2, 20), (3, 30)");
    pool.setUrl(instance.url());
    pool.setUsername(instance.user());
    pool.setPassword(instance.password());
  }

  void watch(Watcher next) {
    watcher = next;
  }

  /**
   * A connection with this database as its default schema, and again as OTHER, which the driver
   * takes for a second database. {@code here(n)} is {@code n}, but no database can run it.
   */
  Connection connect() throws SQLException {
    Connection connection =
        DriverManager.getConnection("jdbc:aragonite:caseSensitive=false;conformance=LENIENT");
    SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
    for (String name : Set.of("DB", "OTHER")) {
      root.add(name, JdbcSchema.create(root, name, watched(DataSource.class, pool), null, null));
    }
    root.add("HERE", ScalarFunctionImpl.create(WatchedDatabase.class, "here"));
    connection.setSchema("DB");
    return connection;
  }

  public static int here(int n) {
    return n;
  }

  private <T> T watched(Class<T> type, Object target) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          if (method.getName().equals("equals")) {
            return proxy == arguments[0];
          }
          watcher.before(method.getName(), arguments);
          try {
            Object result = method.invoke(target, arguments);
            return result != null && WATCHED.contains(method.getReturnType())
                ? watched(method.getReturnType(), result)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  @Override
  public void close() throws SQLException {
    try (instance) {
      pool.close();
    }
  }
}
