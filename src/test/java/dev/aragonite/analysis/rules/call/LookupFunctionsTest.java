package dev.aragonite.analysis.rules.call;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.junit.jupiter.api.Test;

class LookupFunctionsTest {
  @Test
  void suggestsTheNearestNameInTheCaseThatWasWritten() {
    List<Diagnostic> errors =
        assertFailsAtCarets("select ^uper(name)^ from emp", ErrorClass.FUNCTION_NOT_FOUND);
    assertThat(errors.get(0).help(), is("Did you mean 'upper'?"));
  }

  @Test
  void namesTheLibrariesThatHaveTheFunction() {
    List<Diagnostic> errors =
        assertFailsAtCarets("select ^soundex(name)^ from emp", ErrorClass.FUNCTION_NOT_FOUND);
    assertThat(errors.get(0).help(), containsString("mysql"));
  }

  @Test
  void aJdbcEscapeNeedsNoLibrary() {
    assertThat(Fixtures.analyze("select {fn left(name, 1)} from emp").resolved(), is(true));
    assertFailsAtCarets("select ^left(name, 1)^ from emp", ErrorClass.FUNCTION_NOT_FOUND);
  }

  @Test
  void refusesALibrarysOperatorThatTheParserKnows() {
    assertFailsAtCarets("select ^name ilike 'a'^ from emp", ErrorClass.FUNCTION_NOT_FOUND);
  }

  @Test
  void reportsMistakesInTheArgumentsToo() {
    AnalysisException failure =
        assertThrows(
            AnalysisException.class, () -> analyze("select nosuch(nmae, 1 + true) from emp"));
    assertThat(
        failure.diagnostics().stream().map(Diagnostic::errorClass).toList(),
        contains(
            ErrorClass.FUNCTION_NOT_FOUND,
            ErrorClass.COLUMN_NOT_FOUND,
            ErrorClass.NO_MATCHING_SIGNATURE));
  }

  @Test
  void silencesTheCallsAroundIt() {
    assertFailsAtCarets(
        "select upper(^nosuch(id)^) || 1 from emp where exists (select ^other()^)",
        ErrorClass.FUNCTION_NOT_FOUND,
        ErrorClass.FUNCTION_NOT_FOUND);
  }

  @Test
  void acceptsAnyNameWhenLookupIsLenient() {
    QueryConverter lenient =
        QueryConverter.builder(
                Fixtures.catalog(Fixtures.schema()),
                SqlStdOperatorTable.instance(),
                Fixtures.VALIDATOR.withLenientOperatorLookup(true))
            .build();
    RelRoot root = lenient.convert(Fixtures.parse("select remote(a) from t"), Fixtures.cluster());
    assertThat(RelOptUtil.toString(root.rel), containsString("remote($0)"));
  }
}
