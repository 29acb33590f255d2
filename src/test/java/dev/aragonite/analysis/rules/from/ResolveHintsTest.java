package dev.aragonite.analysis.rules.from;

import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.SparkFixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolveHintsTest {
  @Test
  void keepsTheRelationsThatAreThere() {
    assertThat(
        SparkFixtures.analyze("select /*+ broadcast(u, nowhere), coalesce(2) */ b from t, u"),
        hasPlan(
            """
            ResolvedHint broadcast(u) coalesce(2)
            +- Project [b#2]
               +- Join INNER
                  +- TableScan s.t [a#1, b#2]
                  +- TableScan s.u [a#3, c#4]
            """));
  }

  @Test
  void passesOnEveryHintInCalcitesProfile() {
    assertThat(
        Fixtures.analyze("select /*+ fast */ a from t /*+ index(one) */"),
        hasPlan(
            """
            ResolvedHint fast()
            +- Project [a#1]
               +- ResolvedHint index(one)
                  +- TableScan s.t [a#1, b#2]
            """));
  }

  @Test
  void warnsOfWhatItDoesNotKnow() {
    List<Diagnostic> warnings =
        SparkFixtures.converter()
            .analyze(Fixtures.parse("select /*+ quickly, broadcast(nowhere) */ a from t"))
            .warnings();
    assertThat(
        Lists.transform(warnings, Diagnostic::message),
        contains(
            "Hint 'quickly' is not one of Spark's",
            "Hint 'broadcast' names 'nowhere', which is not in its FROM clause"));
  }

  @ParameterizedTest
  @CsvSource({
    "coalesce(a), INVALID_HINT",
    "repartition(0), INVALID_HINT",
    "repartition(c), COLUMN_NOT_FOUND"
  })
  void checksTheOptionsOfPartitioning(String hint, ErrorClass expected) {
    AnalysisException refusal =
        assertThrows(
            AnalysisException.class,
            () -> SparkFixtures.analyze("select /*+ " + hint + " */ a from t"));
    assertThat(Lists.transform(refusal.diagnostics(), Diagnostic::errorClass), contains(expected));
  }
}
