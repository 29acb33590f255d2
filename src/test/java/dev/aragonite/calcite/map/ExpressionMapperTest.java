package dev.aragonite.calcite.map;

import static dev.aragonite.testing.Fixtures.analyze;
import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.expression.InputRow;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.testing.CalciteVersions;
import dev.aragonite.testing.Fixtures;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionMapperTest {
  private static RexNode rex(QueryConverter converter, String item) {
    RelRoot root =
        converter.convert(Fixtures.parse("select " + item + " from t"), Fixtures.cluster());
    return ((Project) root.rel).getProjects().get(0);
  }

  private static RexNode rex(String item) {
    return rex(Fixtures.converter(), item);
  }

  /** The item's value where {@code t.a} is 1 and {@code t.b} is NULL. */
  private static @Nullable Object valueOf(String item) {
    LogicalPlan plan = analyze("select " + item + " from t");
    InputRow row = InputRow.of(plan.children().get(0).output(), Arrays.asList(1, null));
    return plan.expressions().get(0).eval(row);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a > 0 and (b between 1 and 2 and a < 9)  | AND(>($0, 0), >=($1, 1), <=($1, 2), <($0, 9))
          b not in (1, 2)                          | NOT(OR(=($1, 1), =($1, 2)))
          coalesce(b, 0)                           | CASE(IS NOT NULL($1), CAST($1):INTEGER NOT NULL, 0)
          a is distinct from b                     | NOT(IS NOT DISTINCT FROM($0, $1))
          cast(a as bigint) = 1                    | =(CAST($0):BIGINT NOT NULL, 1)
          json_array(json_array(a))                | JSON_ARRAY(FLAG(ABSENT_ON_NULL), JSON_TYPE(JSON_ARRAY(FLAG(ABSENT_ON_NULL), $0)))
          avg(a) over ()                           | CAST(/(SUM(CAST($0):BIGINT NOT NULL) OVER (), COUNT(CAST($0):BIGINT NOT NULL) OVER ())):INTEGER NOT NULL
          sum(a) filter (where b is null) over ()  | SUM(CASE(IS NULL($1), $0, null:INTEGER)) OVER ()
          """)
  void maps(String item, String expected) {
    assertThat(rex(item).toString(), is(expected));
  }

  @Test
  void searchesALongList() {
    String items =
        IntStream.range(0, 5000).mapToObj(i -> "" + i % 4000).collect(Collectors.joining(", "));
    RexCall search = (RexCall) rex("b in (" + items + ")");
    Sarg<?> points = ((RexLiteral) search.operands.get(1)).getValueAs(Sarg.class);
    assertThat(requireNonNull(points).pointCount, is(4000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nullif(%s, 7)                                   | a     | 1
          nullif(%s, 1)                                   | a     |
          coalesce(%s, b)                                 | a + b |
          coalesce(%s, a)                                 | b     | 1
          (%s) between false and true                     | a > 1 | true
          (%s) in (false, b > 0)                          | a > 1 |
          case %s when 1 then 2 when 2 then 1 else 0 end  | a     | 1
          """)
  void nestingAnOperatorThatRepeatsItsOperandStaysLinear(String form, String seed, String value) {
    String item = seed;
    for (int level = 0; level < 16; level++) {
      item = form.formatted(item);
    }
    assertThat(rex(item).nodeCount(), lessThan(4000));
    assertThat(Objects.toString(valueOf(item), null), is(value));
  }

  @Test
  void honoursTheHostsConvertlets() {
    SqlRexConvertlet swapped =
        (context, call) ->
            context
                .getRexBuilder()
                .makeCall(
                    call.getOperator(),
                    context.convertExpression(call.operand(1)),
                    context.convertExpression(call.operand(0)));
    SqlRexConvertletTable table =
        call ->
            call.getKind() == SqlKind.PLUS || call.getKind() == SqlKind.AND
                ? swapped
                : StandardConvertletTable.INSTANCE.get(call);
    QueryConverter converter = Fixtures.builder(Fixtures.schema()).convertlets(table).build();
    assertThat(
        rex(converter, "a + 1 > 2 and a - 1 < 3").toString(),
        is("AND(<(-($0, 1), 3), >(+(1, $0), 2))"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b in (1, 2) and a > 0 and b < 5",
        "coalesce(b, nullif(a, 1))",
        "case when a > 0 then cast(b as bigint) end",
        "json_array(json_array(a))",
        "multiset[a]",
        "row(a, b)",
        "avg(a) over ()",
        "count(*) over ()",
        "rank() over (order by a)"
      })
  void aTableThatWrapsEveryConvertletChangesNothing(String item) {
    SqlRexConvertletTable wrapping =
        ignored ->
            (context, call) ->
                requireNonNull(StandardConvertletTable.INSTANCE.get(call))
                    .convertCall(context, call);
    QueryConverter converter = Fixtures.builder(Fixtures.schema()).convertlets(wrapping).build();
    assertThat(rex(converter, item).toString(), is(rex(item).toString()));
  }

  @Test
  void evaluatesByCalcitesImplementations() {
    assertThat(valueOf("a * 2 + 40"), is(42));
    assertThat(valueOf("upper('x') || cast(a as varchar)"), is("X1"));
    assertThat(valueOf("b + 1"), is(nullValue()));
    assertThat(valueOf("coalesce(a, 1 / 0)"), is(1));
    assertThat(valueOf("date '1970-01-03'"), is(2));
    assertThat(valueOf("date '1970-01-03' + interval '1' day"), is(3));
    assertThat(valueOf("multiset[a, 2]"), is(List.of(1, 2)));
  }

  @Test
  void roundsAnIntervalToItsLeadingUnit() {
    assertThat(valueOf("floor(interval '-5-1' year to month)"), is(-72));
    assertThat(valueOf("ceil(a * interval '1:30' hour to minute)"), is(7_200_000L));
  }

  @Test
  void readsAStringAsAnIntervalInItsUnits() {
    assertThat(valueOf("cast('1-2' as interval year to month)"), is(14));
    assertThat(valueOf("cast('3723' as interval hour to second)"), is(3_723_000L));
    assertThat(valueOf("'2' > interval '1' day"), is(true));
    assertThat(valueOf("'1' = interval '1' day"), is(true));
  }

  @Test
  void readsTheTextOfAnArrayWhereCoercionIsLenient() {
    QueryConverter lenient =
        QueryConverter.builder(
                Fixtures.catalog(Fixtures.schema()),
                SqlStdOperatorTable.instance(),
                Fixtures.VALIDATOR.withConformance(SqlConformanceEnum.BABEL))
            .build();
    assertThat(
        rex(lenient, "cast('{1,2}' as integer array)").toString(), containsString("ARRAY(1, 2)"));
    assertThat(
        rex(lenient, "array[date '2020-01-02'] = '{\"2020-01-02\"}'").toString(),
        containsString("CAST(ARRAY('2020-01-02')):DATE"));
  }

  @Test
  void ordersUnsignedNumbers() {
    CalciteVersions.since("1.41");
    assertThat(valueOf("cast(a as integer unsigned) < cast(5 as bigint unsigned)"), is(true));
    assertThat(
        valueOf("cast(a as integer unsigned) between cast(-1 as smallint) and 0"), is(false));
  }

  @Test
  void equalValuesAreNotDistinctWhateverTheirJavaForm() {
    assertThat(valueOf("cast(a as any) is not distinct from cast(1 as bigint)"), is(true));
    assertThat(valueOf("a / 0.5 is not distinct from a * 2.0"), is(true));
  }

  @Test
  void comparesRowsAsTheStandardSays() {
    assertThat(valueOf("(a, b) < (1, 5)"), is(nullValue()));
    assertThat(valueOf("(a, b) < (2, 5)"), is(true));
    assertThat(valueOf("(a, b) <> (2, 5)"), is(true));
    assertThat(valueOf("(a, b) is distinct from (1, 5)"), is(true));
  }
}
