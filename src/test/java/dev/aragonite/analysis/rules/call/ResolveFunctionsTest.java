package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.Typings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolveFunctionsTest {
  private static Expression item(String sql) {
    return Alias.strip(analyze(sql).expressions().get(0));
  }

  private static String typeOf(String sql) {
    return analyze(sql).output().get(0).dataType().getFullTypeString();
  }

  @Test
  void addsTheCastsThatAnOperatorNeeds() {
    assertThat(
        analyze("select a from u where a < c and c = '7'"),
        hasPlan(
            """
            Project [a#1]
            +- Filter ((CAST(a#1 AS BIGINT) < c#2) AND (c#2 = CAST('7' AS BIGINT)))
               +- TableScan s.u [a#1, c#2]
            """));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          case when a > 0 then a else c end | CASE WHEN (a#1 > 0) THEN CAST(a#1 AS BIGINT) ELSE c#2 END
          coalesce(a, c)                    | COALESCE(CAST(a#1 AS BIGINT), c#2)
          c in (1, 2)                       | (c#1 IN (CAST(1 AS BIGINT), CAST(2 AS BIGINT)))
          a > all (1, 2)                    | ((a#1 > 1) AND (a#1 > 2))
          (a, a) <= (1, 2)                  | ((a#1 < 1) OR ((a#1 = 1) AND (a#1 <= 2)))
          nullif(a, 1)                      | NULLIF(a#1, 1)
          year(date '2020-02-29')           | EXTRACT(YEAR, DATE '2020-02-29')
          """)
  void writesTheCall(String written, String typed) {
    assertThat(item("select " + written + " from u").toString(), is(typed));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select sum(a) from t                                          | INTEGER
          select max(null) from t                                       | INTEGER
          select every(null) from t                                     | BOOLEAN
          select sum(a) from t group by b                               | INTEGER NOT NULL
          select sum(a) from t group by rollup (b)                      | INTEGER
          select sum(a) filter (where b > 0) from t group by b          | INTEGER
          select sum(a) over (order by a) from t                        | INTEGER NOT NULL
          select sum(a) over (order by a rows 1 preceding) from t       | INTEGER
          select count(*) filter (where b > 0) from t                   | BIGINT NOT NULL
          select var_samp(a) from t group by b                          | INTEGER
          select covar_pop(a, b) from t group by a                      | INTEGER
          select arg_max(a, b) from t group by a                        | INTEGER
          select nth_value(a, 2) over (order by a) from t               | INTEGER
          select lag(b, 1, 0) over (order by a) from t                  | INTEGER
          select percentile_disc(0.5) within group (order by a) from t  | INTEGER
          select case when b is not null then b else 0 end from t       | INTEGER NOT NULL
          """)
  void isNullableWhereTheValueCanBeNull(String sql, String type) {
    assertThat(typeOf(sql), is(type));
  }

  @Test
  void givesParametersTheTypesOfTheirNeighbours() {
    String sql = "select a from u where c = ? and (?, ?) = (a, 'xy') and cast(? as date) is null";
    assertThat(
        Fixtures.converter().analyze(Fixtures.parse(sql)).parameterRowType().toString(),
        is("RecordType(BIGINT ?0, INTEGER ?1, CHAR(2) ?2, DATE ?3)"));
  }

  @Test
  void listsTheSignaturesOfAFunctionThatDoesNotFit() {
    Diagnostic error =
        assertFailsAtCarets("select ^abs(tags)^ from doc", ErrorClass.NO_MATCHING_SIGNATURE).get(0);
    assertThat(error.message(), is("Cannot apply 'abs' to (VARCHAR(20) ARRAY)"));
    assertThat(error.help(), is("It takes ABS(<NUMERIC>), ABS(<DATETIME_INTERVAL>)."));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ^upper(distinct name)^                          | INVALID_CALL
          ^rank()^                                        | INVALID_CALL
          ^count()^                                       | INVALID_CALL
          ^sum(id) within group (order by id)^            | INVALID_CALL
          ^percentile_cont(0.5)^                          | INVALID_CALL
          sum(id) filter (where ^pay^)                    | CONDITION_NOT_BOOLEAN
          id > 0 and ^pay^                                | CONDITION_NOT_BOOLEAN
          ^cast(id as date)^                              | INVALID_CAST
          ^cast(id as nosuch)^                            | TYPE_NOT_FOUND
          ^case when id > 0 then 1 else array[1] end^     | TYPE_MISMATCH
          ^date '2021-02-29'^                             | INVALID_LITERAL
          ^1e999^                                         | INVALID_LITERAL
          ^x'abc'^                                        | INVALID_LITERAL
          ^interval '1:61' hour to minute^                | INVALID_LITERAL
          """)
  void refuses(String marked, ErrorClass error) {
    assertFailsAtCarets("select " + marked + " from emp", error);
  }

  @Test
  void aCallWhoseOperandChangesTypeIsTypedAgain() {
    Expression sum = item("select case when a > 1.5 then a + 1 else -a end from t");
    Expression widened =
        sum.transformUp(
            node ->
                node instanceof AttributeReference column
                    ? column.withNullability(true, Fixtures.TYPES)
                    : node);
    assertThat(widened.resolved(), is(false));
    TypeChecker checker = Typings.standard().typeChecker();
    Expression retyped =
        widened.transformUp(
            node ->
                node instanceof UnresolvedFunction call ? checker.resolveCall(call, true) : node);
    assertThat(retyped.toString(), is(sum.toString()));
    assertThat(List.of(sum.nullable(), retyped.nullable()), contains(false, true));
  }

  @Test
  void tellsApartOperatorsThatCalciteCallsEqual() {
    assertFailsAtCarets(
        "select ^a^ not between 1 and 2 from t group by a between 1 and 2", ErrorClass.NOT_GROUPED);
  }
}
