package dev.aragonite.it.generator;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.sameInstance;

import com.google.common.base.Throwables;
import dev.aragonite.analysis.Phase;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.typing.TypingMemo;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.FixedPoint;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlNode;

/** What holds for the analysis of any query. A property's argument seeds the generator. */
@PropertyDefaults(tries = 300, shrinking = ShrinkingMode.OFF)
class AnalysisPropertiesIT {
  private Connection connection;
  private AragoniteConnection aragonite;
  private QueryConverter converter;

  @BeforeProperty
  void connect() throws SQLException {
    connection = DriverManager.getConnection(GeneratedQueriesIT.URL);
    new Tables(new Random(1)).addTo(connection);
    aragonite = connection.unwrap(AragoniteConnection.class);
    converter = aragonite.converter();
  }

  @AfterProperty
  void close() throws SQLException {
    connection.close();
  }

  private static String sql(long seed) {
    return QueryGenerator.statement(new Choices(new Random(seed)))
        .sql()
        .replace(ExpressionGenerator.ROW_MARK, "");
  }

  private AnalyzedQuery analyzed(long seed) {
    try {
      return converter.analyze(aragonite.parse(sql(seed)));
    } catch (AnalysisException e) {
      // Now and then the generator's bare name binds to another table, which spoils the grouping.
      Assume.that(!e.diagnostics().get(0).sqlState().equals(ErrorClass.NOT_GROUPED.sqlState()));
      throw e;
    }
  }

  private static void foreachOperator(LogicalPlan plan, Consumer<LogicalPlan> action) {
    plan.foreach(
        operator -> {
          action.accept(operator);
          operator.innerTrees().forEach(subquery -> foreachOperator(subquery, action));
        });
  }

  @Property(seed = "1")
  void theSweepAndAFixedPointGiveTheSamePlan(@ForAll long seed) {
    QueryConverter wholeTree =
        converter.toBuilder()
            .rules(rules -> rules.withStrategy(Phase.RESOLUTION, new FixedPoint(1000)))
            .build();
    String swept = analyzed(seed).plan().treeString();
    assertThat(
        sql(seed), wholeTree.analyze(aragonite.parse(sql(seed))).plan().treeString(), is(swept));
  }

  @Property(seed = "2")
  void analysingAResolvedPlanChangesNothing(@ForAll long seed) {
    QueryConverter wholeTree =
        converter.toBuilder()
            .rules(rules -> rules.withStrategy(Phase.RESOLUTION, new FixedPoint(1000)))
            .build();
    LogicalPlan plan = analyzed(seed).plan();
    assertThat(sql(seed), converter.analyze(plan).plan(), sameInstance(plan));
    assertThat(sql(seed), wholeTree.analyze(plan).plan(), sameInstance(plan));
  }

  @Property(seed = "3")
  void eachColumnReadIsInTheInputWithThatType(@ForAll long seed) {
    foreachOperator(
        analyzed(seed).plan(),
        operator -> {
          Map<ExprId, RelDataType> input = new HashMap<>();
          operator.inputSet().forEach(column -> input.put(column.exprId(), column.dataType()));
          operator
              .expressions()
              .forEach(
                  expression ->
                      expression.foreachReference(
                          column ->
                              assertThat(
                                  sql(seed), column.dataType(), is(input.get(column.exprId())))));
        });
  }

  @Property(seed = "4")
  void noIdIsDefinedTwice(@ForAll long seed) {
    Set<ExprId> defined = new HashSet<>();
    foreachOperator(
        analyzed(seed).plan(),
        operator -> {
          for (Attribute column : operator.outputSet().minus(operator.inputSet())) {
            assertThat(sql(seed), defined.add(column.exprId()), is(true));
          }
        });
  }

  @Property(seed = "5")
  void theMappedRowTypeIsTheAnalysedOne(@ForAll long seed) {
    AnalyzedQuery query = analyzed(seed);
    RelNode rel = query.toRel(aragonite.newCluster()).project();
    assertThat(
        sql(seed),
        RelOptUtil.getFieldTypeList(rel.getRowType()),
        is(RelOptUtil.getFieldTypeList(query.rowType())));
  }

  @Property(seed = "6")
  void theParseTreeIsLeftAsItWas(@ForAll long seed) {
    String resolved = analyzed(seed).plan().treeString();
    SqlNode parsed = aragonite.parse(sql(seed));
    converter.convert(parsed, aragonite.newCluster());
    assertThat(converter.analyze(parsed).plan().treeString(), is(resolved));
    assertThat(parsed.toString(), is(aragonite.parse(sql(seed)).toString()));
  }

  @Property(seed = "7")
  void layoutDoesNotChangeTheFingerprint(@ForAll long seed) {
    LogicalPlan plan = analyzed(seed).plan();
    LogicalPlan spaced =
        converter.analyze(aragonite.parse("-- again\n" + sql(seed).replace(", ", " ,\n "))).plan();
    assertThat(sql(seed), spaced.fingerprint(), is(plan.fingerprint()));
    assertThat(sql(seed), spaced.sameResult(plan), is(true));
  }

  @Property(seed = "8", tries = 1500)
  void aMutatedQueryRunsOrGetsADiagnostic(@ForAll long seed) {
    String mutated = Mutations.of(sql(seed), new Random(seed));
    try (PreparedStatement prepared = connection.prepareStatement(mutated)) {
      assertThat(mutated, prepared.getMetaData().getColumnCount(), greaterThan(0));
    } catch (SQLException e) {
      Throwable cause = Throwables.getRootCause(e);
      assertThat(
          mutated + "\n" + Throwables.getStackTraceAsString(cause),
          cause,
          instanceOf(AnalysisException.class));
      for (Diagnostic error : ((AnalysisException) cause).diagnostics()) {
        assertThat(mutated + "\n" + error, error.errorClass(), not(ErrorClass.INTERNAL_ERROR));
        assertThat(mutated + "\n" + error, error.errorClass(), not(ErrorClass.RULES_DO_NOT_SETTLE));
      }
    }
  }

  @Example
  void sixteenThreadsOnOneConverterGiveOneThreadsPlans() throws Exception {
    Callable<List<String>> plans =
        () ->
            IntStream.range(0, 100)
                .mapToObj(
                    seed -> RelOptUtil.toString(analyzed(seed).toRel(aragonite.newCluster()).rel))
                .toList();
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      converter = converter.toBuilder().typingMemo(new TypingMemo()).build();
      List<Future<List<String>>> results = threads.invokeAll(Collections.nCopies(16, plans));
      converter = converter.toBuilder().typingMemo(new TypingMemo()).build();
      List<String> alone = plans.call();
      for (Future<List<String>> result : results) {
        assertThat(result.get(), is(alone));
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
