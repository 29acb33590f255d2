package dev.aragonite.dsl;

import static dev.aragonite.dsl.Datasets.errors;
import static dev.aragonite.dsl.Datasets.rows;
import static dev.aragonite.dsl.Functions.col;
import static dev.aragonite.dsl.Functions.lit;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.DmlFixture;
import dev.aragonite.jdbc.Shop;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JavaValuesTest {
  record Wide(long id, String name, BigDecimal price) {}

  record Narrow(short id, String nmae, int price) {}

  record Boss(int boss) {}

  record Place(Long zip) {}

  record Trips(List<Place> visited) {}

  record Loop(Loop next) {}

  record Dated(int id, BigDecimal price, LocalDate added) {}

  private final Connection connection = Datasets.connect();
  private final Session session = Session.on(connection);
  private final Dataset<Row> item = session.table("item");
  private final Dataset<Datasets.Person> people =
      session.createDataset(Datasets.PEOPLE, Datasets.Person.class);

  JavaValuesTest() throws SQLException {}

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void recordsComeBackAsTheyWentIn() {
    assertThat(people.orderBy("id").collect(), is(Datasets.PEOPLE));
    assertThat(session.createDataset(List.of(), Wide.class).collect(), is(empty()));
    assertThat(
        session.createDataset(List.of(new Boss(7)), Boss.class).collect(), contains(new Boss(7)));
    assertThat(
        errors(() -> session.createDataset(List.of(), Loop.class)),
        contains(ErrorClass.UNSUPPORTED_FEATURE));
  }

  @Test
  void twoListsAreTwoRelations() {
    Dataset<Boss> one = session.createDataset(List.of(new Boss(1)), Boss.class);
    Dataset<Boss> two = session.createDataset(List.of(new Boss(2)), Boss.class);
    assertThat(rows(one.union(two)), contains("[1]", "[2]"));
    assertThat(one.analyze().plan().sameResult(two.analyze().plan()), is(false));
  }

  @Test
  void componentsFindColumnsByNameAndMayBeWider() {
    assertThat(
        item.select("price", "name", "id").as(Wide.class).where(col("id").equalTo(2)).collect(),
        contains(new Wide(2, "saw", new BigDecimal("12.50"))));
    assertThat(
        people.limit(1).as(Trips.class).collect(),
        contains(new Trips(List.of(new Place(null), new Place(100L)))));
    assertThat(
        item.orderBy("id").select("name").as(String.class).collect(),
        contains("nail", "saw", null));
  }

  @Test
  void eachComponentThatDoesNotFitIsNamed() {
    List<Diagnostic> errors =
        assertThrows(AnalysisException.class, () -> item.as(Narrow.class)).diagnostics();
    assertThat(
        Lists.transform(errors, Diagnostic::message),
        containsInAnyOrder(
            containsString("Narrow.id"),
            containsString("Narrow.nmae"),
            containsString("Narrow.price")));
    assertThat(
        errors(() -> people.as(Boss.class).collect()), contains(ErrorClass.NULL_FOR_PRIMITIVE));
  }

  @Test
  void callsJavaFunctions() {
    Udf twice = Udf.of("f", long.class, long.class, x -> x * 2);
    Udf label =
        Udf.of("f", Integer.class, String.class, String.class, (id, name) -> id + ":" + name);
    Udf negated = Udf.of("f", long.class, long.class, x -> -x);
    assertThat(
        rows(people.select(twice.apply(col("boss")), label.apply(col("boss"), col("home.city")))),
        contains("[2, 1:null]", "[2, 1:null]", "[null, null:Oslo]"));
    assertThat(
        rows(item.limit(1).groupBy(twice.apply(col("id")), negated.apply(col("id"))).count()),
        contains("[2, -1, 1]"));
    assertThat(
        rows(
            item.limit(1)
                .select(
                    twice.apply(lit(null)),
                    Udf.of("next", LocalDate.class, LocalDate.class, day -> day.plusDays(1))
                        .apply(lit(LocalDate.of(2024, 2, 28))))),
        contains("[null, 2024-02-29]"));
    assertThat(
        errors(() -> item.select(twice.apply(col("price")))), contains(ErrorClass.CANNOT_UP_CAST));
  }

  @Test
  void aSchemasFunctionWithAPrimitiveParameterGivesNullForNull()
      throws SQLException, NoSuchMethodException {
    Shop.schemaOf(connection)
        .add(
            "NEXT_UP",
            ScalarFunctionImpl.create(Math.class.getMethod("incrementExact", int.class)));
    people.createOrReplaceTempView("people");
    assertThat(
        Shop.rows(
            connection,
            "with c as (select id, next_up(boss) as n from people) select n from c order by id"),
        contains("null", "2", "2"));
  }

  @Test
  void aPreparedStatementKeepsItsJavaFunctionsAlive() throws SQLException {
    item.limit(1)
        .select(Udf.of("next", int.class, int.class, x -> x + 1).apply(col("id")))
        .createOrReplaceTempView("v");
    try (PreparedStatement statement = connection.prepareStatement("select * from v")) {
      session.dropTempView("v");
      System.gc();
      assertThat(Shop.rows(statement.executeQuery()), contains("2"));
    }
  }

  @Test
  void writesByNameOrByPosition() {
    assertThat(
        people
            .where(col("id").equalTo(1))
            .select(col("name"), col("id").plus(10).as("id"))
            .insertByNameInto("item"),
        is(1L));
    assertThat(item.where(col("id").equalTo(2)).insertInto("item"), is(1L));
    assertThat(rows(session.sql("delete from item where id in (1, 3)")), contains("[2]"));
    assertThat(rows(item), contains("[11, Ann, null]", "[2, saw, 12.50]", "[2, saw, 12.50]"));
  }

  @Test
  void aWriteListsEveryColumnThatDoesNotFit() {
    Dataset<Row> misfit =
        item.select(col("id").as("name"), lit(0.5).as("price"), col("name").as("colour"));
    assertThat(
        errors(() -> misfit.insertByNameInto("item")),
        containsInAnyOrder(
            ErrorClass.COLUMN_NOT_FOUND,
            ErrorClass.CANNOT_ASSIGN,
            ErrorClass.CANNOT_ASSIGN,
            ErrorClass.NULL_NOT_ALLOWED));
    assertThat(
        errors(() -> item.select("id").insertInto("item")),
        contains(ErrorClass.COLUMN_COUNT_MISMATCH));
    assertThat(item.count(), is(3L));
  }

  @Test
  void writesRecordsToADatabaseAllOrNone() throws SQLException {
    try (Connection database = DmlFixture.newDatabase();
        Connection remote = DmlFixture.overH2(Shop.ARAGONITE + "profile=spark", database);
        Statement statement = database.createStatement()) {
      statement.execute("alter table item add unique (id)");
      Session writer = Session.on(remote);
      Dated fresh = new Dated(4, new BigDecimal("1.5"), LocalDate.of(2024, 1, 2));
      assertThrows(
          DatasetException.class,
          () -> writer.createDataset(List.of(fresh, fresh), Dated.class).insertByNameInto("item"));
      assertThat(
          writer.createDataset(List.of(fresh), Dated.class).insertByNameInto("item"), is(1L));
      assertThat(
          Shop.rows(database, "select * from item where id > 3"),
          contains("4,null,1.50,2024-01-02"));
    }
  }
}
