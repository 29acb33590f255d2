package dev.aragonite.plan;

import static dev.aragonite.testing.Fixtures.analyze;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.tree.Origin;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogicalPlanTest {
  private static final Types TYPES = Fixtures.TYPES;
  private static final Resolver ANY_CASE = Resolver.CASE_INSENSITIVE;

  private static List<String> names(Iterable<Attribute> columns) {
    List<String> names = new ArrayList<>();
    columns.forEach(column -> names.add(column.name()));
    return names;
  }

  private static LogicalPlan from(String relations) {
    return analyze("select 1 from " + relations).children().get(0);
  }

  @Test
  void describesItsColumns() {
    LogicalPlan plan = analyze("select b + 1 as x from t");
    assertThat(plan.schema(TYPES).toString(), is("RecordType(INTEGER x)"));
    assertThat(names(plan.outputSet()), contains("x"));
    assertThat(names(plan.references()), contains("b"));
    assertThat(names(plan.inputSet()), contains("a", "b"));
    assertThat(plan.missingInput().isEmpty(), is(true));
  }

  @Test
  void marksUnresolvedOperatorsAndMissingInput() {
    LogicalPlan scan = from("t");
    LogicalPlan unresolved = new Project(Origin.NONE, List.of(UnresolvedAttribute.of("a")), scan);
    LogicalPlan stray = new Project(Origin.NONE, from("u").output().subList(1, 2), scan);
    assertThat(unresolved.simpleString(), is("'Project ['a]"));
    assertThat(
        List.of(unresolved.resolved(), unresolved.childrenResolved()), contains(false, true));
    assertThat(stray.simpleString(), is("!Project [c#1]"));
    assertThat(names(stray.missingInput()), contains("c"));
  }

  @Test
  void transformsItsOwnExpressionsOrAll() {
    LogicalPlan plan = analyze("select a from t where b is null");
    List<String> seen = new ArrayList<>();
    UnaryOperator<Expression> upperCase =
        node ->
            node instanceof AttributeReference column
                ? column.withName(column.name().toUpperCase(Locale.ROOT))
                : node;
    UnaryOperator<Expression> note =
        node -> {
          seen.add(node instanceof Attribute ? "column" : "call");
          return node;
        };
    assertThat(plan.transformExpressions(upperCase).children(), is(plan.children()));
    assertThat(
        names(
            plan.transformAllExpressions(upperCase)
                .flatMap(operator -> operator.references().toList())),
        contains("A", "B"));
    plan.children().get(0).transformExpressionsDown(note).transformExpressionsUp(note);
    assertThat(seen, contains("call", "column", "column", "call"));
  }

  @Test
  void sizeComesFromTheTableAndMultipliesAtAJoin() {
    BigInteger table = from("t").statistics().sizeInBytes();
    assertThat(table, is(BigInteger.valueOf(100 * 2 * 8)));
    assertThat(from("t, u").statistics().sizeInBytes(), is(table.multiply(table)));
  }

  @Test
  void sameResultIsBlindToIdsAndAliases() {
    LogicalPlan plan =
        analyze("select x.a as p, b + 1 from t x where exists (select 1 from u where c = x.b)");
    assertThat(
        plan.sameResult(
            analyze(
                "SELECT A, (B+1) AS q FROM t WHERE EXISTS (SELECT 1 one FROM u v WHERE v.c = t.b)")),
        is(true));
    assertThat(
        plan.sameResult(
            analyze("select a, b + 1 from t where exists (select 1 from u where c = t.a)")),
        is(false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "select x.a from t x, t y | select y.a from t x, t y",
        "select 1 from t | select 1.0 from t",
        "select a from t order by a limit 1 | select a from t order by a desc limit 1",
        "select a from t limit 1 | select a from t offset 1",
        "select a from t union select a from u | select a from t union all select a from u",
        "select count(b) from t | select count(distinct b) from t",
        "select cast(a as char(3)) from t | select cast(a as char(4)) from t",
        "select rand() from t | select rand() from t"
      })
  void sameResultIsFalseWhenUnsure(String first, String second) {
    assertThat(analyze(first).sameResult(analyze(second)), is(false));
  }

  @Test
  void resolvesColumnsAndNestedFields() {
    LogicalPlan doc = from("doc");
    assertThat(
        doc.resolve(List.of("DOC", "Info", "city"), ANY_CASE, TYPES).orElseThrow().prettyString(),
        is("info.city"));
    assertThat(
        doc.resolveQuoted("`info`.age", ANY_CASE, TYPES).orElseThrow().prettyString(),
        is("info.age"));
    assertThat(doc.resolveQuoted("`info.age`", ANY_CASE, TYPES), is(Optional.empty()));
    assertThat(doc.resolve(List.of("ID"), Resolver.CASE_SENSITIVE, TYPES), is(Optional.empty()));
  }

  @Test
  void resolveChildrenSeesTheInput() {
    LogicalPlan plan = analyze("select a from t");
    assertThat(plan.resolve(List.of("b"), ANY_CASE, TYPES), is(Optional.empty()));
    assertThat(
        plan.resolveChildren(List.of("b"), ANY_CASE, TYPES).orElseThrow().prettyString(), is("b"));
  }

  @Test
  void twoMatchesAreAnErrorThatListsBoth() {
    AnalysisException error =
        assertThrows(
            AnalysisException.class, () -> from("t, u").resolve(List.of("a"), ANY_CASE, TYPES));
    assertThat(error.diagnostics().get(0).help(), is("It could be 't.a' or 'u.a'."));
  }
}
