package dev.aragonite.analysis.rules.write;

import static dev.aragonite.diagnostic.ErrorClass.CANNOT_ASSIGN;
import static dev.aragonite.diagnostic.ErrorClass.COLUMN_NOT_FOUND;
import static dev.aragonite.diagnostic.ErrorClass.DUPLICATE_COLUMN_NAME;
import static dev.aragonite.diagnostic.ErrorClass.MISPLACED_AGGREGATE;
import static dev.aragonite.diagnostic.ErrorClass.MISPLACED_WINDOW;
import static dev.aragonite.diagnostic.ErrorClass.NULL_NOT_ALLOWED;
import static dev.aragonite.diagnostic.ErrorClass.TABLE_NOT_FOUND;
import static dev.aragonite.diagnostic.ErrorClass.VALUE_TOO_LONG;
import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.Phase;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.expression.Attribute;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.rule.FixedPoint;
import dev.aragonite.testing.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteRulesTest {
  @Test
  void anInsertIsFittedToItsTable() {
    assertThat(
        analyze("insert into u (c) select a from t"),
        hasPlan(
            """
        TableWrite INSERT s.u [a, c] []
        +- Project [null AS a#3, CAST(a#1 AS BIGINT) AS c#4]
           +- Project [a#1]
              +- TableScan s.t [a#1, b#2]
        """));
  }

  @Test
  void aMergeHasTheNewRowTheOldRowAndTheNewValues() {
    TableWrite merge =
        (TableWrite)
            analyze(
                "merge into t using u on t.a = u.a when matched then update set b = c when not matched then insert (a) values (a)");
    assertThat(
        Lists.transform(merge.child().output(), Attribute::name),
        contains("a", "b", "a", "b", "EXPR$0"));
    assertThat(merge.writtenColumns().get("b"), hasSize(2));
  }

  @Test
  void reportsEveryColumnThatDoesNotFit() {
    assertFailsAtCarets(
        "insert into emp (id, name, pay) values (^null^, ^'twenty-one characters'^, ^array[1]^)",
        NULL_NOT_ALLOWED,
        VALUE_TOO_LONG,
        CANNOT_ASSIGN);
    assertFailsAtCarets(
        "insert into emp (id, ^nmae^, ^id^) values (1, 2, 3)",
        COLUMN_NOT_FOUND,
        DUPLICATE_COLUMN_NAME);
    assertFailsAtCarets("insert into ^emp^ (name) values ('a'), ('b')", NULL_NOT_ALLOWED);
  }

  @Test
  void noErrorFollowsFromAnother() {
    assertFailsAtCarets(
        "insert into ^nowhere^ select ?, ^z^ from t", TABLE_NOT_FOUND, COLUMN_NOT_FOUND);
    assertFailsAtCarets("insert into ^nowhere^ values (?, default)", TABLE_NOT_FOUND);
    assertFailsAtCarets("insert into t select * from ^nowhere^", TABLE_NOT_FOUND);
    assertFailsAtCarets("update ^nowhere^ set a = ? where b = 1", TABLE_NOT_FOUND);
    assertFailsAtCarets("update t set b = ^z^ where ^y^ > 1", COLUMN_NOT_FOUND, COLUMN_NOT_FOUND);
    assertFailsAtCarets(
        "merge into t using ^nowhere^ n on n.a = t.a when not matched then insert values (n.a, 1)",
        TABLE_NOT_FOUND);
    assertFailsAtCarets(
        "merge into ^nowhere^ n using t on n.a = t.a when matched then update set z = 1 when not matched then insert values (a, ?)",
        TABLE_NOT_FOUND);
  }

  @Test
  void valuesSeeOnlyWhatTheirClauseAllows() {
    assertFailsAtCarets("insert into t values (^a^, 1)", COLUMN_NOT_FOUND);
    assertFailsAtCarets("update t set b = ^sum(a)^", MISPLACED_AGGREGATE);
    assertFailsAtCarets("update t set b = ^rank() over (order by a)^", MISPLACED_WINDOW);
    assertFailsAtCarets(
        "merge into t using u on t.a = u.a when not matched then insert values (a, ^b^)",
        COLUMN_NOT_FOUND);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ResolveOutputRelation | insert into t values (1, 2)
      InferInsertedParameters | insert into t select ?, a from t
      ResolveUpdate | delete from t
      ResolveMergeInsert | merge into t using u on t.a = u.a when not matched then insert values (1, 2)
      """)
  void eachRuleIsNeededAndRightUnderAFixedPoint(String rule, String sql) {
    QueryConverter without =
        Fixtures.converter().toBuilder().rules(rules -> rules.without(rule)).build();
    QueryConverter fixedPoint =
        Fixtures.converter().toBuilder()
            .rules(rules -> rules.withStrategy(Phase.RESOLUTION, new FixedPoint(100)))
            .build();
    assertThrows(AnalysisException.class, () -> without.analyze(Fixtures.parse(sql)));
    assertThat(fixedPoint.analyze(Fixtures.parse(sql)).plan(), hasPlan(analyze(sql).treeString()));
  }
}
