package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaFileTest {
  @TempDir private Path directory;

  private Run run(String schema, String... arguments) throws IOException {
    Path file = Files.writeString(directory.resolve("schema.sql"), schema);
    return Run.of(
        Stream.concat(Stream.of(arguments), Stream.of("--schema", file.toString()))
            .toArray(String[]::new));
  }

  private String csv(String schema, String query) throws IOException {
    return run(schema, "query", "--format", "csv", query).output();
  }

  @Test
  void readsCommonTypesAndDefaults() throws IOException {
    String schema =
        """
        CREATE EXTENSION IF NOT EXISTS citext;
        CREATE TABLE t (
          id smallserial PRIMARY KEY, value numeric, at timestamptz, doc jsonb, raw bytea, tags text[],
          ok bool NOT NULL DEFAULT true, note text DEFAULT 'a[] smallserial', twice int GENERATED ALWAYS AS (id * 2) STORED);
        CREATE INDEX ON t USING gin (doc);
        INSERT INTO t (value, at, doc, raw, tags) VALUES (1.255, '2020-01-02 03:04:05+01', '{}', '\\xC0DE', ARRAY['x']);
        """;
    assertThat(
        csv(schema, "select * from t"),
        is(
            "id,value,at,doc,raw,tags,ok,note,twice\n1,1.255,2020-01-02 02:04:05,{},c0de,\"[\"\"x\"\"]\",true,a[] smallserial,2\n"));
  }

  @Test
  void insertMayLeaveOutOnlyWhatHasADefault() throws IOException {
    String schema =
        "create table t (id serial primary key, a int not null default 1, b int not null)";
    assertThat(run(schema, "check", "insert into t (b) values (1)").status(), is(0));
    assertThat(run(schema, "check", "insert into t (a) values (1)").status(), is(1));
  }

  @Test
  void viewsAreAnalysedDownToTheirTables() throws IOException {
    String schema =
        "create table t (a int); insert into t values (7); create view v (b) as select a::text from t;"
            + " create view w as select * from v";
    assertThat(csv(schema, "select b from w"), is("b\n7\n"));
    assertThat(
        run(schema, "explain", "select b from w").output(), containsString("table=[[public, t]]"));
  }

  @Test
  void viewThatOnlyH2UnderstandsStillHasRows() throws IOException {
    assertThat(
        csv(
            "create view v as select rawtohex(x'41') h from system_range(1, 2)",
            "select max(h) m from v"),
        is("m\n41\n"));
  }

  @Test
  void namesThatMatchAsPatternsStayApart() throws IOException {
    assertThat(
        csv("create table t_1 (a int); create table t01 (b int)", "select * from t_1"), is("a\n"));
  }

  @Test
  void errorsNameTheLine() throws IOException {
    assertThat(
        run("\r\n\r\ncreate table t (\r\n  a int nt null\r\n)", "check", "select 1").misuse(),
        containsString("schema.sql:4: syntax error at 'nt null'"));
    assertThat(
        run("create table t (\n  a int,\n  b intt)", "check", "select 1").misuse(),
        containsString("schema.sql:3: Unknown data type"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create alias magnitude for 'java.lang.Math.abs(int)'",
        "create table t as select file_read('%s/schema.sql') a",
        "call csvwrite('%s/out.csv', 'select 1')",
        "runscript from '%s/schema.sql'",
        "alter user loader admin true"
      })
  void mayNotRunCodeOrTouchFiles(String statement) throws IOException {
    assertThat(
        run(statement.formatted(directory), "check", "select 1").misuse(),
        containsString("schema.sql:1: a schema file may"));
    assertThat(Files.exists(directory.resolve("out.csv")), is(false));
  }
}
