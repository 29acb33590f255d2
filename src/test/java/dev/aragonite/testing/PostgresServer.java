package dev.aragonite.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A throwaway PostgreSQL on the loopback address. Text sorts by code point, as in Calcite. */
public final class PostgresServer implements AutoCloseable {
  public static final String USER = "postgres";
  public static final String NOT_INSTALLED =
      "PostgreSQL is not installed: put its initdb on the PATH to run this test";

  /** PostgreSQL refuses to run as root, which is who runs the build in most containers. */
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  private static final String UNPRIVILEGED_USER = "nobody";

  private final Path programs;
  private final Path directory;
  private final int port;
  private final String password = UUID.randomUUID().toString();
  private final Thread shutdownHook = new Thread(this::stop);

  private PostgresServer(Path programs) throws IOException {
    this.programs = programs;
    this.directory = Files.createTempDirectory("aragonite-postgres");
    this.port = LocalServers.freePort();
  }

  public static boolean isInstalled() {
    return findPrograms().isPresent();
  }

  public static PostgresServer start() throws IOException {
    PostgresServer server =
        new PostgresServer(findPrograms().orElseThrow(() -> new IOException(NOT_INSTALLED)));
    Runtime.getRuntime().addShutdownHook(server.shutdownHook);
    server.initializeAndStart();
    return server;
  }

  public int port() {
    return port;
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  public String password() {
    return password;
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), USER, password);
  }

  /** What {@code pg_dump} writes with these options. */
  public String dump(String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of(
            "-f",
            "dump.sql",
            "postgresql://%s:%s@127.0.0.1:%d/postgres".formatted(USER, password, port)));
    run(
        programs.resolve("initdb").toRealPath().resolveSibling("pg_dump").toString(),
        arguments.toArray(String[]::new));
    return Files.readString(directory.resolve("dump.sql"));
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
    stop();
  }

  private void initializeAndStart() throws IOException {
    Files.writeString(directory.resolve("password"), password);
    if (ROOT) {
      LocalServers.run(directory, List.of("chown", "-R", UNPRIVILEGED_USER, directory.toString()));
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        USER,
        "--auth=scram-sha-256",
        "--pwfile=password",
        "--encoding=UTF8",
        "--locale=C",
        "--no-sync");
    String settings =
        "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c jit=off -p "
            + port;
    run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings);
  }

  private void stop() {
    try {
      if (Files.exists(directory.resolve("data/postmaster.pid"))) {
        run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
      }
      LocalServers.deleteTree(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("runuser", "-u", UNPRIVILEGED_USER, "--"));
    }
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    LocalServers.run(directory, command);
  }

  /** Looks on the PATH, then where Debian keeps each version, newest first. */
  private static Optional<Path> findPrograms() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    Stream<Path> debian =
        Stream.ofNullable(versions)
            .flatMap(Stream::of)
            .map(version -> version.toPath().resolve("bin"))
            .sorted(Comparator.reverseOrder());
    return Stream.concat(LocalServers.searchPath(), debian)
        .filter(candidate -> Files.isExecutable(candidate.resolve("initdb")))
        .findFirst();
  }
}
