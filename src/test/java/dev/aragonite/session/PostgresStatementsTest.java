package dev.aragonite.session;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.lineage.Lineage;
import dev.aragonite.lineage.LineageFormats;
import dev.aragonite.lineage.Pipeline;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresStatementsTest {
  private Sql sql;

  @BeforeEach
  void connect() throws SQLException {
    sql = new Sql("postgresql");
    sql.run(
        """
        create type mood as enum ('up');
        create domain positive as int check (value > 0);
        create table t (k serial primary key, v varchar(3) unique, n positive, m mood);
        create table kid (k bigint references t);
        create unique index on t (lower(v));
        create view w as select k, v from t;
        insert into t (v) values ('a'), ('b');
        insert into kid values (1)""");
  }

  @AfterEach
  void close() throws SQLException {
    sql.close();
  }

  @Test
  void aViewKeepsItsTableThroughRenames() throws SQLException {
    sql.run(
        """
        alter table t rename to old;
        alter table old rename v to name;
        alter table old drop column n, add column more int default 1;
        create table t (other text);
        insert into old (name) values ('c')""");
    assertThat(sql.rows("select * from w"), is("1,a 2,b 3,c"));
  }

  @Test
  void aTableIsMadeFromWindowsAndGroupingSets() throws SQLException {
    sql.run(
        """
        create table a as select distinct on (n) k, sum(k) over (partition by m order by k rows 1 preceding) from t order by n, k desc;
        create table b as select count(*) from t group by grouping sets ((m, v), ())""");
    assertThat(sql.rows("select * from a"), is("2,3"));
    assertThat(sql.rows("select * from b"), is("1 1 2"));
  }

  @Test
  void aParameterIsAnArgumentOfADeclaredTableFunction() throws SQLException {
    sql.run("create function f(n int) returns table (a text) language sql as 'select 1'");
    assertThat(sql.pretend("select * from f($1)").rowType().getFieldNames(), is(List.of("a")));
  }

  @Test
  void theDefinitionsOfABlockAreFollowed() throws SQLException {
    sql.connection
        .scripts()
        .pretend(
            """
            do $$ begin
              if not exists (select) then alter table t add extra int; end if;
              execute 'create table made (a int)';
              alter table t add k int; -- It has this one.
            exception when duplicate_column then null;
            end $$""");
    assertThat(
        sql.pretend("select extra, a, k from t, made").rowType().getFieldNames(),
        is(List.of("extra", "a", "k")));
  }

  @Test
  void theConditionOfAViewPicksTheRowsThatAreWritten() throws SQLException {
    sql.run(
        """
        create view late as select k, n from t where k > 1;
        create view five as select k, n from t where n = 5;
        update late set n = 7;
        insert into five (k) values (9);
        create view checked as select k, n from t where n > 5 with check option;
        create view above as select * from checked""");
    assertThat(sql.rows("select k, n from t"), is("1,null 2,7 9,null"));
    assertThat(sql.error("update above set n = 1"), is("UNSUPPORTED_FEATURE"));
  }

  @Test
  void namedParametersAreNumberedAfterTheOthers() throws SQLException {
    try (PreparedStatement query =
        sql.connection.prepareStatement(
            "select sqlc.embed(t) from t where k in (@k, sqlc.arg(k), :k) and v in ($1, :'v')")) {
      query.setString(1, "b");
      query.setInt(2, 2);
      query.setString(3, "z");
      try (ResultSet rows = query.executeQuery()) {
        rows.next();
        assertThat(rows.getString("v"), is("b"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          insert into t (n) values (1) on conflict (n) do nothing     | INVALID_DEFINITION
          select f(v) from t                                          | NO_MATCHING_SIGNATURE
          select a from f(1, 2)                                       | COLUMN_NOT_FOUND
          select date_trunc('dya', now())                             | INVALID_CALL
          create extension pgcrypto; select 1::string                 | TYPE_NOT_FOUND
          declare c cursor for select nope from t                     | COLUMN_NOT_FOUND
          create view j as select 1 as x; delete from j               | NOT_WRITABLE
          """)
  void checkingFindsAMistake(String script, ErrorClass error) throws SQLException {
    sql.pretend(
        """
        create function f(int) returns table (a int) return 1;
        create function f(int, int) returns table (b int) return 1;
        create function year(date) returns int return 1;
        create operator === (leftarg = int, rightarg = int, function = f);
        select b, year(current_date), b === 1 from f(1, '2');
        insert into t (v) values ('c') on conflict (lower(v)) do nothing""");
    assertThat(
        assertThrows(AnalysisException.class, () -> sql.pretend(script))
            .diagnostics()
            .get(0)
            .errorClass(),
        is(error));
  }

  @Test
  void aFieldOfARowComesFromItsColumn() throws SQLException {
    Lineage lineage = sql.pretend("select (r).v from (select t as r from t) q").lineage();
    assertThat(LineageFormats.text(lineage), is("v <- public.t.v\n"));
  }

  @Test
  void aColumnIsTracedThroughItsRename() throws SQLException {
    Pipeline pipeline = new Pipeline();
    for (String statement :
        List.of("create table a as select v from t", "alter table a rename v to x")) {
      pipeline.add(sql.pretend(statement).plan(), statement);
    }
    assertThat(
        pipeline.upstream(pipeline.find("a.x")).stream()
            .map(link -> link.from().toString())
            .toList(),
        is(List.of("public.a.v", "public.t.v")));
  }

  @Test
  void aPercentileComesFromItsKey() throws SQLException {
    Lineage lineage =
        sql.pretend("select percentile_cont(0.5) within group (order by n) as p from t").lineage();
    assertThat(LineageFormats.text(lineage), containsString("p <- public.t.n"));
  }

  @Test
  void aDefaultMayNameTheSchemaOfItsFunction() throws SQLException {
    sql.run(
        "create table d (s text default pg_catalog.lower('A'), a int); insert into d (a) values (1)");
    assertThat(sql.rows("select * from d"), is("a,1"));
  }

  @Test
  void aConstantMakesAColumnOfText() throws SQLException {
    sql.run(
        "create table c as select distinct on (k) 'a' as s from t; insert into c values ('longer')");
    assertThat(sql.rows("select * from c"), is("a a longer"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "create function f(int) returns int return 1; drop function f(integer); create function f(bigint) returns text return 'a'; select upper(f(1))",
        "create function f(int) returns int return 1; create function f(numeric) returns text return 'a'; select f(1) + 1, upper(f(1.5))",
        "create aggregate max(uuid) (sfunc = f, stype = uuid); select max(gen_random_uuid()), max(k) from t",
        "create function f() returns int return 1; create view fv as select f(); drop function f cascade; create view fv as select 1",
        "create function f() returns void as 'begin create table made (a int)'; drop table made",
        "create temp table c (a int) on commit drop; create temp table c (b int); select b from c",
        "create table d (id uuid default public.uuid_generate_v4(), a int); insert into d (a) values (1)",
        "alter index t_v_key rename to old; create index t_v_key on t (n); drop index t_v_key; alter table t drop constraint t_v_key; insert into t (v) values ('c') on conflict (v) do nothing",
        "create table d (m mood default 'up'::mood, a int); alter type mood rename to other; insert into d (a) values (1)",
        "drop table t cascade; create sequence t_k_seq"
      })
  void checkingFindsNoMistake(String script) {
    assertDoesNotThrow(() -> sql.pretend(script));
  }

  @Test
  void aViewSeesTheReplacementOfOneBelowIt() throws SQLException {
    sql.run(
        "create view top as select * from w; create or replace view w as select k * 2 as k, v, n from t");
    assertThat(sql.rows("select * from top"), is("2,a 4,b"));
    sql.run("drop view w cascade");
    assertThat(sql.error("select * from top"), is("TABLE_NOT_FOUND"));
  }

  @Test
  void aMaterializedViewChangesOnlyWhenRefreshed() throws SQLException {
    sql.run("create materialized view c as select count(*) from w; delete from t where k = 2");
    assertThat(sql.rows("select * from c"), is("2"));
    sql.run("refresh materialized view c");
    assertThat(sql.rows("select * from c"), is("1"));
  }

  @Test
  void aChangeOfTypeConvertsTheRows() throws SQLException {
    sql.run(
        "alter table t alter n type text using v || k; alter type mood add value 'down'; update t set m = 'down' where k = 1");
    assertThat(sql.rows("select n from t where m = 'down'"), is("a1"));
  }

  @Test
  void aPreparedQueryDoesNotReadAColumnThatHasGone() throws SQLException {
    try (PreparedStatement query = sql.connection.prepareStatement("select k from kid")) {
      sql.run("alter table kid alter k type int");
      assertThat(
          assertThrows(SQLException.class, () -> query.executeQuery().next()).getMessage(),
          containsString("altered"));
    }
  }

  @Test
  void lineageFollowsATableThatIsBuiltAndThenRenamed() throws SQLException {
    Lineage renamed =
        sql.pretend("create table fresh as select v from t; alter table fresh rename to final")
            .lineage();
    assertThat(
        renamed.output() + " " + renamed.columns().get(0).sources().direct(),
        is("[public, final] [public.fresh.v]"));
  }

  @Test
  void theSearchPathSaysWhereNamesAreFoundAndMade() throws SQLException {
    sql.run("create schema s; set search_path to missing, s, public; create table t as select 7 k");
    assertThat(sql.rows("select t.k, count(*) from t, w group by 1"), is("7,2"));
    sql.run("reset search_path");
    assertThat(sql.rows("select max(k) from t union select k from s.t"), is("2 7"));
  }

  @Test
  void declaredFunctionsAreCheckedAndNotRun() throws SQLException {
    sql.run(
        """
        create function f(int) returns int as '' language sql;
        create function f(text, b date default null) returns text as '' language sql;
        create function g() returns setof t as '' language sql""");
    assertThat(
        sql.pretend("select f(k) a, f(v) b from g()").rowType().toString(),
        is("RecordType(INTEGER a, VARCHAR b)"));
    assertThat(sql.error("select f(true)"), is("NO_MATCHING_SIGNATURE"));
    assertThat(sql.error("select f(1)"), is("UNSUPPORTED_FEATURE"));
    assertThat(sql.error("select * from g()"), is("UNSUPPORTED_FEATURE"));
  }

  @Test
  void anExtensionBringsTypesButHidesNoMistake() throws SQLException {
    sql.pretend(
        "create extension postgis; create table p (at geometry(Point, 4326)); select st_x(at) from p");
    assertThat(sql.error("select nope(1)"), is("FUNCTION_NOT_FOUND"));
    assertThat(sql.error("select * from nope"), is("TABLE_NOT_FOUND"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          insert into t (v) values ('c'), ('a') | CONSTRAINT_VIOLATED
          insert into t (v) values ('A') | CONSTRAINT_VIOLATED
          insert into t (v, n) values ('c', 0) | CONSTRAINT_VIOLATED
          insert into t (v, m) values ('c', 'down') | INVALID_LITERAL
          insert into t (v) select repeat(v, 4) from t | VALUE_TOO_LONG
          insert into kid values (3) | CONSTRAINT_VIOLATED
          update t set k = 2 | CONSTRAINT_VIOLATED
          delete from t | CONSTRAINT_VIOLATED
          truncate t | CONSTRAINT_VIOLATED
          insert into t (k) values (1) on conflict do nothing | UNSUPPORTED_FEATURE
          alter table t add check (k > 1) | CONSTRAINT_VIOLATED
          alter table t add check (nope > 1) | COLUMN_NOT_FOUND
          alter table t alter n set not null | NULL_NOT_ALLOWED
          alter table t drop column v | DEPENDENT_OBJECT
          drop table t | DEPENDENT_OBJECT
          create index on t (nope) | COLUMN_NOT_FOUND
          create or replace view w as select v from t | INVALID_DEFINITION
          set search_path = ''; create table u (a int) | INVALID_DEFINITION
          alter table t add primary key (v) | INVALID_DEFINITION
          begin | UNSUPPORTED_FEATURE
          do 'begin end' | UNSUPPORTED_FEATURE
          """)
  void aMistakeIsNamedAndChangesNothing(String script, String error) throws SQLException {
    assertThat(sql.error(script), is(error));
    assertThat(sql.rows("select * from public.t"), is("1,a,null,null 2,b,null,null"));
  }
}
