package dev.aragonite.it.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes a well-typed query that has one right answer: every LIMIT has a total order, and every
 * scalar subquery at most one row.
 */
final class QueryGenerator {
  final ExpressionGenerator expressions = new ExpressionGenerator(this);
  final FromGenerator sources = new FromGenerator(this);
  final AggregateGenerator aggregates = new AggregateGenerator(expressions);
  private int blocksLeft;
  private int names;

  private QueryGenerator(int blocks) {
    this.blocksLeft = blocks;
  }

  static Query statement(Choices choices) {
    QueryGenerator generator = new QueryGenerator(5 - choices.below(4));
    List<ValueType> types = ValueType.row(choices.part());
    Choices body = choices.part();
    if (choices.percent(5)) {
      Source source = generator.sources.from(body, Scope.EMPTY);
      return new Query("SELECT * FROM " + source.sql(), false);
    }
    boolean ordered = choices.percent(15);
    return new Query(generator.query(body, Scope.EMPTY, types, ordered), ordered);
  }

  /** Whether the statement has room for another query block. */
  boolean mayNest() {
    return blocksLeft > 0;
  }

  String name(String prefix) {
    return prefix + ++names;
  }

  String query(Choices choices, Scope scope, List<ValueType> types) {
    return query(choices, scope, types, false);
  }

  private String query(Choices choices, Scope scope, List<ValueType> types, boolean ordered) {
    choices.kind = "query";
    Choices body = choices.part();
    boolean limited = choices.percent(12);
    String limit =
        choices.among(
            " LIMIT 1", " LIMIT 2", " LIMIT 2 OFFSET 1", " OFFSET 2", " LIMIT 3", " LIMIT 0");
    boolean sorted = ordered || limited;
    String with = "";
    if (choices.percent(12) && blocksLeft > 1) {
      Choices view = choices.part();
      boolean recursive = view.percent(20);
      List<String> columns = recursive ? List.of("k") : FromGenerator.columnNames(view.part());
      String name = name("w");
      String definition =
          recursive
              ? recursion(view.part(), scope, name)
              : query(view.part(), scope, FromGenerator.types(columns));
      with =
          "WITH %s%s (%s) AS (%s) "
              .formatted(
                  recursive ? "RECURSIVE " : "", name, String.join(", ", columns), definition);
      scope = scope.withView(name, columns);
    }
    String sql =
        choices.percent(12) && blocksLeft > 1
            ? setOperation(body, scope, types, sorted)
                + (sorted ? orderBy(choices.part(), List.of(), types) : "")
            : select(body, scope, types, sorted, false);
    return with + sql + (limited ? limit : "");
  }

  /** Counts up from each row of a query, for at most five rounds. */
  private String recursion(Choices choices, Scope scope, String view) {
    String start = query(choices.part(), scope, List.of(ValueType.INTEGER));
    String alias = name("t");
    Scope step = scope.over(Source.table(view, alias, List.of("k")));
    return "SELECT CAST(k AS INTEGER) FROM (%s) AS %s (k) UNION%s SELECT %2$s.k + 1 FROM %s %2$s WHERE %2$s.k BETWEEN -1 AND 3 AND %s"
        .formatted(
            start,
            alias,
            choices.among(" ALL", ""),
            view,
            expressions.predicate(choices.part(), step));
  }

  /** A query of one column and at most one row. */
  String scalar(Choices choices, Scope scope, ValueType type) {
    Choices body = choices.part();
    List<ValueType> types = List.of(type);
    return switch (choices.below(12)) {
      case 10 -> "SELECT " + expressions.value(body, scope, type);
      case 11 ->
          type == ValueType.INTEGER
              ? "SELECT CARDINALITY(ARRAY(" + query(body, scope, types) + "))"
              : lookup(body, scope, type);
      case 6, 7 ->
          select(body, scope, types, true, false) + choices.among(" LIMIT 1", " LIMIT 1 OFFSET 1");
      case 8, 9 -> lookup(body, scope, type);
      default -> select(body, scope, types, false, true);
    };
  }

