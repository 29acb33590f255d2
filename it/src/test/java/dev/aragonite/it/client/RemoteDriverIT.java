package dev.aragonite.it.client;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.jdbc.AragoniteDriver;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.jdbc.JdbcMeta;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.server.AvaticaHandler;
import org.apache.calcite.avatica.server.AvaticaJsonHandler;
import org.apache.calcite.avatica.server.AvaticaProtobufHandler;
import org.apache.calcite.avatica.server.HttpServer;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Serves the driver through Avatica's HTTP server, and uses it with Avatica's remote driver. */
@ParameterizedClass(name = "own Meta: {0}, {1}")
@CsvSource({"false,protobuf", "true,protobuf", "true,json"})
class RemoteDriverIT {
  private static final String LOOPBACK = "127.0.0.1";

  private final boolean ownMeta;
  private final String serialization;
  private HttpServer server;
  private Connection served;
  private Connection remote;

  RemoteDriverIT(boolean ownMeta, String serialization) {
    this.ownMeta = ownMeta;
    this.serialization = serialization;
  }

  @BeforeEach
  void start(@TempDir Path directory) throws SQLException, IOException {
    String url = H2Library.create(directory);
    served = DriverManager.getConnection(url);
    LocalService service =
        new LocalService(
            ownMeta
                ? new AragoniteDriver().createMeta(served.unwrap(AvaticaConnection.class))
                : new JdbcMeta(url));
    AvaticaHandler handler =
        serialization.equals("json")
            ? new AvaticaJsonHandler(service)
            : new AvaticaProtobufHandler(service);
    server =
        new HttpServer(0, handler) {
          @Override
          protected ServerConnector configureConnector(ServerConnector connector, int port) {
            connector.setHost(LOOPBACK);
            return super.configureConnector(connector, port);
          }
        };
    server.start();
    remote = connect();
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:avatica:remote:serialization=%s;url=http://%s:%d"
            .formatted(serialization, LOOPBACK, server.getPort()));
  }

  @AfterEach
  void stop() throws SQLException {
    try {
      remote.close();
      assertThat(served.unwrap(AvaticaConnection.class).statementMap, is(Map.of()));
    } finally {
      server.stop();
      served.close();
    }
  }

  @Test
  void eachClientHasItsOwnTransaction() throws SQLException {
    remote.setAutoCommit(false);
    try (Connection other = connect();
        Statement statement = remote.createStatement()) {
      statement.executeUpdate("insert into author values (8, 'Undone')");
      remote.rollback();
      statement.executeUpdate("insert into author values (9, 'Kept')");
      assertThat(rows(other, "select name from author where id > 2"), hasSize(0));
      remote.commit();
      assertThat(rows(other, "select name from author where id > 2"), contains("Kept"));
    }
  }

  @Test
  void carriesValuesOfEachKind() throws SQLException {
    assertThat(
        rows(remote, "values (x'0a0b', date '2020-03-04', 1.5, true, cast(null as int))").get(0),
        endsWith(",2020-03-04,1.5,true,null"));
  }

  @Test
  void readsAViewOverTheDatabase() throws SQLException {
    assertThat(
        rows(remote, "select * from report.pages order by name;"),
        contains("Brontë,1150", "Melville,330"));
    assertThat(rows(remote.getMetaData().getColumns(null, "REPORT", "PAGES", null)), hasSize(2));
  }

  @Test
  void readsAResultOfManyFrames() throws SQLException {
    assertThat(
        rows(remote, "select a.title from book a, book b, book c, book d, book e"), hasSize(243));
  }

  @Test
  void bindsParametersAndRunsBatches() throws SQLException {
    try (PreparedStatement insert = remote.prepareStatement("insert into author values (?, ?)");
        PreparedStatement select =
            remote.prepareStatement("select name from author where id > ? order by id")) {
      for (int id = 3; id <= 4; id++) {
        insert.setInt(1, id);
        insert.setString(2, "O'Brien " + id);
        insert.addBatch();
      }
      assertThat(insert.executeBatch(), is(new int[] {1, 1}));
      select.setInt(1, 2);
      assertThat(rows(select.executeQuery()), contains("O'Brien 3", "O'Brien 4"));
    }
  }

  @Test
  void carriesTheDiagnosticToTheClient() {
    SQLException error =
        assertThrows(SQLException.class, () -> rows(remote, "select titel from book"));
    assertThat(error.getMessage(), containsString("[COLUMN_NOT_FOUND]"));
    assertThat(error.getMessage(), containsString("line 1, column 8"));
  }
}
