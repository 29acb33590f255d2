package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import dev.aragonite.cli.catalog.DatabaseCatalog;
import dev.aragonite.testing.LocalServers;
import dev.aragonite.testing.PostgresServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check} and {@code lineage} with the types, functions and views of a live PostgreSQL. */
class LiveDefinitionsTest {
  private static final String SCHEMA =
      """
      CREATE EXTENSION cube;
      CREATE SCHEMA "Mart";
      CREATE TYPE mood AS ENUM ('it''s fine', 'bad');
      CREATE DOMAIN cents AS int;
      CREATE TYPE pair AS (a int, b text);
      CREATE TABLE guest (id serial PRIMARY KEY, name text NOT NULL, mood mood, paid cents, extra jsonb, seat cube, pair pair);
      CREATE FUNCTION tip(amount int, rate numeric DEFAULT 0.1) RETURNS numeric LANGUAGE sql AS 'SELECT amount * rate';
      CREATE FUNCTION age(int) RETURNS int LANGUAGE sql AS 'SELECT $1';
      CREATE FUNCTION seats(n int) RETURNS TABLE (seat int, label text) LANGUAGE sql AS 'SELECT 1, ''a''';
      CREATE FUNCTION ids(VARIADIC int[]) RETURNS SETOF int LANGUAGE sql AS 'SELECT 1';
      CREATE AGGREGATE glue(text) (SFUNC = textcat, STYPE = text);
      CREATE VIEW "Mart".totals AS SELECT 1::numeric AS total;
      CREATE MATERIALIZED VIEW tips AS SELECT id, tip(paid) AS tip FROM guest WHERE mood <> 'bad';
      CREATE OR REPLACE VIEW "Mart".totals AS SELECT sum(tip) AS total FROM tips;
      CREATE FUNCTION all_tips() RETURNS SETOF tips LANGUAGE sql AS 'TABLE tips';
      """;

  private static PostgresServer server;

  @BeforeAll
  static void start() throws IOException, SQLException {
    LocalServers.assumeInstalled(PostgresServer.isInstalled(), PostgresServer.NOT_INSTALLED);
    server = PostgresServer.start();
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(SCHEMA);
    }
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  private static Run run(String command, String profile, String sql) {
    return Run.with(
        "",
        Map.of(DatabaseCatalog.PASSWORD_VARIABLE, server.password()),
        false,
        command,
        "--profile",
        profile,
        "--jdbc",
        server.url(),
        "--user",
        PostgresServer.USER,
        sql);
  }

  @Test
  void knowsItsFunctionsTypesAndKeys() {
    Run run =
        run(
            "check",
            "postgresql",
            """
            SELECT tip(paid), tip($1, rate => 1) FROM guest;
            SELECT name, extra -> 'a', (pair).b, cube_dim(seat), age(id) FROM guest GROUP BY id;
            SELECT glue(label), max(s.seat), max(i) FROM seats($1) s, ids(1, 2) i;
            SELECT ids(id) + 1, (seats(id)).label FROM all_tips();
            SELECT * FROM tip(1), guest WHERE mood = 'it''s fine';
            INSERT INTO guest (name) VALUES ('a')""");
    assertThat(run.output() + run.err(), not(containsString("warning")));
  }

  @Test
  void findsMistakesWithThem() {
    Run run = run("check", "postgresql", "SELECT 1 FROM guest WHERE mood = 'good'; SELECT tipp(1)");
    assertThat(run.out(), containsString("'good' is not a value of type mood"));
    assertThat(run.out(), containsString("Function 'tipp' not found"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"calcite", "postgresql"})
  void tracesThroughItsViews(String profile) {
    String lineage = run("lineage", profile, "SELECT total FROM \"Mart\".totals").output();
    assertThat(lineage, containsString("public.guest.paid"));
    assertThat(lineage, containsString("public.guest.mood"));
  }
}
