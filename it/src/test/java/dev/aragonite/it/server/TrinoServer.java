package dev.aragonite.it.server;

import dev.aragonite.testing.LocalServers;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A throwaway Trino on the loopback address, with its TPC-H connector as the catalog {@code tpch}.
 */
final class TrinoServer implements AutoCloseable {
  static final String NOT_INSTALLED =
      "Trino is not installed: put conda-forge's trino-server on the PATH, or set TRINO_HOME, to run this test";

  private static final Duration START_LIMIT = Duration.ofMinutes(3);

  private final Path directory;
  private final int port;
  private final Process process;
  private final Thread shutdownHook = new Thread(this::stop);

  private TrinoServer(Path home) throws IOException {
    directory = Files.createTempDirectory("aragonite-trino");
    port = LocalServers.freePort();
    configure(home);
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-XX:+UseG1GC",
                "-XX:TieredStopAtLevel=1",
                "-Djdk.attach.allowAttachSelf=true",
                "-Dconfig=etc/config.properties",
                "-cp",
                home.resolve("lib") + File.separator + "*",
                "io.trino.server.TrinoServer")
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  static boolean isInstalled() {
    return findHome().isPresent();
  }

  static TrinoServer start() throws IOException, InterruptedException {
    TrinoServer server =
        new TrinoServer(findHome().orElseThrow(() -> new IOException(NOT_INSTALLED)));
    server.awaitFirstQuery();
    return server;
  }

  int port() {
    return port;
  }

  /** TPC-H at the sample's scale. */
  String url() {
    return "jdbc:trino://127.0.0.1:" + port + "/tpch/tiny";
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), "aragonite", null);
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
    stop();
  }

  private void configure(Path home) throws IOException {
    // Trino loads every plugin that it finds, so it is shown only the one needed.
    Path plugins = Files.createDirectory(directory.resolve("plugin"));
    Files.createSymbolicLink(plugins.resolve("tpch"), home.resolve("plugin/tpch"));
    Path catalogs = Files.createDirectories(directory.resolve("etc/catalog"));
    Files.writeString(
        catalogs.resolve("tpch.properties"),
        """
        connector.name=tpch
        tpch.column-naming=STANDARD
        tpch.double-type-mapping=DECIMAL
        """);
    Files.writeString(
        directory.resolve("etc/config.properties"),
        """
        node.environment=test
        node.bind-ip=127.0.0.1
        node.internal-address=127.0.0.1
        http-server.http.port=%1$d
        http-server.log.enabled=false
        discovery.uri=http://127.0.0.1:%1$d
        """
            .formatted(port));
  }

  private void awaitFirstQuery() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (true) {
      try (Connection connection = connect();
          Statement statement = connection.createStatement()) {
        statement.executeQuery("SELECT count(*) FROM region").next();
        return;
      } catch (SQLException notYet) {
        if (!process.isAlive() || Instant.now().isAfter(deadline)) {
          throw new IOException(
              "Trino did not start:\n" + Files.readString(directory.resolve("log")), notYet);
        }
        Thread.sleep(500);
      }
    }
  }

  private void stop() {
    process.destroyForcibly().onExit().join();
    try {
      LocalServers.deleteTree(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<Path> findHome() {
    Stream<Path> conda =
        LocalServers.searchPath().map(programs -> programs.resolveSibling("opt/trino-server"));
    return Stream.concat(Stream.ofNullable(System.getenv("TRINO_HOME")).map(Path::of), conda)
        .filter(home -> Files.isDirectory(home.resolve("plugin/tpch")))
        .map(Path::toAbsolutePath)
        .findFirst();
  }
}
