package dev.aragonite.engine;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated queries whose code would not fit in one method, or whose inputs are shared. */
class LargeQueriesTest {
  private static String join(int count, String separator, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  private static List<String> rows(String sql) throws SQLException {
    try (Connection connection = Shop.connect(Shop.ARAGONITE)) {
      return Shop.rows(connection, sql);
    }
  }

  @Test
  void runsALongDisjunction() throws SQLException {
    String condition =
        join(400, " or ", i -> "(id = %d and price > %d)".formatted(399 - i, 399 - i));
    assertThat(
        rows("select " + condition + " from item order by id"), contains("false", "true", "null"));
  }

  @Test
  void runsALongDisjunctionAndStopsAtTheTermThatDecides() throws SQLException {

    String guarded = join(2000, " or ", i -> "id + %d = 1500".formatted(i));
    assertThat(
        rows("select " + guarded + " or 1 / (id - id) = 0 from item"),
        contains("true", "true", "true"));
  }

  @Test
  void runsALongCaseAndTakesOnlyTheBranchThatMatches() throws SQLException {
    String branches =
        join(300, " ", i -> "when quantity = %d then %d / (quantity - %d)".formatted(i, i, i + 1));
    assertThat(
        rows("select case " + branches + " end from sale order by quantity"),
        contains("-1", "-50", "-100"));
  }

  @Test
  void runsACaseOfThousandsOfBranches() throws SQLException {
    String branches =
        join(
            3000,
            " ",
            i ->
                "when id * 1000 <= %d then %d / (%d - id)"
                    .formatted(i, i, i == 1000 || i == 2000 ? 3 : 1));
    assertThat(
        rows("select case " + branches + " end from item order by id"),
        contains("500", "2000", "null"));
  }

  @Test
  void looksUpALongListOfValues() throws SQLException {
    String numbers = join(3000, ",", i -> Integer.toString(2 * i));
    String names = join(300, ",", i -> "'n" + i + "'") + ", 'saw'";
    assertThat(
        rows("select id in (%s), name not in (%s) from item order by id".formatted(numbers, names)),
        contains("false,true", "true,false", "false,null"));
  }

  @Test
  void runsArraysThatNestDeeply() throws SQLException {
    String array = "array[".repeat(40) + "id" + "]".repeat(40);
    assertThat(
        rows("select " + array + "[1]".repeat(40) + " from item where id = 2"), contains("2"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "array[null, %s]",
        "map['k', %s]",
        "array[case when id > 1 then %s end]",
        "array[row(1, %s), null]"
      })
  void refusesDeepCollectionsWhoseTypesMustBeMerged(String level) {
    String nested = Stream.iterate("id", level::formatted).skip(40).findFirst().orElseThrow();
    SQLException error =
        assertThrows(SQLException.class, () -> rows("select " + nested + " from item"));
    assertThat(error.getMessage(), containsString("nesting of arrays or maps"));
  }

  @Test
  void refusesComparisonsOfRowsThatCompound() {
    String test = "((".repeat(40) + "id > 1" + "), 1) < (true, 2)".repeat(40);
    SQLException error =
        assertThrows(SQLException.class, () -> rows("select " + test + " from item"));
    assertThat(error.getMessage(), containsString("two rows that are compared"));
  }

  @Test
  void runsAColumnThatDoublesAtEachLevel() throws SQLException {
    String query =
        "select x + x as x from (".repeat(60)
            + "select cast(id as bigint) as x from item"
            + ")".repeat(60);
    assertThat(
        rows("select * from (" + query + ") where x > 2305843009213693952"),
        contains("3458764513820540928"));
  }

  @Test
  void explainsASharedInputOnce() throws SQLException {
    String doubling =
        join(
            40,
            "",
            i ->
                ", c%d as (select x.id from c%d x join c%2$d y on x.id = y.id)"
                    .formatted(i + 1, i));
    for (String depth : List.of("", "without implementation")) {
      String plan =
          rows("explain plan "
                  + depth
                  + " for with c0 as (select id from item)"
                  + doubling
                  + " select * from c40")
              .get(0);
      assertThat(plan, plan.lines().filter(line -> line.contains("Join")).count(), is(40L));
      assertThat(plan, containsString("Same as #"));
    }
  }

  @Test
  void runsALongSum() throws SQLException {
    String sum = join(500, " + ", i -> "id * " + i);
    assertThat(rows("select " + sum + " from item where id = 2"), contains("249500"));
  }

  @Test
  void runsALongUnion() throws SQLException {
    String union = join(70, " union ", i -> "select id + " + i + " as n from item");
    assertThat(rows("select count(*), max(n) from (" + union + ")"), contains("72,72"));
  }

  @Test
  void runsManyWindows() throws SQLException {
    String sums =
        join(80, " + ", i -> "sum(id + %d) over (partition by %d order by id)".formatted(i, i % 7));
    assertThat(rows("select " + sums + " from item where id = 1"), contains("3240"));
  }

  @Test
  void computesEachLevelOfADiamondOnce() throws SQLException {
    String levels =
        join(
            40,
            ",",
            i ->
                "q%d as (select x.id from q%d x join q%d y on x.id = y.id)".formatted(i + 1, i, i));
    assertThat(
        rows("with q0 as (select id from item), " + levels + " select sum(id) from q40"),
        contains("6"));
  }

  @Test
  void ordersAManyWayJoinByItsConditions() throws SQLException {
    String tables = join(30, ",", i -> "item t" + (i * 7 % 30));
    String chain = join(29, " and ", i -> "t%d.id = t%d.id".formatted(i, i + 1));
    assertThat(rows("select count(*) from " + tables + " where " + chain), contains("3"));
  }

  @Test
  void refusesTooManyComputedColumnsByName() {
    String columns = join(Survey.MAX_COMPUTED_COLUMNS + 1, ",", i -> "id + " + i);
    SQLException e =
        assertThrows(SQLException.class, () -> rows("select " + columns + " from item"));
    assertThat(e.getMessage(), containsString("LIMIT_EXCEEDED"));
  }
}
