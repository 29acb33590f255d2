package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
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
  void aDumpMayFirstDropWhatIsNotThere() throws IOException {
    String schema =
        "alter table only t drop constraint k; drop table t; drop schema s; create table t (a int)";
    assertThat(run(schema, "check", "select a from t").status(), is(0));
    assertThat(run(schema, "check", "drop table u").status(), is(1));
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
  void namesThatMatchAsPatternsStayApart() throws IOException {
    assertThat(
        csv("create table t_1 (a int); create table t01 (b int)", "select * from t_1"), is("a\n"));
  }

  @Test
  void aMistakeIsOneDiagnosticAndTheLoadGoesOn() throws IOException {
    String schema =
        "\uFEFF\r\n\r\ncreate table t (\r\n  a int nt null\r\n);\r\ncreate view v as select a from t;\r\n"
            + "create index on t (a); create table u (b intt); create table w as select 5 c";
    Run check = run(schema, "check", "select a, b, c from v, u, w; select d from w");
    assertThat(
        Pattern.compile("error\\[(\\w+).*\n.*?(\\d+):\\d+\n")
            .matcher(check.out())
            .results()
            .map(error -> error.group(1) + " " + error.group(2))
            .toList(),
        contains("PARSE_ERROR 4", "TYPE_NOT_FOUND 7", "COLUMN_NOT_FOUND 1"));
    Run query = run(schema, "query", "--format", "csv", "select c from w");
    assertThat(query.output(), is("c\n5\n"));
    assertThat(query.err(), containsString("warning[PARSE_ERROR"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "do $$ begin delete from t; end $$",
        "create function f() returns int as 'delete from t returning 1' language sql; select f()",
        "create function f() returns trigger as 'begin delete from t; end' language plpgsql;"
            + " create trigger g after insert on u execute function f(); insert into u values (2)",
        "alter table t add foreign key (a) references u on delete cascade; delete from u",
        "copy t from 'rows.csv'",
        "insert into t values (1",
        "insert into t values (1)",
        "set timezone = 'Asia/Tokyo'; insert into t values (2)"
      })
  void rowsThatAreNotFollowedAreRefused(String change) throws IOException {
    String schema =
        "create table t (a int unique); create table u (a int primary key); create table other as select 3 b;"
            + " insert into t values (1); insert into u values (1);"
            + change;
    Run refused = run(schema, "query", "select count(*) from t");
    assertThat(refused.out(), is(""));
    assertThat(refused.err(), containsString("error[UNKNOWN_ROWS"));
    assertThat(csv(schema, "select b from other"), is("b\n3\n"));
  }

  @Test
  void anEnumIsComparedButNotOrderedAsText() throws IOException {
    String schema =
        "create type size as enum ('small', 'big'); create table t (s size); insert into t values ('small'), ('big');"
            + " create view v as select s from t";
    assertThat(csv(schema, "select s from v where s = 'big'"), is("s\nbig\n"));
    for (String query : List.of("select s from v order by s", "select s from t where s > 'big'")) {
      assertThat(
          run(schema, "query", query).err(), containsString("Ordering the values of an enum"));
    }
  }

  @Test
  void aValueThatIsNotReadCostsOnlyItsColumn() throws IOException {
    String schema =
        "create table t (a text, at timestamp not null);\ncopy t (a, at) from stdin;\n"
            + "x\\ty\t2020-01-02 03:04:05.678901\n\\N\t2020-01-02 03:04:05\n\\.\n";
    assertThat(csv(schema, "select char_length(a) n from t"), is("n\n3\n\n"));
    for (String query : List.of("table t", "select a from t where t.\"at\" is null")) {
      assertThat(
          run(schema, "query", query).err(),
          containsString("column 'at' has a value that is not read"));
    }
  }

  @Test
  void theExampleOfTheManualHasItsRows() {
    assertThat(
        Run.of(
                "query",
                "--schema",
                "model/shop.sql",
                "--format",
                "csv",
                "select * from spending order by spent; select count(joined) n from customers")
            .output(),
        is("name,spent\nCafé Lumière,19.75\n青山商店,140.00\n\nn\n2\n"));
  }

  @Test
  void explainShowsADefinitionAndThenUsesIt() {
    assertThat(
        Run.of("explain", "--profile", "spark", "create table x as select 1 a; select a from x")
            .output(),
        containsString("table=[[default, x]]"));
  }

  @Test
  void aSearchPathEndsWithTheSchemaFiles() throws IOException {
    String schema = "create schema s; set search_path = s; create table t (a int)";
    assertThat(
        run(schema, "check", "--profile", "postgresql", "table s.t; set search_path to s; table t")
            .status(),
        is(0));
    assertThat(
        run(schema, "check", "--profile", "postgresql", "table t").out(),
        containsString("TABLE_NOT_FOUND"));
  }

  @Test
  void aScriptMayMakeATableWithTheNameOfOneOfTheSamples() {
    String script =
        "create table nation as select r_name from region; insert into nation values ('x'); select count(*) n from nation";
    assertThat(
        Run.of("query", "--profile", "spark", "--format", "csv", script).output(), is("n\n6\n"));
  }
}
