package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.testing.SparkFixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResolveHigherOrderFunctionsTest {
  @Test
  void typesNestedLambdasThatCaptureAColumn() {
    assertThat(
        SparkFixtures.analyze(
            "select transform(tags, (x, i) -> \"exists\"(tags, y -> y = x and i < id)) as r from doc"),
        hasPlan(
            """
            Project [transform(tags#2, (x, i) -> exists(tags#2, (y) -> ((y = x) AND (i < id#1)))) AS r#4]
            +- TableScan s.doc [id#1, tags#2, info#3]
            """));
  }

  @Test
  void widensTheAccumulator() {
    assertThat(
        SparkFixtures.analyze("select aggregate(array(c), 0, (total, x) -> total + x) as r from u"),
        hasPlan(
            """
            Project [aggregate(array(c#2), CAST(0 AS BIGINT), (total, x) -> (total + x)) AS r#3]
            +- TableScan s.u [a#1, c#2]
            """));
  }

  @Test
  void filtersByACondition() {
    SparkFixtures.assertFailsAtCarets(
        "select filter(tags, x -> ^x^) from doc", ErrorClass.TYPE_MISMATCH);
  }

  @Test
  void takesACollection() {
    SparkFixtures.assertFailsAtCarets(
        "select ^transform(id, x -> x)^ from doc", ErrorClass.NO_MATCHING_SIGNATURE);
  }

  @Test
  void refusesAnAggregateOfAVariable() {
    SparkFixtures.assertFailsAtCarets(
        "select transform(array(1), x -> ^max(x)^) from doc", ErrorClass.UNSUPPORTED_FEATURE);
  }

  @Test
  void refusesASubqueryThatWouldMissAVariable() {
    SparkFixtures.assertFailsAtCarets(
        "select transform(array(1), id -> 1 + ^(select max(a) from t where a < id)^) from doc",
        ErrorClass.UNSUPPORTED_FEATURE);
  }

  @Test
  void aTypedCallHasAValue() {
    Expression item =
        SparkFixtures.analyze("select transform(array(1, 2), x -> x * 10)").expressions().get(0);
    assertThat(item.eval(InputRow.EMPTY), is(List.of(10, 20)));
  }
}
