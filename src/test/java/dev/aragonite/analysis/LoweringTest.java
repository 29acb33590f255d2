package dev.aragonite.analysis;

import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.BinaryPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Subquery;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is decided or refused before the mapper, and what a host can change of it. */
class LoweringTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select sum(a) over (order by a rows between unbounded preceding and 1 following disallow partial) from t",
        "select floor(time '10:00:00' to year)",
        "select extract(epoch from interval '1' month)"
      })
  void analysisRefusesWhatHasNoRelNode(String sql) {
    SqlNode query = Fixtures.parse(sql);
    assertThat(
        errorsOf(Fixtures.converter().translate(query)), contains(ErrorClass.UNSUPPORTED_FEATURE));
  }

  @Test
  void analysisRefusesAnOuterReferenceThatNothingBinds() {
    Attribute stray = Fixtures.analyze("select a from t").output().get(0);
    LogicalPlan plan =
        new Project(
            Origin.NONE,
            List.of(Alias.of(new OuterReference(stray), "x")),
            new OneRowRelation(Origin.NONE));
    assertThat(errorsOf(plan), contains(ErrorClass.MISSING_INPUT));
  }

  @Test
  void analysisRefusesACursorThatIsAValue() {
    Expression cursor =
        new Subquery(Origin.NONE, Subquery.Form.CURSOR, List.of(), new OneRowRelation(Origin.NONE));
    LogicalPlan plan =
        new Project(Origin.NONE, List.of(Alias.of(cursor, "x")), new OneRowRelation(Origin.NONE));
    assertThat(errorsOf(plan), contains(ErrorClass.UNSUPPORTED_FEATURE));
  }

  @Test
  void aRefusedClauseSilencesWhatDependsOnIt() {
    assertFailsAtCarets(
        Fixtures.converter(), "select a, ^rank()^ + 1 from t", ErrorClass.INVALID_CALL);
  }

  @Test
  void nestedQuantifiersStaySmall() {
    String condition = "cast(null as boolean)";
    for (int i = 0; i < 30; i++) {
      condition = "(" + condition + ") = any (array[a > 1, null])";
    }
    RelNode rel =
        Fixtures.converter()
            .convert(Fixtures.parse("select " + condition + " from t"), Fixtures.cluster())
            .rel;
    assertThat(
        ((org.apache.calcite.rel.core.Project) rel).getProjects().get(0).nodeCount(),
        lessThan(20_000));
  }

  @Test
  void aLoweredPlanIsLoweredNoFurther() {
    LogicalPlan lowered =
        Fixtures.analyze(
            "select avg(a) filter (where a > 1) over (order by a rows 1 preceding disallow partial), a = any (array[1, null]) from t");
    assertThat(Fixtures.converter().analyze(lowered).plan().treeString(), is(lowered.treeString()));
  }

  @Test
  void aHostsOperatorOpensTheScopeOfItsChild() {
    QueryConverter converter = Fixtures.converter();
    LogicalPlan apply =
        new Apply(
            converter.translate(Fixtures.parse("select a as n from t")),
            converter.translate(Fixtures.parse("select c from u where c = n")));
    assertThat(converter.analyze(apply).plan().treeString(), containsString("outer(n#"));
    assertThat(
        errorsOf(apply.withNewChildren(Lists.reverse(apply.children()))),
        contains(ErrorClass.COLUMN_NOT_FOUND));
  }

  private static List<ErrorClass> errorsOf(LogicalPlan plan) {
    return assertThrows(AnalysisException.class, () -> Fixtures.converter().analyze(plan))
        .diagnostics()
        .stream()
        .map(Diagnostic::errorClass)
        .toList();
  }

  /** The rows of the right child, for each row of the left. */
  private static final class Apply extends BinaryPlan {
    Apply(LogicalPlan left, LogicalPlan right) {
      super(Origin.NONE, List.of(), left, right, 0);
    }

    @Override
    public boolean isLateral() {
      return true;
    }

    @Override
    protected List<Attribute> deriveOutput() {
      return right().output();
    }

    @Override
    protected LogicalPlan copy(List<Expression> expressions, List<LogicalPlan> children) {
      return new Apply(children.get(0), children.get(1));
    }
  }
}
