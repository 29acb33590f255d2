package dev.aragonite.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A throwaway MariaDB on the loopback address, which stops with the JVM. */
final class MariaDbServer {
  static final String USER = "root";
  static final String NOT_INSTALLED =
      "MariaDB is not installed: install Debian's mariadb-server-core and mariadb-client-core";

  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  private final Path directory = Files.createTempDirectory("aragonite-mariadb");
  private final int port = LocalServers.freePort();
  private final String password = UUID.randomUUID().toString();
  private final Process process;

  MariaDbServer() throws IOException {
    String data = "--datadir=" + directory.resolve("data");
    String smallLog = "--innodb-log-file-size=16M";
    LocalServers.run(
        directory,
        List.of(
            find("mariadb-install-db").orElseThrow().toString(),
            "--no-defaults",
            data,
            smallLog,
            "--skip-test-db",
            "--auth-root-authentication-method=normal"));
    Path start =
        Files.writeString(
            directory.resolve("start.sql"),
            "ALTER USER root@'127.0.0.1' IDENTIFIED BY '" + password + "';");
    process =
        new ProcessBuilder(
                find("mariadbd").orElseThrow().toString(),
                "--no-defaults",
                data,
                smallLog,
                "--user=" + System.getProperty("user.name"),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + directory.resolve("socket"),
                "--skip-name-resolve",
                "--init-file=" + start,
                "--character-set-server=utf8mb4",
                "--innodb-flush-log-at-trx-commit=0")
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    awaitFirstConnection();
  }

  static boolean isInstalled() {
    return find("mariadbd").isPresent() && find("my_print_defaults").isPresent();
  }

  String url(String database) {
    return "jdbc:mariadb://127.0.0.1:" + port + "/" + database;
  }

  String password() {
    return password;
  }

  private void awaitFirstConnection() throws IOException {
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (true) {
      try {
        DriverManager.getConnection(url(""), USER, password).close();
        return;
      } catch (SQLException notYet) {
        if (!process.isAlive() || Instant.now().isAfter(deadline)) {
          throw new IOException(
              "MariaDB did not start:\n" + Files.readString(directory.resolve("log")), notYet);
        }
        LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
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

  private static Optional<Path> find(String program) {
    return Stream.concat(LocalServers.searchPath(), Stream.of(Path.of("/usr/sbin")))
        .map(programs -> programs.resolve(program))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
