package dev.aragonite.rule;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.junit.jupiter.api.Test;

class RuleExecutorTest {
  private final QueryExecutionMetering metering = new QueryExecutionMetering();

  private static Expression number(int value) {
    return Literal.of(value, Fixtures.TYPES);
  }

  private record Step(String name, IntFunction<Integer> next) implements Rule<Expression, String> {
    @Override
    public Class<Literal> operator() {
      return Literal.class;
    }

    @Override
    public long kinds() {
      return 0;
    }

    @Override
    public Expression rewrite(Expression node, String context) {
      int value = ((BigDecimal) ((Literal) node).value()).intValue();
      return next.apply(value) == value ? node : number(next.apply(value));
    }
  }

  private static final Step COUNT_DOWN = new Step("CountDown", value -> Math.max(0, value - 1));
  private static final Step DOUBLE = new Step("Double", value -> value * 2);

  private String run(List<Batch<Expression, String>> batches) {
    RuleExecutor<Expression, String> executor =
        new RuleExecutor<>(batches, metering) {
          @Override
          protected boolean isFinished(Expression node) {
            return node instanceof Alias;
          }
        };
    Expression tree =
        UnresolvedFunction.of(
            Origin.NONE, SqlStdOperatorTable.ROW, number(3), Alias.of(number(5), "x"));
    return executor.execute(tree, "").prettyString();
  }

  @Test
  void batchesRunInOrderAndOnceRunsOnce() {
    assertThat(
        run(
            List.of(
                new Batch<>("first", new Once(), List.of(COUNT_DOWN)),
                new Batch<>("second", new Once(), List.of(DOUBLE)))),
        is("ROW(4, 8 AS x)"));
  }

  @Test
  void aFixedPointWalksEverythingUntilNothingChanges() {
    assertThat(
        run(List.of(new Batch<>("down", new FixedPoint(10), List.of(COUNT_DOWN)))),
        is("ROW(0, 0 AS x)"));
  }

  @Test
  void aSweepPassesOverFinishedSubtrees() {
    assertThat(
        run(List.of(new Batch<>("down", new Sweep(10), List.of(COUNT_DOWN)))),
        is("ROW(0, 5 AS x)"));
  }

  @Test
  void metersRunsAndEffectiveRuns() {
    run(List.of(new Batch<>("down", new Sweep(10), List.of(COUNT_DOWN))));
    assertThat(metering.totals("CountDown").runs(), is(4L));
    assertThat(metering.totals("CountDown").effectiveRuns(), is(3L));
    assertThat(metering.toString(), containsString("CountDown"));
  }

  @Test
  void aBatchThatDoesNotSettleNamesTheRulesThatKeepFiring() {
    List<Step> rules =
        List.of(new Step("Idle", value -> value), new Step("Up", value -> value + 1), COUNT_DOWN);
    for (Strategy strategy : List.of(new FixedPoint(20), new Sweep(20))) {
      AnalysisException error =
          assertThrows(
              AnalysisException.class, () -> run(List.of(new Batch<>("seesaw", strategy, rules))));
      assertThat(
          error.diagnostics().get(0).message(),
          is("Batch 'seesaw' does not settle; these rules keep firing: Up, CountDown"));
    }
  }
}
