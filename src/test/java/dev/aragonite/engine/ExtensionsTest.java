package dev.aragonite.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.util.Holder;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What adapters, materializations and hooks add to the plan is still used. */
class ExtensionsTest {
  private static String plan(Connection connection, String sql) throws SQLException {
    return Shop.rows(connection, "explain plan for " + sql).get(0);
  }

  @Test
  void findsJoinKeysInsideADisjunction() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      String sql =
          "select name from item, sale where (id = item_id and quantity = 1) "
              + "or (id = item_id and price < 1)";
      assertThat(plan(connection, sql), containsString("EnumerableHashJoin(condition=[AND(=($"));
      assertThat(Shop.rows(connection, sql), containsInAnyOrder("nail", "nail", "saw"));
    }
  }

  /** A join on a unique column cannot multiply rows, so it comes before one that doubles them. */
  @Test
  void joinsFirstOnADeclaredKey() throws SQLException {
    String sql =
        "select count(*) from few, big, some_more where few.a = big.a and few.b = some_more.b";
    for (boolean declared : List.of(true, false)) {
      try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
        SchemaPlus shop = Shop.schemaOf(connection);
        shop.add("FEW", sized(10, List.of()));
        shop.add("SOME_MORE", sized(20, List.of()));
        shop.add("BIG", sized(1_000, declared ? List.of(ImmutableBitSet.of(0)) : List.of()));
        // The table that is joined last is the least indented.
        Comparator<String> byIndent = Comparator.comparing(line -> line.indexOf("Enumerable"));
        String last =
            plan(connection, sql)
                .lines()
                .filter(line -> line.contains("Scan"))
                .min(byIndent)
                .orElseThrow();
        assertThat(last, containsString(declared ? "SOME_MORE" : "BIG"));
      }
    }
  }

  private static Shop.ListTable sized(double rows, List<ImmutableBitSet> keys) {
    return new Shop.ListTable(
        types ->
            types.builder().add("A", SqlTypeName.INTEGER).add("B", SqlTypeName.INTEGER).build()) {
      @Override
      public Statistic getStatistic() {
        return Statistics.of(rows, keys);
      }
    };
  }

  @Test
  void findsJoinKeysAmongComputedColumns() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      String sql =
          "select name from (select name, abs(id - 3) as x, item_id + 1 as y from item, sale) "
              + "where x = y";
      assertThat(plan(connection, sql), containsString("EnumerableHashJoin(condition=[=($"));
      assertThat(Shop.rows(connection, sql), contains("nail", "nail"));
    }
  }

  @Test
  void pushesFiltersAndColumnsIntoATableThatTakesThem() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      Squares squares = new Squares();
      Shop.schemaOf(connection).add("SQUARES", squares);
      assertThat(
          Shop.rows(
              connection,
              "select count(distinct square), avg(square), max(name) "
                  + "from squares join item on n = id where n > 1"),
          contains("2,6.5000000000000000,saw"));
      assertThat(squares.requests, contains("[>($0, 1)] [0, 1]"));
    }
  }

  @Test
  void runsWindowsAndSharedQueriesOverSuchATable() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      Shop.schemaOf(connection).add("SQUARES", new Squares());
      assertThat(
          Shop.rows(
              connection,
              "with s as (select n, lag(square) over (order by n) as before from squares), "
                  + "r as (select id, rand() as x from item) "
                  + "select a.before from s a, s b, r, r q "
                  + "where a.n = b.n and a.n = r.id and r.x = q.x order by a.n desc"),
          contains("4", "1", "0"));
    }
  }

  @Test
  void runsARecursiveQueryOverSuchATable() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      Shop.schemaOf(connection).add("SQUARES", new Squares());
      assertThat(
          Shop.rows(
              connection,
              "with recursive r(x) as (values 2 union all select square from r, squares "
                  + "where n = x) select x from r"),
          contains("2", "4", "16"));
    }
  }

  @Test
  void drawsARandomColumnOnceForAllItsUses() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      Shop.schemaOf(connection).add("SQUARES", new Squares());
      assertThat(
          Shop.rows(
              connection,
              "select count(*) from (select case when n >= 0 then r end as x, r from "
                  + "(select a.n, rand() as r from squares a, squares b, squares c) where r < 0.5) "
                  + "having max(r) >= 0.5 or max(x - r) <> 0"),
          is(List.of()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select \"deptno\", count(*), sum(\"salary\") from \"emps\" group by \"deptno\"",
        "select \"deptno\", sum(\"salary\") from \"emps\" where \"deptno\" > 10 group by \"deptno\"",
        "select count(*) from \"emps\""
      })
  void answersFromAMaterializedView(String sql) throws SQLException {
    String materialization =
        """
        materializations: [{view: 'V', table: 'TOTALS', sql: 'select "deptno", count(*) as c, \
        sum("salary") as s from "emps" group by "deptno"'}]""";
    String model = "model=inline:{version: '1.0', defaultSchema: 'hr', schemas: [%s]}";
    assertUses(model.formatted(hr(", " + materialization)), sql, "TOTALS");
  }

  @Test
  void answersFromALatticeTile() throws SQLException {
    String lattice =
        """
        {name: 'adhoc', lattices: [{name: 'star', auto: true, rowCountEstimate: 1000, \
        sql: 'select 1 from "hr"."emps" as e join "hr"."depts" as d on e."deptno" = d."deptno"', \
        defaultMeasures: [{agg: 'count'}], \
        tiles: [{dimensions: [['D', 'name']], measures: [{agg: 'count'}]}]}]}""";
    assertUses(
        "model=inline:{version: '1.0', defaultSchema: 'hr', schemas: [%s, %s]}"
            .formatted(hr(""), lattice),
        "select d.\"name\", count(*) from \"emps\" e join \"depts\" d "
            + "on e.\"deptno\" = d.\"deptno\" group by d.\"name\"",
        "table=[[adhoc, m{");
  }

  private static String hr(String more) {
    return "{name: 'hr', type: 'custom', factory: '%s', operand: {class: '%s'}%s}"
        .formatted(ReflectiveSchema.Factory.class.getName(), Company.class.getName(), more);
  }

  private static void assertUses(String model, String sql, String table) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("model", model.substring("model=".length()));
    List<String> expected;
    try (Connection plain =
        DriverManager.getConnection(Shop.CALCITE + "materializationsEnabled=false", properties)) {
      expected = Shop.rows(plain, sql);
    }
    try (Connection connection = DriverManager.getConnection(Shop.ARAGONITE, properties)) {
      assertThat(plan(connection, sql), containsString(table));
      assertThat(Shop.rows(connection, sql), containsInAnyOrder(expected.toArray()));
    }
  }

  @Test
  void readsRowsThatATableSuppliesAsObjects() throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE + "caseSensitive=false")) {
      Shop.schemaOf(connection).add("HR", new ReflectiveSchema(new Company()));
      assertThat(
          Shop.rows(connection, "select g.members[2].name from hr.divisions g"),
          contains("Stores"));
    }
  }

  @Test
  void runsTheProgramThatAHookSupplies() throws SQLException {
    Consumer<Holder<Program>> standard = holder -> holder.set(Programs.standard());
    try (Connection connection = Shop.connect(Shop.ARAGONITE);
        Hook.Closeable hook = Hook.PROGRAM.addThread(standard)) {
      String sql = "select count(distinct item_id) from sale";
      assertThat(plan(connection, sql), not(containsString("$DISTINCT")));
      assertThat(Shop.rows(connection, sql), contains("2"));
    }
  }

  @Test
  void honoursTheRulesThatAHookAddsAndRemoves() throws SQLException {
    Consumer<RelOptPlanner> mergeJoins =
        planner -> {
          planner.removeRule(EnumerableRules.ENUMERABLE_JOIN_RULE);
          planner.addRule(EnumerableRules.ENUMERABLE_MERGE_JOIN_RULE);
        };
    try (Connection connection = Shop.connect(Shop.ARAGONITE);
        Hook.Closeable hook = Hook.PLANNER.addThread(mergeJoins)) {
      String sql = "select name from item join sale on id = item_id order by quantity";
      assertThat(plan(connection, sql), containsString("EnumerableMergeJoin"));
      assertThat(Shop.rows(connection, sql), contains("saw", "nail", "nail"));
    }
  }

  /** A reflective schema, large enough for a summary to be cheaper. */
  public static final class Company {
    public final Employee[] emps =
        IntStream.range(0, 60).mapToObj(Employee::new).toArray(Employee[]::new);
    public final Department[] depts = {new Department(10, "Sales"), new Department(20, "Stores")};
    public final Division[] divisions = {new Division(1, List.of(depts))};
  }

  /** A row of divisions. */
  public static final class Division {
    public final int id;

    @org.apache.calcite.adapter.java.Array(component = Department.class)
    public final List<Department> members;

    public Division(int id, List<Department> members) {
      this.id = id;
      this.members = members;
    }
  }

  /** A row of emps. */
  public static final class Employee {
    public final int deptno;
    public final int salary;

    Employee(int number) {
      deptno = 10 + number % 3 * 10;
      salary = number;
    }
  }

  /** A row of depts. */
  public static final class Department {
    public final int deptno;
    public final String name;

    Department(int deptno, String name) {
      this.deptno = deptno;
      this.name = name;
    }
  }

  /** Records what it is asked for, and leaves the filtering to its caller. */
  private static final class Squares extends AbstractTable implements ProjectableFilterableTable {
    final List<String> requests = new ArrayList<>();

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return types
          .builder()
          .add("N", SqlTypeName.INTEGER)
          .add("SQUARE", SqlTypeName.INTEGER)
          .add("CUBE", SqlTypeName.INTEGER)
          .build();
    }

    @Override
    public Enumerable<Object[]> scan(DataContext context, List<RexNode> filters, int[] columns) {
      int[] wanted = columns == null ? new int[] {0, 1, 2} : columns;
      requests.add(filters + " " + Arrays.toString(wanted));
      return Linq4j.asEnumerable(List.of(0, 1, 2, 3, 4))
          .select(n -> Arrays.stream(wanted).mapToObj(c -> (int) Math.pow(n, c + 1)).toArray());
    }
  }
}
