package dev.aragonite.session;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.lineage.Lineage;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.View;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.schema.SchemaPlus;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SparkStatementsTest {
  private Sql sql;

  @BeforeEach
  void connect() throws SQLException {
    sql = new Sql("spark");
    sql.run(
        "create table t (k int, v string) using delta; insert into t values (1, 'a'), (2, 'b')");
  }

  @AfterEach
  void close() throws SQLException {
    sql.close();
  }

  @Test
  void aTemporaryViewHidesATableUntilItIsDropped() throws SQLException {
    sql.run("create view lasting as select k from t; create temp view t (k) as values (9)");
    assertThat(sql.rows("select k from t"), is("9"));
    assertThat(sql.rows("select k from spark_catalog.default.t"), is("1 2"));
    sql.run("alter table default.t add column w int");
    assertThat(sql.rows("select * from lasting"), is("1 2"));
    sql.run("drop view t; create global temporary view g as select max(k) from t");
    assertThat(sql.rows("select * from global_temp.g"), is("2"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select t.k from t version as of 1",
        "select session_window.end from s group by session_window(now(), '1 hour')",
        "update s set c.a = 1, s.c.b = 2",
        "insert overwrite s partition (p = 1) if not exists select c from s"
      })
  void isCheckedAndNotRun(String statement) throws SQLException {
    sql.run("create table s (c struct<a: int, b: int>, p int) partitioned by (p)");
    assertThat(sql.error(statement), is("UNSUPPORTED_FEATURE"));
    sql.pretend(statement);
  }

  @Test
  void aConstantMakesAColumnOfStrings() throws SQLException {
    sql.run("create table c as select 'a' as s; insert into c values ('longer')");
    assertThat(sql.rows("select * from c"), is("a longer"));
  }

  @Test
  void theColumnsOfAFileAreNotKnown() {
    assertThat(sql.error("select a from parquet.`/data/a`"), is("UNKNOWN_COLUMNS"));
  }

  @Test
  void aViewKeepsItsColumnsAndFollowsItsTablesName() throws SQLException {
    sql.run(
        "create view inner as select * from t; create view outer as select * from inner; drop table t");
    assertThat(sql.error("select * from outer"), is("INVALID_VIEW"));
    sql.run("create table t as select true extra, 'z' v, 7 k");
    assertThat(sql.rows("select * from outer"), is("7,z"));
    assertThat(
        sql.error("create or replace view inner as select * from outer"), is("RECURSIVE_VIEW"));
  }

  @Test
  void partitionColumnsComeLastAndOverwriteTakesOnlyItsPartition() throws SQLException {
    sql.run(
        """
        create table p (day string, n int) using parquet partitioned by (day);
        insert into p values (1, 'mon'), (2, 'tue');
        insert overwrite table p partition (day = 'mon') select n + 10 from p;
        insert into p by name select 'wed' day, 3L n""");
    assertThat(sql.rows("select * from p"), is("11,mon 12,mon 2,tue 3,wed"));
    assertThat(sql.run("insert overwrite p select max(n), 'sun' from p"), is(1L));
    assertThat(sql.rows("select * from p"), is("12,sun"));
  }

  @Test
  void aNewColumnComesBeforeThoseThatPartition() throws SQLException {
    sql.run(
        """
        create table p (day string, n int) using parquet partitioned by (day);
        create table q like p;
        alter table q add columns (m int);
        insert into q values (1, 2, 'mon')""");
    assertThat(sql.rows("select n, m, day from q"), is("1,2,mon"));
  }

  @Test
  void aColumnKeepsToItsDeclaredLength() throws SQLException {
    sql.run("create table c (a char(3), b varchar(3)); insert into c values ('x', 'abc  ')");
    assertThat(
        sql.rows("select length(a), length(b), a = 'x', a = 'x  ', a like 'x' from c"),
        is("3,3,true,true,false"));
    assertThat(sql.error("insert into c values ('x', 'long')"), containsString("TOO_LONG"));
  }

  @Test
  void eachRowOfAMergeTakesItsFirstClause() throws SQLException {
    sql.run("insert into t values (3, 'c'), (4, null), (5, 'e')");
    long count =
        sql.run(
            """
            merge into t using (select * from values (1, 'x', 0), (2, 'y', 0), (4, 'z', 0), (6, 'n', 0)) s (k, v, more)
            on t.k = s.k
            when matched and t.v = 'a' then delete
            when matched and t.v < 'c' then update set k = s.k + 4
            when matched then update set *
            when not matched then insert *
            when not matched by source and k = 3 then update set v = 'old'""");
    assertThat(count, is(5L));
    assertThat(sql.rows("select * from t"), is("3,old 4,z 5,e 6,b 6,n"));
  }

  @Test
  void aPreparedInsertRunsManyTimesUntilItsTableChanges() throws SQLException {
    try (PreparedStatement insert =
        sql.connection.prepareStatement("insert into t values (?, 'p')")) {
      for (int k = 3; k < 5; k++) {
        insert.setInt(1, k);
        assertThat(insert.executeUpdate(), is(1));
      }
      sql.run("alter table t add columns (w int default 5)");
      assertThat(
          assertThrows(SQLException.class, insert::executeUpdate).getMessage(),
          containsString("altered"));
    }
    assertThat(sql.rows("select k, w from t where v = 'p'"), is("3,5 4,5"));
  }

  @Test
  void oneFromMayFeedSeveralInserts() throws SQLException {
    sql.run(
        "create table u (k int); from t insert into u select k insert into u select k * 10 where k > 1");
    assertThat(sql.rows("select k from u"), is("1 2 20"));
    String both = "from u insert overwrite t select k, 'x' insert into u select k";
    assertThat(sql.error(both), is("UNSUPPORTED_FEATURE"));
    assertThat(
        sql.pretend(both).lineages().stream().map(Lineage::output).toList(),
        contains(List.of("default", "t"), List.of("default", "u")));
  }

  @Test
  void useAndVariablesChangeWhatNamesMean() throws SQLException {
    sql.run("create database d; use d; create table t as select 8 k; set source = default");
    assertThat(sql.rows("select k from t union all select k from ${source}.t"), is("1 2 8"));
  }

  @Test
  void ownTablesAreListed() throws SQLException {
    sql.run("create view w as select v from t");
    List<String> columns = new ArrayList<>();
    try (ResultSet rows = sql.connection.getMetaData().getColumns(null, "default", "%", "%")) {
      while (rows.next()) {
        columns.add(rows.getString("TABLE_NAME") + "." + rows.getString("COLUMN_NAME"));
      }
    }
    assertThat(columns, containsInAnyOrder("t.k", "t.v", "w.v"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          create table T (a int) | ALREADY_EXISTS
          create table u (a int, A int) | DUPLICATE_COLUMN_NAME
          create table u (a intt) | TYPE_NOT_FOUND
          create table nowhere.u (a int) | OBJECT_NOT_FOUND
          create table u (a int) partitioned by (b) | COLUMN_NOT_FOUND
          create view w (a) as select * from t | COLUMN_ALIAS_COUNT
          create view w as select nope from t | COLUMN_NOT_FOUND
          create temp view a as select 1 x; create view w as select * from a | INVALID_DEFINITION
          drop view t | WRONG_KIND_OF_TABLE
          drop table u | TABLE_NOT_FOUND
          insert into t by name select 1 nope | COLUMN_NOT_FOUND
          insert into t values (1) | COLUMN_COUNT_MISMATCH
          insert into t select v, k from t | CANNOT_ASSIGN
          insert overwrite t select 1 div (k - 2), v from t | .*ero.*
          merge into t using (select 1 k) s on t.k = s.k when not matched then insert * | COLUMN_NOT_FOUND
          merge into t using t s on true when matched then update set v = s.v | MERGE_MATCHES_TWICE
          create table f (a int) using csv location '/x'; insert into t select a, '' from f | UNKNOWN_ROWS
          set spark.sql.ansi.enabled = false | UNSUPPORTED_FEATURE
          set time zone 'Asia/Tokyo' | UNSUPPORTED_FEATURE
          """)
  void aMistakeIsNamedAndChangesNothing(String script, String error) throws SQLException {
    assertThat(sql.error(script), matchesPattern(error));
    assertThat(sql.rows("select * from t"), is("1,a 2,b"));
  }

  @Test
  void pretendingGivesTheOutputAndItsLineage() throws SQLException {
    Lineage made =
        sql.pretend("create table u (x) as select upper(v) from t where k > 0").lineage();
    assertThat(made.output(), contains("default", "u"));
    assertThat(
        made.columns().get(0).name() + made.columns().get(0).sources().direct(),
        is("x[default.t.v]"));
    Lineage merged =
        sql.pretend(
                "merge into u using t on x = v when matched and k = 1 then update set x = k || '' when not matched then insert (x) values (v)")
            .lineage();
    assertThat(
        merged.columns().get(0).sources().direct().toString(), is("[default.t.k, default.t.v]"));
    assertThat(sql.error("select * from u"), is("UNKNOWN_ROWS"));
  }

  @Test
  void aChainOfViewsIsAnalysedOnce() throws SQLException {
    sql.pretend("create view v0 as select k from t");
    LogicalPlan last = null;
    for (int i = 1; i <= 3000; i++) {
      last = sql.pretend("create view v%d as select k + 1 k from v%d".formatted(i, i - 1)).plan();
    }
    View used = sql.pretend("select * from v3000").plan().collect(View.class).get(0);
    assertThat(used.definition(), sameInstance(last.children().get(0)));
  }

  @Test
  void aDatabaseIsNeverReached() throws SQLException {
    String url = "jdbc:h2:mem:neverReached";
    try (Connection database = DriverManager.getConnection(url);
        Statement direct = database.createStatement()) {
      direct.execute("create table stock (n int); insert into stock values (4)");
      SchemaPlus root = sql.connection.getRootSchema();
      root.add(
          "db",
          JdbcSchema.create(
              root, "db", JdbcSchema.dataSource(url, null, null, null), null, "PUBLIC"));
      List<String> changes =
          List.of(
              "create table db.more (n int)",
              "insert overwrite db.stock values (1)",
              "truncate table db.stock",
              "alter table db.stock add column m int",
              "drop table db.stock");
      for (String change : changes) {
        assertThat(change, sql.error(change), is("UNSUPPORTED_FEATURE"));
      }
      sql.run("create table copy as select * from db.stock");
      assertThat(sql.rows("select * from copy"), is("4"));
      sql.pretend(String.join(";", changes) + "; select n from db.more");
      assertThat(sql.error("select * from db.stock"), is("TABLE_NOT_FOUND"));
      assertThat(Sql.rows(database, "select * from stock"), is("4"));
    }
  }
}
