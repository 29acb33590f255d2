package dev.aragonite.testing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import java.util.List;
import org.hamcrest.FeatureMatcher;
import org.hamcrest.Matcher;

/** Assertions that read like the plans and errors that they expect. */
public final class PlanMatchers {
  private PlanMatchers() {}

  /** Matches a plan by its tree string, in which ids count from 1. */
  public static Matcher<LogicalPlan> hasPlan(String expected) {
    return new FeatureMatcher<>(equalTo("\n" + expected), "the plan", "plan") {
      @Override
      protected String featureValueOf(LogicalPlan plan) {
        return "\n" + plan.treeString();
      }
    };
  }

  /** Asserts that one-line SQL has exactly these errors, each at a span between two carets. */
  public static List<Diagnostic> assertFailsAtCarets(String markedSql, ErrorClass... errors) {
    return assertFailsAtCarets(Fixtures.converter(), markedSql, errors);
  }

  public static List<Diagnostic> assertFailsAtCarets(
      QueryConverter converter, String markedSql, ErrorClass... errors) {
    String sql = markedSql.replace("^", "");
    List<Diagnostic> found =
        assertThrows(AnalysisException.class, () -> converter.analyze(Fixtures.parse(sql)))
            .diagnostics();
    assertThat(
        found.toString(), found.stream().map(Diagnostic::errorClass).toList(), contains(errors));
    StringBuilder marked = new StringBuilder(sql);
    for (Diagnostic error : Lists.reverse(found)) {
      marked.insert(error.origin().endColumn(), '^').insert(error.origin().column() - 1, '^');
    }
    assertThat(marked.toString(), is(markedSql));
    return found;
  }
}
