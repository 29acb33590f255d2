package dev.aragonite.it.benchmark;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** SQL as programs generate it, over the sample's tables, at any size. */
public enum Shape {
  /** A report with a computed column for each measure. */
  WIDE_SELECT(
      200,
      n ->
          "SELECT "
              + list(n, ", ", i -> "l_quantity * " + i + " + l_tax AS m" + i)
              + " FROM lineitem"),
  /** An ORM's batch load by key. */
  IN_LIST(
      1000,
      n ->
          "SELECT o_comment FROM orders WHERE o_orderkey IN ("
              + list(n, ", ", i -> "" + 7 * i)
              + ")"),
  /** The same by a composite key. */
  OR_CHAIN(
      50,
      n ->
          "SELECT l_comment FROM lineitem WHERE "
              + list(n, " OR ", i -> "(l_orderkey = " + i + " AND l_linenumber = " + i % 7 + ")")),
  /** A lookup table written as an expression. */
  LONG_CASE(
      100,
      n ->
          "SELECT CASE "
              + list(n, " ", i -> "WHEN p_partkey = " + i + " THEN 'group " + i + "'")
              + " END FROM part"),
  /** A branch for each partition. */
  UNION(
      40,
      n ->
          list(
              n,
              " UNION ALL ",
              i -> "SELECT o_orderkey, " + i + " AS part FROM orders WHERE o_custkey = " + i)),
  /** A pipeline of models, each reading the one before. */
  CTE_CHAIN(
      15,
      n ->
          "WITH step0 AS (SELECT c_custkey AS id, c_nationkey AS score FROM customer), "
              + list(
                  n,
                  ", ",
                  i ->
                      "step%d AS (SELECT id, score + 1 AS score FROM step%d WHERE id <> %d)"
                          .formatted(i + 1, i, i))
              + " SELECT * FROM step"
              + n),
  /** An attribute table joined once for each attribute. */
  JOINS(
      10,
      n ->
          "SELECT c_name FROM customer "
              + list(
                  n,
                  " ",
                  i ->
                      "LEFT JOIN nation n%1$d ON n%1$d.n_nationkey = c_nationkey + %1$d"
                          .formatted(i))),
  /** A correlated subquery for each tile of a dashboard. */
  SUBQUERIES(
      20,
      n ->
          "SELECT "
              + list(
                  n,
                  ", ",
                  i ->
                      "(SELECT max(o_totalprice) FROM orders WHERE o_custkey = c_custkey + "
                          + i
                          + ")")
              + " FROM customer");

  private final int baseSize;
  private final IntFunction<String> generator;

  Shape(int baseSize, IntFunction<String> generator) {
    this.baseSize = baseSize;
    this.generator = generator;
  }

  int size(int multiple) {
    return baseSize * multiple;
  }

  String sql(int multiple) {
    return generator.apply(size(multiple));
  }

  private static String list(int length, String separator, IntFunction<String> item) {
    return IntStream.range(0, length).mapToObj(item).collect(Collectors.joining(separator));
  }
}
