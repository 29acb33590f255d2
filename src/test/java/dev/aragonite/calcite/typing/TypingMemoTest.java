package dev.aragonite.calcite.typing;

import static dev.aragonite.testing.PlanMatchers.assertFailsAtCarets;
import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.testing.Typings;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.schema.ScalarFunction;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.junit.jupiter.api.Test;

class TypingMemoTest {
  /** Schema functions. */
  public static final class Functions {
    private Functions() {}

    public static int twice(int value) {
      return value * 2;
    }

    public static String spell(int value) {
      return "#" + value;
    }

    public static String pad(
        @org.apache.calcite.linq4j.function.Parameter(name = "text") String text,
        @org.apache.calcite.linq4j.function.Parameter(name = "width", optional = true)
            Integer width) {
      return text + width;
    }
  }

  private static ScalarFunction function(String method) {
    return requireNonNull(ScalarFunctionImpl.create(Functions.class, method));
  }

  private static String typeOf(QueryConverter converter, String sql) {
    return converter
        .analyze(Fixtures.parse(sql))
        .rowType()
        .getFieldList()
        .get(0)
        .getType()
        .toString();
  }

  private static String relOf(QueryConverter converter, String sql) {
    return RelOptUtil.toString(converter.convert(Fixtures.parse(sql), Fixtures.cluster()).rel);
  }

  /** A converter as JDBC makes one for each statement: only the memo is old. */
  private static QueryConverter forStatement(SchemaPlus schema, TypingMemo memo) {
    Prepare.CatalogReader catalog = Fixtures.catalog(schema);
    SqlOperatorTable operators = SqlOperatorTables.chain(SqlStdOperatorTable.instance(), catalog);
    return QueryConverter.builder(catalog, operators, Fixtures.VALIDATOR)
        .parserConfig(Fixtures.PARSER)
        .typingMemo(memo)
        .build();
  }

  @Test
  void distinctLiteralsNeitherMissNorGrowIt() {
    TypingMemo memo = new TypingMemo();
    SchemaPlus schema = Fixtures.schema();
    String sql =
        "select substring(name, %d) from emp where pay between %<d and 5000 or name = '%<d'";
    relOf(forStatement(schema, memo), sql.formatted(1000));
    long misses = memo.misses();
    int size = memo.size();
    for (int value = 1001; value < 1050; value++) {
      assertThat(
          relOf(forStatement(schema, memo), sql.formatted(value)),
          containsString("SUBSTRING($1, " + value + ")"));
    }
    assertThat(memo.misses(), is(misses));
    assertThat(memo.size(), is(size));
    assertThat(memo.hits(), greaterThan(100L));
  }

  @Test
  void aLiteralThatDecidesTheTypeIsReadEachTime() {
    QueryConverter converter = Fixtures.builder(Fixtures.schema()).build();
    assertThat(typeOf(converter, "select current_time(1)"), is("TIME(1)"));
    assertThat(typeOf(converter, "select current_time(2)"), is("TIME(2)"));
    assertThat(relOf(converter, "select (a > 0) = 1 from t"), containsString("=(>($0, 0), true)"));
    assertThat(relOf(converter, "select (a > 0) = 0 from t"), containsString("=(>($0, 0), false)"));
  }

  @Test
  void aHostsOperatorMayReadALiteralEvenIfItsFirstValueWasTheDefault() {
    SqlReturnTypeInference width =
        call -> {
          Integer given = call.getOperandLiteralValue(0, Integer.class);
          return call.getTypeFactory().createSqlType(SqlTypeName.CHAR, given == null ? 1 : given);
        };
    for (SqlReturnTypeInference rule :
        List.of(width, width.andThen(SqlTypeTransforms.TO_NULLABLE), width.orElse(width))) {
      SqlOperatorTable operators =
          SqlOperatorTables.of(SqlBasicFunction.create("BLANKS", rule, OperandTypes.NUMERIC));
      QueryConverter converter = Fixtures.builder(Fixtures.schema()).operators(operators).build();
      assertThat(typeOf(converter, "select blanks(1)"), is("CHAR(1)"));
      assertThat(typeOf(converter, "select blanks(5)"), is("CHAR(5)"));
    }
  }

  @Test
  void putsDecimalsInOrderWithoutATypeThatTheHostLacks() {
    String plan =
        relOf(Fixtures.converter(), "select 1 from emp where pay > 1.00000000000000001 * dept");
    assertThat(plan, containsString("condition=[>($"));
  }

  @Test
  void seesASchemaFunctionChange() {
    TypingMemo memo = new TypingMemo();
    SchemaPlus before = Fixtures.schema();
    before.add("f", function("twice"));
    SchemaPlus after = Fixtures.schema();
    after.add("f", function("spell"));
    assertThat(typeOf(forStatement(before, memo), "select f(a) from t"), is("INTEGER"));
    assertThat(typeOf(forStatement(after, memo), "select f(a) from t"), is("VARCHAR"));
  }

  @Test
  void putsNamedArgumentsInTheirPlaces() {
    SchemaPlus schema = Fixtures.schema();
    schema.add("pad", function("pad"));
    QueryConverter converter = forStatement(schema, new TypingMemo());
    assertThat(
        relOf(converter, "select pad(width => dept, text => name), pad(text => name) from emp"),
        containsString("[pad($1, $2)], EXPR$1=[pad($1, DEFAULT())]"));
  }

  @Test
  void aViewCallsTheFunctionsOfItsOwnSchema() {
    SchemaPlus home = Fixtures.schema();
    home.add("f", function("spell"));
    Fixtures.addView(home, "spelled", "select f(a) as x from t");
    SchemaPlus other = requireNonNull(home.getParentSchema()).add("other", new AbstractSchema());
    other.add("f", function("twice"));
    QueryConverter converter = forStatement(other, new TypingMemo());
    assertThat(typeOf(converter, "select x from s.spelled"), is("VARCHAR"));
    assertThat(typeOf(converter, "select f(1) from s.spelled"), is("INTEGER"));
  }

  @Test
  void keepsConfigurationsApart() {
    TypingMemo memo = new TypingMemo();
    Prepare.CatalogReader catalog = Fixtures.catalog(Fixtures.schema());
    Function<Boolean, QueryConverter> coercing =
        enabled ->
            QueryConverter.builder(
                    catalog,
                    SqlStdOperatorTable.instance(),
                    Fixtures.VALIDATOR.withTypeCoercionEnabled(enabled))
                .typingMemo(memo)
                .build();
    assertThat(typeOf(coercing.apply(true), "select id + name from emp"), is("INTEGER"));
    assertFailsAtCarets(
        coercing.apply(false), "select ^id + name^ from emp", ErrorClass.NO_MATCHING_SIGNATURE);
  }

  @Test
  void givesThreadsTheSameAnswers() {
    QueryConverter shared = Fixtures.builder(Fixtures.schema()).build();
    IntFunction<String> sql =
        i ->
            "select cast(pay as decimal(%d, 1)) * 2, nullif(name, 'x') from emp"
                .formatted(2 + i % 15);
    List<String> together =
        IntStream.range(0, 200).parallel().mapToObj(i -> relOf(shared, sql.apply(i))).toList();
    QueryConverter alone = Fixtures.builder(Fixtures.schema()).build();
    assertThat(
        together, is(IntStream.range(0, 200).mapToObj(i -> relOf(alone, sql.apply(i))).toList()));
  }

  @Test
  void theShimRefusesAQuery() {
    CalciteTyping typing = Typings.standard();
    assertThrows(
        IllegalStateException.class,
        () -> typing.withShim(shim -> shim.validate(Fixtures.parse("select 1"))));
  }
}
