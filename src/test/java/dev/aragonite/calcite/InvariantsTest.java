package dev.aragonite.calcite;

import static dev.aragonite.diagnostic.ErrorClass.COLUMN_COUNT_MISMATCH;
import static dev.aragonite.diagnostic.ErrorClass.COLUMN_NOT_FOUND;
import static dev.aragonite.diagnostic.ErrorClass.INVALID_JOIN;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.Invariants;
import dev.aragonite.testing.SparkFixtures;
import java.util.List;
import java.util.Random;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvariantsTest {
  private static final List<List<String>> CLAUSES =
      List.of(
          List.of(
              "select x.a",
              "select *",
              "select distinct x.a",
              "select nosuch, x.a",
              "select sum(x.a)",
              "select 0 between rand_integer(5) and rand_integer(1000)",
              "select case rand_integer(3) when 0 then rand() when 1 then rand() end",
              "select rank() over (order by rand(), rand())",
              "select 'a'\n'b'"),
          List.of(
              "from t x",
              "from t x, u x",
              "from t x join u using (a)",
              "from t x join u",
              "from (select a, b from t order by b limit 2) x",
              "from t pivot (sum(b) for b in (1)) x"),
          List.of("", "where x.a > rand()", "where exists (select 1 from u where c = x.a)"),
          List.of("", "", "group by x.a", "group by 1 having count(*) > 1"),
          List.of("", "order by 1", "order by b", "order by rand(), rand()", "order by x.a + 1"));

  @Test
  void neitherPositionsNorTheOrderOfRulesMatter() {
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      StringBuilder sql = new StringBuilder();
      CLAUSES.forEach(forms -> sql.append(forms.get(random.nextInt(forms.size()))).append(' '));
      Invariants.assertHold(
          i % 2 == 0 ? Fixtures.converter() : SparkFixtures.converter(),
          Fixtures.parse(sql.toString()));
    }
  }

  @Test
  void theValueOfASimpleCaseIsDrawnOnce() {
    String plan =
        Fixtures.analyze("select case rand_integer(3) when 0 then 1 when 1 then 2 end from t")
            .treeString();
    assertThat(plan, containsString("$random0"));
    assertThat(plan.substring(0, plan.indexOf('\n')), not(containsString("RAND_INTEGER")));
  }

  private static List<ErrorClass> errorsOf(String sql) {
    return errorsOf(Fixtures.parse(sql));
  }

  private static List<ErrorClass> errorsOf(SqlNode statement) {
    return assertThrows(AnalysisException.class, () -> Fixtures.converter().analyze(statement))
        .diagnostics()
        .stream()
        .map(error -> error.errorClass())
        .toList();
  }

  @Test
  void aMalformedJoinHidesNoOtherError() {
    assertThat(
        errorsOf("select nosuch, nosuch2 from t join u"),
        containsInAnyOrder(COLUMN_NOT_FOUND, COLUMN_NOT_FOUND, INVALID_JOIN));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select nosuch from t /*+ h(1) */",
        "select /*+ h(1) */ nosuch from t order by b",
        "insert into t /*+ h(1) */ select nosuch, 1 from u",
        "delete from t /*+ h(1) */ where nosuch = 1"
      })
  void aNullInAHostsHintHidesNoOtherError(String sql) {
    SqlNode statement = Fixtures.parse(sql);
    nullOptions(statement);
    assertThat(errorsOf(statement), containsInAnyOrder(ErrorClass.INVALID_HINT, COLUMN_NOT_FOUND));
  }

  private static void nullOptions(SqlNode node) {
    if (node instanceof SqlHint hint) {
      hint.<SqlNodeList>operand(1).set(0, SqlLiteral.createNull(SqlParserPos.ZERO));
    } else if (node instanceof SqlCall call) {
      call.getOperandList().forEach(InvariantsTest::nullOptions);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(InvariantsTest::nullOptions);
    }
  }

  @Test
  void eachMalformedRowIsReported() {
    assertThat(
        errorsOf("insert into t values (1, 2), (1), (1, 2, 3)"),
        containsInAnyOrder(COLUMN_COUNT_MISMATCH, COLUMN_COUNT_MISMATCH));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "select nosuch from t natural join u on true => INVALID_JOIN",
        "select nosuch from t cross join u using (a) => INVALID_JOIN",
        "select nosuch from (values (1), (1, 2)) => COLUMN_COUNT_MISMATCH",
        "select nosuch from t union select stream a from t => INVALID_STREAM",
        "select 1 from table(tumble(table t, descriptor(t.a), 1)), (select nosuch from u) => INVALID_CALL",
        "select 1 from t match_recognize (pattern (x{3,1}) define x as nosuch > 0) => INVALID_PATTERN",
        "select 1 from t match_recognize (pattern (x) subset s = (x), s = (x) define x as nosuch > 0) => DUPLICATE_COLUMN_NAME"
      })
  void whatIsMalformedHidesNoOtherError(String sql, ErrorClass error) {
    assertThat(errorsOf(sql), containsInAnyOrder(error, COLUMN_NOT_FOUND));
  }
}
