package dev.aragonite.dsl;

import static dev.aragonite.dsl.Datasets.errors;
import static dev.aragonite.dsl.Datasets.ordered;
import static dev.aragonite.dsl.Datasets.rows;
import static dev.aragonite.dsl.Functions.col;
import static dev.aragonite.dsl.Functions.lit;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.aragonite.analysis.Phase;
import dev.aragonite.analysis.RuleSet;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.FixedPoint;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each rule that the builder reaches gives its result, under either strategy, and without the rule
 * that result is lost.
 */
class BuilderRulesTest {
  record Id(long id) {}

  private static Arguments rule(String name, String expected, Function<Session, Object> work) {
    return Arguments.of(name, expected, work);
  }

  private static Dataset<Row> saw(Session session) {
    return session.table("item").where(col("id").equalTo(2));
  }

  static Stream<Arguments> rules() {
    return Stream.of(
        rule("ResolveDeserializer", "[Id[id=2]]", session -> saw(session).as(Id.class).collect()),
        rule("ResolveNewInstance", "[Id[id=2]]", session -> saw(session).as(Id.class).collect()),
        rule("ResolveUpCast", "[Id[id=2]]", session -> saw(session).as(Id.class).collect()),
        rule(
            "HandleNullInputsForUDF",
            "[[2], [2], [null]]",
            session ->
                rows(
                    session
                        .createDataset(Datasets.PEOPLE, Datasets.Person.class)
                        .select(
                            Udf.of("next", int.class, int.class, x -> x + 1).apply(col("boss"))))),
        rule(
            "EliminateEventTimeWatermark",
            "1",
            session ->
                saw(session)
                    .select(lit(LocalDateTime.of(2024, 1, 1, 0, 0)).as("at"))
                    .withWatermark("at", Duration.ofMinutes(1))
                    .count()),
        rule(
            "UpdateNullability",
            "true",
            session -> {
              Dataset<Row> sale = session.table("sale");
              return session
                  .withRules(rules -> rules.without("UpdateOuterReferences"))
                  .table("item")
                  .join(sale, col("id").equalTo(col("item_id")), JoinKind.LEFT)
                  .select(sale.col("quantity"))
                  .schema()
                  .getFieldList()
                  .get(0)
                  .getType()
                  .isNullable();
            }),
        rule(
            "UpdateOuterReferences",
            "false",
            session -> {
              Dataset<Row> sale = session.table("sale");
              LogicalPlan filter =
                  sale.where(saw(session).select(sale.col("quantity").outer().plus(1)).exists())
                      .analyze()
                      .plan();
              return filter.innerTrees().get(0).output().get(0).nullable();
            }),
        rule(
            "ResolveReferences",
            "2",
            session -> {
              Dataset<Row> item = saw(session);
              return item.crossJoin(item).analyze().plan().output().stream()
                  .filter(column -> column.name().equals("ID"))
                  .map(Attribute::exprId)
                  .distinct()
                  .count();
            }),
        rule(
            "ResolveMissingReferences",
            "[[saw], [nail]]",
            session -> {
              Dataset<Row> item = session.table("item");
              return ordered(
                  item.select("name", "id")
                      .select("name")
                      .where(col("price").gt(0))
                      .select("name")
                      .orderBy(item.col("id").desc()));
            }),
        rule(
            "ResolveOutputRelation",
            "1",
            session -> saw(session).select("name", "id").insertByNameInto("item")),
        rule(
            "EliminateUnions",
            "Filter",
            session -> session.union(List.of(saw(session))).analyze().plan().nodeName()),
        rule(
            "CleanupAliases",
            "Project [(ID#1 + 1) AS b#2]",
            session ->
                saw(session)
                    .select(col("id").as("a").plus(1).as("b"))
                    .analyze()
                    .plan()
                    .simpleString()));
  }

  private static String result(Function<Session, Object> work, UnaryOperator<RuleSet> rules)
      throws SQLException {
    try (Connection connection = Datasets.connect()) {
      return work.apply(Session.on(connection).withRules(rules)).toString();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("rules")
  void theRuleDoesTheWork(String name, String expected, Function<Session, Object> work)
      throws SQLException {
    assertThat(result(work, UnaryOperator.identity()), is(expected));
    assertThat(
        result(work, rules -> rules.withStrategy(Phase.RESOLUTION, new FixedPoint(100))),
        is(expected));
    String without;
    try {
      without = result(work, rules -> rules.without(name));
    } catch (AnalysisException | DatasetException e) {
      without = e.toString();
    }
    assertThat(without, not(expected));
  }

  @Test
  void aFilterDoesNotReachThroughDistinctOrGroups() throws SQLException {
    try (Connection connection = Datasets.connect()) {
      Dataset<Row> sale = Session.on(connection).table("sale");
      assertThat(
          errors(() -> sale.select("item_id").distinct().where(col("quantity").gt(1))),
          contains(ErrorClass.COLUMN_NOT_FOUND));
      assertThat(
          errors(() -> sale.groupBy("item_id").count().where(col("quantity").gt(1))),
          contains(ErrorClass.COLUMN_NOT_FOUND));
      assertThat(
          rows(sale.groupBy("item_id").count().select("count").where(col("item_id").equalTo(1))),
          contains("[2]"));
    }
  }
}
