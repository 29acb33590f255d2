package dev.aragonite.it.client;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.apache.calcite.avatica.jdbc.JdbcMeta;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.server.AvaticaProtobufHandler;
import org.apache.calcite.avatica.server.HttpServer;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Serves the driver through Avatica's HTTP server, and uses it with Avatica's remote driver. */
class RemoteDriverIT {
  private static final String LOOPBACK = "127.0.0.1";

  private static HttpServer server;
  private static Connection remote;

  @BeforeAll
  static void start(@TempDir Path directory) throws SQLException, IOException {
    LocalService service = new LocalService(new JdbcMeta(H2Library.create(directory)));
    server =
        new HttpServer(0, new AvaticaProtobufHandler(service)) {
          @Override
          protected ServerConnector configureConnector(ServerConnector connector, int port) {
            connector.setHost(LOOPBACK);
            return super.configureConnector(connector, port);
          }
        };
    server.start();
    remote =
        DriverManager.getConnection(
            "jdbc:avatica:remote:serialization=protobuf;url=http://"
                + LOOPBACK
                + ":"
                + server.getPort());
  }

  @AfterAll
  static void stop() throws SQLException {
    try {
      remote.close();
    } finally {
      server.stop();
    }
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
