package dev.aragonite.docs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.aragonite.analysis.Phase;
import dev.aragonite.analysis.Profile;
import dev.aragonite.calcite.Dialect;
import dev.aragonite.rule.FixedPoint;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps docs/rules.md true. The builder's examples have their like in {@code BuilderRulesTest}. */
class RulesPageTest {
  static List<Manual.Row> sqlExamples() throws IOException {
    return Manual.rowsOf("rules.md").stream().filter(Manual.Row::hasSql).toList();
  }

  @Test
  void listsEachRuleInItsBatch() throws IOException {
    List<String> rules =
        Dialect.of(Profile.SPARK).rules().batches().stream()
            .flatMap(batch -> batch.rules().stream().map(rule -> batch.name() + ": " + rule.name()))
            .toList();
    assertThat(
        Manual.rowsOf("rules.md").stream().map(row -> row.section() + ": " + row.name()).toList(),
        is(rules));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("sqlExamples")
  void theExampleNeedsItsRuleAndNotTheSweep(Manual.Row row) throws SQLException {
    Manual.Outcome outcome = row.run(rules -> rules);
    boolean onlyChecks = row.name().matches("Check.*|ResolveSnapshots|ResolveExtendedColumns");
    assertThat(outcome.toString(), outcome.plan().isEmpty(), is(onlyChecks));
    assertThat(row.run(rules -> rules.without(row.name())), not(outcome));
    assertThat(
        row.run(rules -> rules.withStrategy(Phase.RESOLUTION, new FixedPoint(100))), is(outcome));
  }
}
