package dev.aragonite.calcite.typing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.Aragonite;
import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.RelRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A host with 19 digits gets the answers that 38 digits give, and sees no type that it lacks. */
class UnlikeNumbersTest {
  private static final String NUMBERS =
      """
      with w(k, w) as (values (1, 0), (2, 1), (3, -1), (4, 2),
        (5, cast(1234567890123456789 as decimal(19, 0))), (6, null)),
      b(k, w) as (select k, cast(w as bigint) from w),
      f(n, f) as (select n, cast(f as decimal(19, 18)) from (values (1, '0.000000000000000001'),
        (2, '1'), (3, '-0.5'), (4, '-1.5'), (5, '1.5'), (6, null)) t(n, f))
      """;

  static Stream<String> queries() {
    Stream<String> conditions =
        Stream.concat(
            Stream.of("=", "<>", "<", "<=", ">", ">=", "is distinct from")
                .flatMap(
                    operator ->
                        Stream.of(
                                "w %s f",
                                "f %s w",
                                "w %s -0.5",
                                "w %s 1.0",
                                "1.5 %s w",
                                "w %s 1 - 0.5",
                                "f %s 100",
                                "f %s 1",
                                "f %s 2 - 1")
                            .map(form -> form.formatted(operator))),
            Stream.of(
                "w > 0.5 and w < 1.5",
                "w between f and 1.5",
                "w not between symmetric 1.5 and f",
                "w in (0.5, 1, f)",
                "w not in (0.5, 2, null)",
                "(w, k) = (f, n)",
                "nullif(w, f) is null",
                "case w when f then true when 0.5 then true else false end",
                "w in (select f from f)",
                "w not in (select f from f where f is not null)",
                "f in (select w from w)",
                "w > all (select f from f where f is not null)",
                "w <> some (select f from f where n = 1)"));
    return conditions.flatMap(
        condition ->
            Stream.of(
                "select k, n, " + condition + ", w, f from w, f",
                "select k, n, true, w, f from b, f where " + condition));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void comparesInTheHostsTypes(String query) throws Exception {
    String sql = NUMBERS + query;
    try (Planner planner =
            Aragonite.planner(
                Frameworks.newConfigBuilder()
                    .defaultSchema(Frameworks.createRootSchema(false))
                    .build());
        Connection stock = DriverManager.getConnection("jdbc:calcite:");
        Connection wide = DriverManager.getConnection("jdbc:aragonite:")) {
      List<String> expected = rows(wide.createStatement().executeQuery(sql));
      RelNode plan = planner.rel(planner.validate(planner.parse(sql))).project();
      assertNoWideType(plan);
      assertThat(
          rows(stock.unwrap(RelRunner.class).prepareStatement(plan).executeQuery()), is(expected));
      try (Connection narrow = DriverManager.getConnection("jdbc:aragonite:" + Shop.STOCK_TYPES)) {
        assertThat(rows(narrow.createStatement().executeQuery(sql)), is(expected));
      }
    }
  }

  private static void assertNoWideType(RelNode plan) {
    plan.getInputs().forEach(UnlikeNumbersTest::assertNoWideType);
    plan.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            for (RexNode operand : call.operands) {
              assertThat(
                  call.toString(),
                  WideDecimals.isWide(operand.getType(), plan.getCluster().getTypeFactory()),
                  is(false));
            }
            return super.visitCall(call);
          }
        });
  }

  private static List<String> rows(ResultSet results) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (results.next()) {
      rows.add(results.getInt(1) + " " + results.getInt(2) + " " + results.getObject(3));
    }
    return rows.stream().sorted().toList();
  }
}
