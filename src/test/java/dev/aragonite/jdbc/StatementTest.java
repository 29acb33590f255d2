package dev.aragonite.jdbc;

import static dev.aragonite.jdbc.Shop.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.aragonite.calcite.typing.TypingMemo;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.tree.Origin;
import java.io.Reader;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.server.DdlExecutor;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the driver does that Calcite's does not. */
public class StatementTest {
  private static final List<SqlKind> DEFINED = new ArrayList<>();

  /** Babel's parser, with an executor that notes each definition. */
  public static final SqlParserImplFactory DDL_PARSER =
      new SqlParserImplFactory() {
        @Override
        public SqlAbstractParserImpl getParser(Reader text) {
          return SqlBabelParserImpl.FACTORY.getParser(text);
        }

        @Override
        public DdlExecutor getDdlExecutor() {
          return (context, statement) -> DEFINED.add(statement.getKind());
        }
      };

  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Shop.connect(Shop.ARAGONITE);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private SQLException errorOf(String sql) {
    return assertThrows(SQLException.class, () -> rows(connection, sql));
  }

  @Test
  void anErrorHasItsStateAndPosition() {
    String sql = "select id,\n  nmae from item";
    for (SQLException error :
        List.of(
            errorOf(sql),
            assertThrows(SQLException.class, () -> connection.prepareStatement(sql)))) {
      assertThat(error, instanceOf(SQLSyntaxErrorException.class));
      assertThat(error.getSQLState(), is("42703"));
      assertThat(error.getMessage(), containsString("line 2, column 3"));
      Diagnostic diagnostic = ((AnalysisException) error.getCause()).diagnostics().get(0);
      assertThat(diagnostic.origin(), is(new Origin(2, 3, 2, 6)));
    }
  }

  @Test
  void everyErrorIsInTheChain() {
    List<String> states = new ArrayList<>();
    for (SQLException error = errorOf("select nmae, uper(name) from item");
        error != null;
        error = error.getNextException()) {
      states.add(error.getSQLState());
    }
    assertThat(states, contains("42703", "42883"));
  }

  @Test
  void aSyntaxErrorIsShort() {
    assertThat(
        errorOf("select id from item wher id = 1").getMessage(),
        startsWith("[PARSE_ERROR] Unexpected 'id' at line 1, column 26"));
  }

  @Test
  void acceptsAByteOrderMarkAndALastSemicolon() throws SQLException {
    assertThat(rows(connection, "\uFEFFselect count(*)\r\nfrom item;\r\n"), contains("3"));
  }

  @ParameterizedTest
  @CsvSource({
    "select 1 / (3 - id) from item,22012",
    "select 1 / 0,22012",
    "select cast(name as integer) from item,22018"
  })
  void aFailureAtAnyRowIsAnSqlException(String sql, String state) {
    SQLException error = errorOf(sql);
    assertThat(error.getSQLState(), is(state));
    assertThat(error, instanceOf(SQLDataException.class));
  }

  @Test
  void namesTheParameterThatHasNoValue() throws SQLException {
    PreparedStatement statement =
        connection.prepareStatement("select id from item where id in (?, ?)");
    statement.setInt(1, 1);
    SQLException error = assertThrows(SQLException.class, statement::executeQuery);
    assertThat(error.getMessage(), containsString("Parameter 2"));
    assertThat(errorOf("select id from item where id = ?").getSQLState(), is("07001"));
  }

  @Test
  void aFailedBatchTellsWhatWasDone() throws SQLException {
    Statement statement = connection.createStatement();
    statement.addBatch("insert into sale values (1, 1), (2, 2)");
    statement.addBatch("insert into nowhere values (1)");
    statement.addBatch("insert into sale values (3, 3)");
    BatchUpdateException error = assertThrows(BatchUpdateException.class, statement::executeBatch);
    assertThat(error.getUpdateCounts(), is(new int[] {2}));
    assertThat(error.getSQLState(), is("42P01"));
    assertThat(rows(connection, "select count(*) from sale"), contains("5"));
  }

