package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.testing.TpchQueries;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.ignite.internal.processors.query.IgniteSQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Ignite gives with Aragonite what it gives with its own planner. */
class IgniteTest {
  private static Node node;

  @BeforeAll
  static void start(@TempDir Path workDirectory) {
    node = new Node(workDirectory);
    node.loadTpch(0.01);
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  private static <T> T with(boolean aragonite, Supplier<T> work) {
    node.useAragonite(aragonite);
    return work.get();
  }

  private static void assertSame(String sql, Node.Answer ours, Node.Answer stock) {
    assertThat(sql, ours.labels(), is(stock.labels()));
    assertThat(sql, ours.rows(), containsInAnyOrder(stock.rows().toArray()));
  }

  @Test
  void aScriptGivesTheSameAnswers() throws IOException {
    List<String> script;
    try (InputStream in = IgniteTest.class.getResourceAsStream("/statements.sql")) {
      script =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("--"))
              .toList();
    }
    Supplier<List<Node.Answer>> answers = () -> script.stream().map(sql -> node.run(sql)).toList();
    List<Node.Answer> stock = with(false, answers);
    List<Node.Answer> ours = with(true, answers);
    for (int i = 0; i < script.size(); i++) {
      assertSame(script.get(i), ours.get(i), stock.get(i));
    }
  }

  @Test
  void parametersTakeTheTypesOfTheirValues() {
    String sql = "select ?, ?, r_name from region where r_regionkey < ? order by r_name limit ?";
    Supplier<Node.Answer> answer = () -> node.run(sql, "x", null, new BigDecimal("2.5"), 4L);
    assertThat(with(true, answer), is(with(false, answer)));
    assertThat(with(true, answer).rows().size(), is(3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select r_nam from region                         | Column 'R_NAM' not found
          select r_name ilike 'a%' from region             | ILIKE is not supported
          select count(r_name, r_comment) from region      | COUNT of several values
          update region set r_regionkey = 9                | 'R_REGIONKEY' cannot be updated
          delete from sys.tables                           | read-only
          """)
  void whatIgniteRefusesIsRefusedWithItsException(String sql, String message) {
    assertThrows(IgniteSQLException.class, () -> with(false, () -> node.run(sql)));
    assertThat(
        assertThrows(IgniteSQLException.class, () -> with(true, () -> node.run(sql))).getMessage(),
        containsString(message));
  }

  static IntStream tpch() {
    return TpchQueries.numbers();
  }

  @ParameterizedTest
  @MethodSource
  void tpch(int number) {
    Supplier<Node.Answer> answer = () -> node.run(TpchQueries.sql(number));
    assertThat(with(true, answer), is(with(false, answer)));
  }

  @Test
  @EnabledIfSystemProperty(named = "timing", matches = "true")
  void printPlanningTime() {
    new PlanningTime(node).print(TpchQueries.numbers().mapToObj(TpchQueries::sql).toList());
  }
}
