package dev.aragonite.analysis;

import static dev.aragonite.testing.Fixtures.analyze;
import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static dev.aragonite.testing.PlanMatchers.hasPlan;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.analysis.standard.SimpleAnalyzer;
import dev.aragonite.analysis.standard.StandardRules;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.map.ExpressionEvaluator;
import dev.aragonite.calcite.typing.CalciteTyping;
import dev.aragonite.calcite.typing.TypingMemo;
import dev.aragonite.catalog.ExternalCatalog;
import dev.aragonite.catalog.SessionCatalog;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.DiagnosticRenderer;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Resolver;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.rule.Batch;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.tree.Origin;
import java.util.Set;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.junit.jupiter.api.Test;

class AnalyzerTest {
  private static AnalysisEnvironment environment() {
    CalciteTyping typing =
        new CalciteTyping(
            new TypingMemo(),
            Fixtures.catalog(Fixtures.schema()),
            SqlStdOperatorTable.instance(),
            Fixtures.VALIDATOR,
            StandardConvertletTable.INSTANCE,
            Fixtures.TYPES,
            ExpressionEvaluator::new);
    TemporaryViews views = new TemporaryViews();
    views.put("v", analyze("select a from t"), false, Resolver.CASE_INSENSITIVE);
    return new AnalysisEnvironment(
        new SessionCatalog(ExternalCatalog.EMPTY, views, Resolver.CASE_INSENSITIVE),
        typing.functions(),
        typing.typeChecker(),
        Fixtures.TYPES,
        new AnalyzerConfig(Set.of(), Fixtures.VALIDATOR, false, StarFilter.ALL, SystemColumns.NONE),
        () -> false);
  }

  @Test
  void hasTheBatchesInOrder() {
    assertThat(
        StandardRules.ALL.batches().stream().map(Batch::name).toList(),
        contains(
            "Hints",
            "Simple Sanity Check",
            "Substitution",
            "Resolution",
            "Post-Hoc Resolution",
            "View",
            "Nondeterministic",
            "UDF",
            "UpdateNullability",
            "Subquery",
            "Cleanup",
            "Statement",
            "Lowering"));
  }

  @Test
  void aSimpleAnalyzerHasFunctionsButNoRelations() {
    Analyzer simple = new SimpleAnalyzer(environment());
    LogicalPlan fromView = Fixtures.converter().translate(Fixtures.parse("select a from v"));
    assertThat(
        simple.analyze(Fixtures.converter().translate(Fixtures.parse("select abs(1) x"))).plan(),
        hasPlan("Project [ABS(1) AS x#1]\n+- OneRowRelation\n"));
    assertThat(
        new Analyzer(environment(), StandardRules.ALL, null).analyze(fromView).plan().resolved(),
        is(true));
    assertThrows(AnalysisException.class, () -> simple.analyze(fromView));
  }

  @Test
  void theFinalCheckFindsMissingInput() {
    LogicalPlan stray =
        new Project(Origin.NONE, analyze("select c from u").output(), analyze("select a from t"));
    AnalysisException error =
        assertThrows(AnalysisException.class, () -> Fixtures.converter().analyze(stray));
    assertThat(error.diagnostics().get(0).errorClass(), is(ErrorClass.MISSING_INPUT));
  }

  @Test
  void anErrorInAViewNamesTheView() {
    SchemaPlus schema = Fixtures.schema();
    Fixtures.addView(schema, "broken", "select\n  nmae from emp");
    Diagnostic error =
        assertThrows(
                AnalysisException.class,
                () ->
                    Fixtures.builder(schema)
                        .build()
                        .analyze(Fixtures.parse("select 1 from broken a, broken b")))
            .diagnostics()
            .get(0);
    assertThat(
        DiagnosticRenderer.render(error, "query.sql", "unused"),
        is(
            """
        error[COLUMN_NOT_FOUND, 42703]: Column 'nmae' not found
         --> view s.broken:2:3
        2 |   nmae from emp
          |   ^^^^
          = help: Did you mean 'name'?
        """));
  }

  @Test
  void aConverterSeesChangesToTheCatalog() {
    SchemaPlus schema = Fixtures.schema();
    QueryConverter converter = Fixtures.builder(schema).build();
    assertFailsAtCarets(converter, "select * from ^later^", ErrorClass.TABLE_NOT_FOUND);
    Fixtures.addView(schema, "later", "select b from t");
    assertThat(
        converter.analyze(Fixtures.parse("select * from later")).rowType().getFieldNames(),
        contains("b"));
  }
}