  @Test
  void limitsTheRowsOfEitherKindOfStatement() throws SQLException {
    String sql = "select id from item order by id";
    Statement plain = connection.createStatement();
    PreparedStatement prepared = connection.prepareStatement(sql);
    plain.setMaxRows(2);
    prepared.setMaxRows(1);
    assertThat(rows(plain.executeQuery(sql)), contains("1", "2"));
    assertThat(rows(prepared.executeQuery()), contains("1"));
  }

  @ParameterizedTest
  @CsvSource({
    "with type,ID INTEGER NOT NULL",
    "without implementation,LogicalProject(",
    "'',EnumerableTableScan(",
    "including all attributes with implementation,rowcount",
    "excluding attributes without implementation as xml,<RelNode",
    "as json,\"rels\"",
    "as dot,digraph"
  })
  void explainsInEachForm(String form, String expected) throws SQLException {
    assertThat(
        rows(connection, "explain plan " + form + " for select id from item where id > ?"),
        contains(containsString(expected)));
  }

  @Test
  void explainingDmlDoesNotRunIt() throws SQLException {
    assertThat(
        rows(connection, "explain plan for insert into sale values (1, 1)"),
        contains(containsString("operation=[INSERT]")));
    assertThat(rows(connection, "select count(*) from sale"), contains("3"));
  }

  @Test
  void ddlGoesToTheExecutorWhenItIsExecuted() throws SQLException {
    try (Connection ddl =
        Shop.connect(Shop.ARAGONITE + "parserFactory=" + getClass().getName() + "#DDL_PARSER")) {
      PreparedStatement prepared = ddl.prepareStatement("create table t (a int)");
      assertThat(DEFINED, empty());
      assertThat(prepared.execute(), is(false));
      assertThat(ddl.createStatement().executeUpdate("create table u (a int);"), is(0));
      assertThat(DEFINED, contains(SqlKind.CREATE_TABLE, SqlKind.CREATE_TABLE));
    }
  }

  @Test
  void ddlWithoutAnExecutorIsRefused() {
    assertThat(errorOf("alter session set x = 1").getSQLState(), is("0A000"));
  }

  @Test
  void runsCalcitesHooksInOrder() throws SQLException {
    List<Hook> hooks =
        List.of(
            Hook.STRING_TO_QUERY,
            Hook.PARSE_TREE,
            Hook.SQL2REL_CONVERTER_CONFIG_BUILDER,
            Hook.PLANNER,
            Hook.CONVERTED,
            Hook.PROGRAM,
            Hook.TRIMMED,
            Hook.PLAN_BEFORE_IMPLEMENTATION,
            Hook.JAVA_PLAN);
    Set<Hook> seen = new LinkedHashSet<>();
    List<Hook.Closeable> handlers = new ArrayList<>();
    for (Hook hook : hooks) {
      Consumer<Object> handler = argument -> seen.add(hook);
      handlers.add(hook.addThread(handler));
    }
    try {
      rows(connection, "select id + 1 from item");
    } finally {
      handlers.forEach(Hook.Closeable::close);
    }
    assertThat(List.copyOf(seen), is(hooks));
  }

  @Test
  void aSecondStatementHitsTheTypingMemoEvenOnAnotherConnection() throws SQLException {
    TypingMemo memo = connection.unwrap(AragoniteConnection.class).converter().typingMemo();
    rows(connection, "select upper(name), price * id from item");
    try (Connection other = Shop.connect(Shop.ARAGONITE)) {
      for (Connection each : List.of(connection, other)) {
        long hits = memo.hits();
        long misses = memo.misses();
        rows(each, "select i.price * i.id as total, upper(i.name) from item i");
        assertThat(memo.hits(), greaterThan(hits));
        assertThat(memo.misses(), is(misses));
      }
    }
  }

  @Test
  void connectionsDoNotShareTheirFunctions() throws SQLException {
    try (Connection other = Shop.connect(Shop.ARAGONITE)) {
      Shop.schemaOf(connection).add("F", ScalarFunctionImpl.create(Integer.class, "bitCount"));
      assertThat(rows(connection, "select f(id) from item where id = 3"), contains("2"));
      assertThrows(SQLSyntaxErrorException.class, () -> rows(other, "select f(id) from item"));
      Shop.schemaOf(other).add("F", ScalarFunctionImpl.create(Integer.class, "toBinaryString"));
      assertThat(rows(other, "select f(id) from item where id = 3"), contains("11"));
    }
  }

