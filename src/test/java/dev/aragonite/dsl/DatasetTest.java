package dev.aragonite.dsl;

import static dev.aragonite.dsl.Datasets.errors;
import static dev.aragonite.dsl.Datasets.ordered;
import static dev.aragonite.dsl.Datasets.rows;
import static dev.aragonite.dsl.Functions.aggregate;
import static dev.aragonite.dsl.Functions.array;
import static dev.aragonite.dsl.Functions.call;
import static dev.aragonite.dsl.Functions.coalesce;
import static dev.aragonite.dsl.Functions.col;
import static dev.aragonite.dsl.Functions.collectList;
import static dev.aragonite.dsl.Functions.count;
import static dev.aragonite.dsl.Functions.countDistinct;
import static dev.aragonite.dsl.Functions.desc;
import static dev.aragonite.dsl.Functions.explode;
import static dev.aragonite.dsl.Functions.explodeOuter;
import static dev.aragonite.dsl.Functions.expr;
import static dev.aragonite.dsl.Functions.grouping;
import static dev.aragonite.dsl.Functions.groupingId;
import static dev.aragonite.dsl.Functions.inline;
import static dev.aragonite.dsl.Functions.lag;
import static dev.aragonite.dsl.Functions.lit;
import static dev.aragonite.dsl.Functions.max;
import static dev.aragonite.dsl.Functions.not;
import static dev.aragonite.dsl.Functions.posexplode;
import static dev.aragonite.dsl.Functions.rank;
import static dev.aragonite.dsl.Functions.rowNumber;
import static dev.aragonite.dsl.Functions.struct;
import static dev.aragonite.dsl.Functions.sum;
import static dev.aragonite.dsl.Functions.transform;
import static dev.aragonite.dsl.Functions.when;
import static dev.aragonite.dsl.Functions.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Phase;
import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.Shop;
import dev.aragonite.plan.LogicalPlan;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DatasetTest {
  private final Connection connection = Datasets.connect();
  private final Session session = Session.on(connection);
  private final Dataset<Row> item = session.table("item");
  private final Dataset<Row> sale = session.table("sale");
  private final Dataset<Datasets.Person> people =
      session.createDataset(Datasets.PEOPLE, Datasets.Person.class);

  DatasetTest() throws SQLException {}

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void selectsAndFilters() {
    Dataset<Row> dear =
        item.where(col("price").gt(1).or(col("name").isNull()))
            .select(col("id"), col("price").multiply(2), expr("upper(name) as big"));
    assertThat(dear.columns(), contains("id", "(price * 2)", "big"));
    assertThat(rows(dear), contains("[2, 25.00, SAW]", "[3, null, null]"));
    assertThat(
        rows(
            item.where("id between 2 and 3")
                .where(not(col("id").isin(3, 4)))
                .selectExpr("id + 1", "*")),
        contains("[3, 2, saw, 12.50]"));
    assertThat(
        rows(
            item.select(
                when(col("id").equalTo(1), "one")
                    .when(col("id").between(2, 2), "second")
                    .otherwise("x"),
                col("id").mod(2).cast("varchar(3)"))),
        contains("[one, 1]", "[second, 0]", "[x, 1]"));
  }

  @Test
  void changesColumns() {
    Dataset<Row> changed =
        item.withColumn("id", col("id").plus(10))
            .withColumn("n", lit(1L))
            .withColumnRenamed("name", "label")
            .drop("price");
    assertThat(changed.columns(), contains("id", "label", "n"));
    assertThat(
        rows(changed.toDF("a", "b", "c").where(col("a").equalTo(11))), contains("[11, nail, 1]"));
    assertThat(errors(() -> item.drop("prize")), contains(ErrorClass.COLUMN_NOT_FOUND));
  }

  @Test
  void constantsKeepTheirValues() {
    List<Object> values =
        List.of(
            true,
            (byte) 1,
            (short) 2,
            3,
            Long.MIN_VALUE,
            1.5f,
            0.1,
            Double.NaN,
            new BigDecimal("12.50"),
            "it's \\ \"",
            "東京",
            LocalDate.of(1969, 12, 31),
            java.time.LocalTime.of(1, 2, 3, 4_000_000),
            LocalDateTime.of(2020, 1, 2, 3, 4, 5, 6_000_000),
            java.time.Instant.ofEpochMilli(1234));
    assertThat(
        item.limit(1)
            .select(values.stream().map(Functions::lit).toList())
            .collect()
            .get(0)
            .values(),
        is(values));
    assertThat(rows(people.where(col("name").equalTo("Zoë 李")).select("id")), contains("[3]"));
  }

  @Test
  void reportsAllThatIsWrongWithAStep() {
    assertThat(
        errors(() -> item.select(col("nmae"), call("uper", col("name")))),
        containsInAnyOrder(ErrorClass.COLUMN_NOT_FOUND, ErrorClass.FUNCTION_NOT_FOUND));
    assertThat(errors(() -> item.groupBy("id").agg(col("name"))), contains(ErrorClass.NOT_GROUPED));
    assertThat(errors(() -> item.select(sale.col("quantity"))), contains(ErrorClass.MISSING_INPUT));
    assertThat(errors(() -> item.select(expr("1 from item"))), contains(ErrorClass.PARSE_ERROR));
  }

  @Test
  void joins() {
    Column on = item.col("id").equalTo(sale.col("item_id"));
    assertThat(
        rows(item.join(sale, on).select("name", "quantity")),
        contains("[nail, 100]", "[nail, 50]", "[saw, 1]"));
    assertThat(rows(item.join(sale, on, JoinKind.ANTI).select("id")), contains("[3]"));
    assertThat(item.join(sale, on, JoinKind.SEMI).count(), is(2L));
    assertThat(item.crossJoin(sale).count(), is(9L));
    Dataset<Row> sold = sale.withColumnRenamed("item_id", "id");
    Dataset<Row> using = item.join(sold, List.of("id"), JoinKind.FULL);
    assertThat(
        rows(using.drop("price")),
        contains("[1, nail, 100]", "[1, nail, 50]", "[2, saw, 1]", "[3, null, null]"));
    assertThat(rows(using.where(sold.col("id").isNull())), contains("[3, null, null, null]"));
    assertThat(using.join(using, "id").columns(), hasSize(7));
    assertThat(using.join(using, "id").count(), is(6L));
  }

  @Test
  void aColumnThatWasTakenBeforeAnOuterJoinMayBeNull() {
    Column quantity = sale.col("quantity");
    Dataset<Row> joined =
        item.join(sale, item.col("id").equalTo(sale.col("item_id")), JoinKind.LEFT)
            .where(col("id").gt(1));
    assertThat(
        rows(
            joined.select(
                coalesce(quantity, lit(-1)),
                transform(array(quantity), x -> x.plus(1)),
                explode(array(quantity)))),
        contains("[-1, [null], null]", "[1, [2], 1]"));
    assertThat(
        rows(joined.groupBy("id").agg(max(coalesce(quantity, lit(-1))), count(quantity))),
        contains("[2, 1, 1]", "[3, -1, 0]"));
    assertThat(
        rows(joined.select(item.limit(1).select(coalesce(quantity.outer(), lit(-1))).scalar())),
        contains("[-1]", "[1]"));
  }

  @Test
  void joinsADatasetToItself() {
    assertThat(
        rows(
            people
                .as("e")
                .join(people.as("b"), col("e.boss").equalTo(col("b.id")))
                .withColumn("x", lit(0))
                .select("e.id", "b.name")),
        contains("[2, Ann]", "[3, Ann]"));
    Dataset<Row> later = item.where(col("id").gt(1));
    assertThat(
        rows(
            item.join(later, item.col("id").lt(later.col("id")))
                .select(item.col("id"), later.col("id"))),
        contains("[1, 2]", "[1, 3]", "[2, 3]"));
    assertThat(
        errors(() -> item.join(item, item.col("id").lt(item.col("id")))),
        contains(ErrorClass.AMBIGUOUS_COLUMN));
  }

  @Test
  void everyKindOfPlanJoinsItself() {
    List<Dataset<Row>> plans =
        List.of(
            sale.groupBy(col("item_id").as("k")).agg(sum("quantity").as("v")),
            item.select(
                col("id").as("k"), rowNumber().over(Window.all().orderBy(desc("id"))).as("v")),
            people.select(posexplode(col("tags")).as("k", "v")),
            item.select(col("id").as("k"), col("name").as("v"))
                .union(item.select(col("id").plus(5), col("name"))),
            item.select(
                col("id").as("k"),
                sale.where(col("item_id").equalTo(item.col("id").outer()))
                    .agg(count())
                    .scalar()
                    .as("v")),
            session
                .sql("with c as (select id, price from item) select id as k, price as v from c")
                .hint("broadcast"));
    for (Dataset<Row> plan : plans) {
      long size = plan.count();
      Dataset<Row> pairs =
          plan.as("l").join(plan.as("r"), col("l.k").lt(col("r.k"))).select("l.v", "r.v");
      assertThat(pairs.explain(), pairs.collect().size(), is((int) (size * (size - 1) / 2)));
    }
  }

  @Test
  void aggregates() {
    assertThat(
        rows(
            sale.groupBy("item_id")
                .agg(sum("quantity").as("item_id"), countDistinct(col("quantity")))),
        contains("[1, 150, 2]", "[2, 1, 1]"));
    assertThat(
        sale.groupBy(col("item_id").plus(1)).sum("quantity").columns(),
        contains("(item_id + 1)", "sum(quantity)"));
    assertThat(
        rows(sale.rollup("item_id").agg(count(), grouping("item_id"), groupingId())),
        contains("[1, 2, 0, 0]", "[2, 1, 0, 0]", "[null, 3, 1, 1]"));
    assertThat(
        ordered(sale.rollup(sale.col("item_id")).count().orderBy(sale.col("item_id"))),
        contains("[null, 3]", "[1, 2]", "[2, 1]"));
    assertThat(rows(item.agg(count("*"), count("name"))), contains("[3, 2]"));
    assertThat(sale.cube("item_id", "quantity").count().count(), is(9L));
    assertThat(
        ordered(sale.groupBy("item_id").count().orderBy(sum("quantity"))),
        contains("[2, 1]", "[1, 2]"));
    assertThat(
        rows(
            sale.groupBy(sale.col("item_id"))
                .agg(max(sale.col("quantity")).as("most"))
                .where(col("most").gt(1))),
        contains("[1, 100]"));
    assertThat(rows(item.agg(collectList(col("name")))), contains("[[nail, saw]]"));
  }

  @Test
  void pivots() {
    Dataset<Row> listed =
        sale.withColumn("all", lit("x")).groupBy("all").pivot("item_id", 1, 3).sum("quantity");
    assertThat(listed.columns(), contains("all", "1", "3"));
    assertThat(rows(listed), contains("[x, 150, null]"));
    Dataset<Row> found = item.groupBy().pivot("name").agg(max("id").as("id"), count().as("n"));
    assertThat(
        found.columns(), contains("null_id", "null_n", "nail_id", "nail_n", "saw_id", "saw_n"));
    assertThat(rows(found), contains("[3, 1, 1, 1, 2, 1]"));
  }

  @Test
  void windows() {
    Window byItem = Window.partitionBy("item_id").orderBy("quantity");
    assertThat(
        rows(
            sale.select(
                col("quantity"),
                rank().over(byItem),
                lag(col("quantity"), 1).over(byItem),
                sum("quantity").over(byItem.rowsBetween(-1, Window.CURRENT_ROW)))),
        contains("[1, 1, null, 1]", "[100, 2, 50, 150]", "[50, 1, null, 50]"));
  }

  @Test
  void timeWindows() {
    LocalDateTime noon = LocalDateTime.of(2024, 1, 1, 12, 0);
    Dataset<Datasets.Click> clicks =
        session.createDataset(
            List.of(
                new Datasets.Click("a", noon.plusMinutes(1)),
                new Datasets.Click("a", noon.plusMinutes(6))),
            Datasets.Click.class);
    assertThat(
        rows(
            clicks
                .groupBy(window(col("at"), "10 minutes", "5 minutes"))
                .count()
                .select("window.start", "count")),
        contains("[2024-01-01T11:55, 1]", "[2024-01-01T12:00, 2]", "[2024-01-01T12:05, 1]"));
  }

  @Test
  void generatorsStructsAndLambdas() {
    assertThat(
        rows(people.select(col("id"), explodeOuter(col("tags")).as("tag"))),
        contains("[1, a]", "[1, b]", "[2, null]", "[3, null]"));
    assertThat(
        rows(people.select(explode(col("scores")).as("game", "score")).select("score", "game")),
        contains("[3, go]"));
    assertThat(
        rows(people.select(inline(col("visited"))).select("city")), contains("[Rome]", "[東京]"));
    assertThat(
        rows(
            people
                .limit(1)
                .select(struct(col("id"), col("home.city").as("town")).as("s"))
                .select(col("s").getField("town"))),
        contains("[Oslo]"));
    assertThat(
        rows(
            people
                .limit(1)
                .select(
                    transform(
                        array(1, 2),
                        x ->
                            aggregate(array(10, 20), x, (sum, y) -> sum.plus(y).plus(col("id")))))),
        contains("[[33, 34]]"));
  }

  @Test
  void setOperations() {
    Dataset<Row> ids = item.select("id");
    Dataset<Row> sold = sale.select("item_id");
    assertThat(ids.union(ids).count(), is(6L));
    assertThat(rows(ids.except(sold)), contains("[3]"));
    assertThat(rows(ids.intersect(sold)), contains("[1]", "[2]"));
    assertThat(sale.unionByName(sale.select("quantity", "item_id")).distinct().count(), is(3L));
  }

  @Test
  void theOrderLastsThroughSelectsAndFilters() {
    assertThat(
        ordered(
            item.orderBy(desc("id"))
                .select("id", "name")
                .where(col("id").lt(9))
                .select("id")
                .limit(2)),
        contains("[3]", "[2]"));
    assertThat(
        ordered(item.orderBy(col("price").desc().nullsFirst()).offset(1).limit(1).select("id")),
        contains("[2]"));
  }

  @Test
  void subqueries() {
    assertThat(
        rows(item.where(col("id").isin(sale.select("item_id"))).select("id")),
        contains("[1]", "[2]"));
    assertThat(
        rows(
            item.where(not(sale.where(col("item_id").equalTo(item.col("id").outer())).exists()))
                .select("id")),
        contains("[3]"));
    Dataset<Row> sameItem = sale.where(col("item_id").equalTo(sale.col("item_id").outer()));
    assertThat(
        rows(sale.where(col("quantity").lt(sameItem.agg(max("quantity")).scalar()))),
        contains("[1, 50]"));
    assertThat(errors(sameItem::collect), contains(ErrorClass.MISSING_INPUT));
  }

  @Test
  void anUnknownHintIsAWarning() {
    assertThat(
        item.hint("broadcast").join(sale, col("id").equalTo(col("item_id"))).warnings(),
        is(empty()));
    assertThat(item.hint("hurry").select("id").warnings(), hasSize(1));
  }

  @Test
  void temporaryViewsComeBeforeTables() throws SQLException {
    item.where(col("id").equalTo(1)).select("id").createOrReplaceTempView("item");
    session.table("item").withColumn("two", lit(2)).createOrReplaceTempView("item");
    people.select("name").limit(1).createOrReplaceGlobalTempView("first_one");
    assertThat(
        Shop.rows(connection, "select * from item a, item b, global_temp.first_one"),
        contains("1,2,1,2,Ann"));
    assertThat(Shop.rows(connection, "select count(*) from shop.item"), contains("3"));
    assertThat(session.newSession().table("item").count(), is(3L));
    assertThat(session.newSession().table("global_temp.first_one").count(), is(1L));
    assertThat(errors(() -> item.insertInto("item")), contains(ErrorClass.NOT_WRITABLE));
    assertThat(session.dropTempView("ITEM"), is(true));
    assertThat(session.table("item").count(), is(3L));
  }

  @Test
  void datasetsOfTwoConnectionsDoNotMix() throws SQLException {
    try (Connection other = Datasets.connect()) {
      Dataset<Row> theirs = Session.on(other).table("item");
      assertThrows(IllegalArgumentException.class, () -> item.union(theirs));
      assertThrows(IllegalArgumentException.class, () -> item.where(theirs.exists()));
    }
  }

  @Test
  void worksOnAConnectionWithCalcitesDefaults() throws SQLException {
    try (Connection plain = Shop.connect(Shop.ARAGONITE)) {
      Dataset<Row> sales = Session.on(plain).table("SALE");
      assertThat(
          rows(
              sales
                  .groupBy("ITEM_ID")
                  .agg(collectList(col("QUANTITY")).as("Q"))
                  .select(explode(col("Q")))),
          contains("[100]", "[1]", "[50]"));
    }
  }

  @Test
  void aLongChainBindsEachStepOnce() {
    AtomicInteger visits = new AtomicInteger();
    Session counting =
        session.withRules(
            rules ->
                rules.withFirstRule(
                    Phase.RESOLUTION,
                    new AnalyzerRule<>(LogicalPlan.class) {
                      @Override
                      protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
                        visits.incrementAndGet();
                        return plan;
                      }
                    }));
    Dataset<Row> chain = counting.table("item");
    Column any = lit(false);
    for (int i = 0; i < 5000; i++) {
      chain = chain.where(col("id").gt(-i)).select(col("id").plus(1).as("id"));
      any = any.or(col("id").equalTo(i));
    }
    // The whole plan is 10,000 operators deep, for which its caller needs a large stack.
    Dataset<Row> last = chain.where(any);
    assertThat(
        DeepStack.runOnNewThread(last::analyze, () -> false).rowType().getFieldCount(), is(1));
    assertThat(visits.get(), lessThan(4 * 10_000));
  }
}