  private String lookup(Choices choices, Scope scope, ValueType type) {
    blocksLeft--;
    String alias = name("t");
    Source item = Source.table(Tables.KEYED + " " + alias, alias, List.of("id", "k", "s"));
    Scope inner = scope.over(item);
    String value = expressions.value(choices.part(), inner, type);
    String key = expressions.value(choices.part(), inner.with(List.of()), ValueType.INTEGER);
    return "SELECT %s FROM %s WHERE %s.id = %s".formatted(value, item.sql(), alias, key);
  }

  private String setOperation(Choices choices, Scope scope, List<ValueType> types, boolean sorted) {
    String operator = choices.among("UNION", "INTERSECT", "EXCEPT") + choices.among(" ALL", "");
    // Calcite's parser takes no ORDER BY in brackets that start with another bracket.
    String left =
        sorted
            ? select(choices.part(), scope, types, false, false)
            : "(" + query(choices.part(), scope, types) + ")";
    return "%s %s (%s)".formatted(left, operator, query(choices.part(), scope, types));
  }

  private String select(
      Choices choices, Scope outer, List<ValueType> types, boolean sorted, boolean oneRow) {
    choices.kind = "select";
    blocksLeft--;
    Source source = sources.from(choices.part(), outer);
    Scope input = outer.over(source);
    Choices filter = choices.part();
    String where =
        choices.percent(outer.outer().isEmpty() ? 55 : 85)
            ? " WHERE " + expressions.filter(filter, input)
            : "";

    boolean distinct = choices.percent(10);
    boolean hasWindow = choices.percent(15);
    Choices groups = choices.part();
    AggregateGenerator.Grouping grouping =
        oneRow || choices.percent(25)
            ? aggregates.grouping(groups, input, types, oneRow, sorted || distinct || hasWindow)
            : null;
    Scope output = grouping == null ? input : input.with(grouping.terms());
    Choices window = choices.part();
    WindowGenerator.Call call = null;
    if (hasWindow) {
      List<Term> identity = grouping == null ? source.columns() : grouping.identity();
      call = new WindowGenerator(this, output, identity).call(window);
    }

    List<String> values = new ArrayList<>();
    List<String> aliases = new ArrayList<>();
    List<String> items = new ArrayList<>();
    Choices list = choices.part();
    for (ValueType type : types) {
      Choices item = list.part();
      boolean windowed = call != null && call.type() == type && !values.contains(call.sql());
      values.add(windowed ? call.sql() : expressions.value(item, output, type));
      aliases.add(name("c"));
      items.add(values.get(items.size()) + " AS " + aliases.get(items.size()));
    }

    StringBuilder sql = new StringBuilder(distinct ? "SELECT DISTINCT " : "SELECT ");
    sql.append(String.join(", ", items)).append(" FROM ").append(source.sql()).append(where);
    Choices having = choices.part();
    if (grouping != null) {
      sql.append(grouping.clause(having.part(), values, aliases));
      if (having.percent(25)) {
        sql.append(" HAVING ").append(expressions.filter(having.part(), output));
      }
    }
    sql.append(call == null ? "" : call.definition());
    if (sorted) {
      Choices order = choices.part();
      List<String> leading = new ArrayList<>();
      if (order.percent(30)) {
        leading.add(order.among(aliases));
      } else if (order.percent(40) && !distinct) {
        leading.add(expressions.around(order.part(), output, order.among(output.local())));
      }
      sql.append(orderBy(order.part(), leading, types));
    }
    return sql.toString();
  }

  /** Orders by every column in the end, so that rows which tie are the same. */
  private static String orderBy(Choices choices, List<String> leading, List<ValueType> types) {
    List<String> keys = new ArrayList<>(leading);
    IntStream.rangeClosed(1, types.size()).forEach(position -> keys.add("" + position));
    return " ORDER BY " + sortKeys(choices, keys);
  }

  static String sortKeys(Choices choices, List<String> keys) {
    return keys.stream()
        .map(key -> key + choices.among("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST"))
        .collect(Collectors.joining(", "));
  }
}