  @Test
  void runsAQueryThatWasAnalysedApart() throws SQLException {
    AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
    PreparedStatement statement =
        aragonite.prepare(aragonite.analyze(aragonite.parse("select name from item where id = ?")));
    statement.setInt(1, 2);
    assertThat(rows(statement.executeQuery()), contains("saw"));
  }

  @Test
  void theSparkProfileSetsDefaultsThatPropertiesOverride() throws SQLException {
    String sql = "select `name` from item order by price";
    try (Connection spark = Shop.connect(Shop.ARAGONITE + "profile=spark");
        Connection nullsHigh =
            Shop.connect(Shop.ARAGONITE + "PROFILE=Spark;defaultnullcollation=HIGH")) {
      assertThat(rows(spark, sql), contains("null", "nail", "saw"));
      assertThat(rows(nullsHigh, sql), contains("nail", "saw", "null"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "profile=sparc",
        "crossCheck=yes",
        "lex=nonsense",
        "model=inline:{version: '1.0', password: 'hunter2' oops"
      })
  void aBadPropertyFailsToConnectWithoutShowingThePassword(String property) {
    SQLException error =
        assertThrows(
            SQLException.class,
            () -> DriverManager.getConnection(Shop.ARAGONITE + "password=hunter2;" + property));
    assertThat(Throwables.getStackTraceAsString(error), not(containsString("hunter2")));
    assertThat(error.getSQLState(), is("08001"));
  }

  @Test
  void anAdaptersErrorDoesNotShowThePasswordInItsUrl() throws SQLException {
    RelProtoDataType unreachable =
        types -> {
          throw new IllegalStateException(
              new SQLException(
                  "No suitable driver for jdbc:nosuchdriver:db?password=hunter2", "08001"));
        };
    Shop.schemaOf(connection).add("REMOTE", new Shop.ListTable(unreachable));
    SQLException error = errorOf("select * from remote");
    assertThat(error.getSQLState(), is("08001"));
    assertThat(Throwables.getStackTraceAsString(error), containsString("jdbc:nosuchdriver:"));
    assertThat(Throwables.getStackTraceAsString(error), not(containsString("hunter2")));
  }

  @Test
  void aWriteThatCouldNotBeRolledBackNeedsAutoCommit() throws SQLException {
    assertThat(connection.getAutoCommit(), is(true));
    assertThat(assertThrows(SQLException.class, connection::rollback).getSQLState(), is("25000"));
    connection.setAutoCommit(false);
    Statement statement = connection.createStatement();
    SQLException error =
        assertThrows(SQLException.class, () -> statement.executeUpdate("delete from sale"));
    assertThat(error.getMessage(), startsWith("[NOT_IN_TRANSACTION]"));
    assertThat(rows(connection, "select count(*) from sale"), contains("3"));
    connection.commit();
  }

  @Test
  void theDefaultSchemaChangesToOneThatDiffersInCase() throws SQLException {
    SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
    Shop.addView(root.add("shop", new AbstractSchema()), "ITEM", "values (7)");
    connection.setSchema("shop");
    assertThat(rows(connection, "select * from item"), contains("7"));
  }

  @Test
  void viewsAreAddedWhileQueriesRun() throws Exception {
    SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
    SchemaPlus shop = Shop.schemaOf(connection);
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> adding =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; !done.get() && i < 20_000; i++) {
                Shop.addView(shop, "CHEAP" + i, "select id from item");
                if (i % 100 == 0) {
                  root.add("S" + i, new AbstractSchema());
                }
                LockSupport.parkNanos(1000);
              }
            });
    try {
      for (int i = 0; i < 30; i++) {
        assertThat(rows(connection, "select name from cheap"), contains("nail"));
        assertThat(shop.getFunctionNames().contains("CHEAP"), is(true));
      }
    } finally {
      done.set(true);
    }
    adding.get();
    assertThat(rows(connection, "select count(*) from cheap0"), contains("3"));
  }

  @Test
  void closingTheConnectionClosesItsStatements() throws SQLException {
    ResultSet results = connection.createStatement().executeQuery("select * from item");
    connection.close();
    assertThat(results.isClosed(), is(true));
  }
}
