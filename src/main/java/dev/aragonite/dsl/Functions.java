package dev.aragonite.dsl;

import com.google.common.collect.Lists;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedGroupingId;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.TimeWindow;
import dev.aragonite.tree.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Makes columns; meant to be imported statically. {@link #call} reaches every other function of the
 * connection.
 */
@API(status = API.Status.STABLE)
public final class Functions {
  private Functions() {}

  /**
   * A column by name: {@code "a"}, {@code "t.a"}, {@code "info.age"}, {@code "*"} or {@code "t.*"}.
   * Back-ticks protect dots.
   */
  public static Column col(String name) {
    List<String> parts = UnresolvedAttribute.parse(name).parts();
    Expression column =
        name.equals("*") || name.endsWith(".*")
            ? new UnresolvedStar(Origin.NONE, Util.skipLast(parts))
            : new UnresolvedAttribute(Origin.NONE, parts, true);
    return new Column(terms -> column, () -> Util.last(parts));
  }

  /**
   * A constant: null, a boolean, a number, a string, bytes, or a date or time of {@code java.time}.
   */
  public static Column lit(@Nullable Object value) {
    return new Column(terms -> Constants.of(value, terms), () -> String.valueOf(value));
  }

  /** An expression in SQL, which may end in {@code AS name}. */
  public static Column expr(String sql) {
    return new Column(terms -> terms.parse(sql), () -> sql);
  }

  /** Calls a function by name. An argument is a column or else a constant. */
  public static Column call(String function, @Nullable Object... arguments) {
    return function(function, CallModifiers.NONE, arguments);
  }

  public static Column not(Column condition) {
    return Column.apply(
        SqlStdOperatorTable.NOT, List.of(condition), () -> "(NOT " + condition + ")");
  }

  public static Column negate(Column value) {
    return Column.apply(SqlStdOperatorTable.UNARY_MINUS, List.of(value), () -> "(- " + value + ")");
  }

  /**
   * The result where the condition holds, and otherwise NULL until {@link Column#otherwise} says
   * more.
   */
  public static Column when(Column condition, @Nullable Object result) {
    return Column.apply(
        SqlStdOperatorTable.CASE,
        List.of(condition, Column.of(result), lit(null)),
        () -> "CASE WHEN " + condition + " THEN " + result);
  }

  public static Column coalesce(Column... values) {
    return call("coalesce", (Object[]) values);
  }

  public static Column asc(String column) {
    return col(column).asc();
  }

  public static Column desc(String column) {
    return col(column).desc();
  }

  /** Random numbers from 0 up to 1, the same sequence on each run. */
  public static Column rand(int seed) {
    return call("rand", seed);
  }

  /** The number of rows. */
  public static Column count() {
    return new Column(call("count")::value, () -> "count(*)");
  }

  /** The number of values that are not NULL; for {@code col("*")}, of rows. */
  public static Column count(Column value) {
    Column values = call("count", value);
    return new Column(
        terms -> {
          Expression call = values.value(terms);
          return call.children().get(0) instanceof UnresolvedStar star && star.target().isEmpty()
              ? count().value(terms)
              : call;
        },
        values::toString);
  }

  public static Column count(String column) {
    return count(col(column));
  }

  public static Column countDistinct(Column value) {
    return function("count", CallModifiers.NONE.withDistinct(true), value);
  }

  public static Column sum(Column value) {
    return call("sum", value);
  }

  public static Column sum(String column) {
    return sum(col(column));
  }

  public static Column avg(Column value) {
    return call("avg", value);
  }

  public static Column avg(String column) {
    return avg(col(column));
  }

  public static Column min(Column value) {
    return call("min", value);
  }

  public static Column min(String column) {
    return min(col(column));
  }

  public static Column max(Column value) {
    return call("max", value);
  }

  public static Column max(String column) {
    return max(col(column));
  }

  /** The values of a group that are not NULL, as an array. */
  public static Column collectList(Column value) {
    return new Column(
        function("ARRAY_AGG", new CallModifiers(false, false, true, false), value)::value,
        () -> "collect_list(" + value + ")");
  }

  /** 1 in the rows of a rollup or a cube that total over the key, and otherwise 0. */
  public static Column grouping(String key) {
    return call("grouping", col(key));
  }

  /** A bit for each key of a rollup or a cube, set where the row totals over it. */
  public static Column groupingId() {
    return new Column(terms -> new UnresolvedGroupingId(Origin.NONE), () -> "grouping_id()");
  }

  public static Column rowNumber() {
    return call("row_number");
  }

  public static Column rank() {
    return call("rank");
  }

  public static Column denseRank() {
    return call("dense_rank");
  }

  public static Column lag(Column value, int offset) {
    return call("lag", value, offset);
  }

  public static Column lead(Column value, int offset) {
    return call("lead", value, offset);
  }

  /** A struct whose fields are named as the columns are. */
  public static Column struct(Column... fields) {
    List<Column> columns = List.of(fields);
    return new Column(
        terms -> CreateNamedStruct.of(Origin.NONE, terms.values(columns)),
        () -> "struct(" + Column.join(columns) + ")");
  }

  public static Column array(@Nullable Object... elements) {
    List<Column> columns = Arrays.stream(elements).map(Column::of).toList();
    return Column.apply(
        SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR,
        columns,
        () -> "array(" + Column.join(columns) + ")");
  }

  /** A row for each element of an array, or each entry of a map. */
  public static Column explode(Column collection) {
    return generator(Generator.Form.EXPLODE, false, collection);
  }

  /** As {@link #explode}, with a row of NULLs where there would be none. */
  public static Column explodeOuter(Column collection) {
    return generator(Generator.Form.EXPLODE, true, collection);
  }

  /** As {@link #explode}, after a column of positions that count from 0. */
  public static Column posexplode(Column collection) {
    return generator(Generator.Form.POSEXPLODE, false, collection);
  }

  public static Column posexplodeOuter(Column collection) {
    return generator(Generator.Form.POSEXPLODE, true, collection);
  }

  /** A row for each struct of an array, with a column for each field. */
  public static Column inline(Column structs) {
    return generator(Generator.Form.INLINE, false, structs);
  }

  public static Column inlineOuter(Column structs) {
    return generator(Generator.Form.INLINE, true, structs);
  }

  /** The values, laid out in so many rows. */
  public static Column stack(int rows, Column... values) {
    return generator(
        Generator.Form.STACK, false, Lists.asList(lit(rows), values).toArray(Column[]::new));
  }

  /** The array with the function applied to each element. */
  public static Column transform(Column array, UnaryOperator<Column> function) {
    return call("transform", array, lambda(1, variables -> function.apply(variables.get(0))));
  }

  /** The elements for which the condition holds. */
  public static Column filter(Column array, UnaryOperator<Column> condition) {
    return call("filter", array, lambda(1, variables -> condition.apply(variables.get(0))));
  }

  /** Folds an array: the function is given the result so far and the next element. */
  public static Column aggregate(Column array, Column start, BinaryOperator<Column> merge) {
    return call(
        "aggregate",
        array,
        start,
        lambda(2, variables -> merge.apply(variables.get(0), variables.get(1))));
  }

  /**
   * The tumbling window that holds a time, as a struct of {@code start} and {@code end}. The size
   * is such as {@code "10 minutes"}.
   */
  public static Column window(Column time, String size) {
    return window(time, size, size);
  }

  /** Each sliding window that holds a time; the row is repeated for each. */
  public static Column window(Column time, String size, String slide) {
    return new Column(
        terms ->
            new TimeWindow(
                Origin.NONE,
                List.of(
                    time.value(terms),
                    Literal.of(size, terms.types()),
                    Literal.of(slide, terms.types()))),
        () -> TimeWindow.NAME);
  }

  private static Column lambda(int arity, Function<List<Column>, Column> body) {
    return new Column(terms -> terms.lambda(arity, body), () -> "lambda");
  }

  private static Column generator(Generator.Form form, boolean outer, Column... operands) {
    List<Column> columns = List.of(operands);
    return new Column(
        terms -> new Generator(Origin.NONE, form, outer, terms.values(columns), List.of()),
        () -> form.functionName(outer) + "(" + Column.join(columns) + ")");
  }

  private static Column function(
      String name, CallModifiers modifiers, @Nullable Object... arguments) {
    List<Column> columns = Arrays.stream(arguments).map(Column::of).toList();
    List<String> parts = UnresolvedAttribute.parse(name).parts();
    return new Column(
        terms -> new UnresolvedFunction(Origin.NONE, parts, null, terms.values(columns), modifiers),
        () -> name + (modifiers.distinct() ? "(DISTINCT " : "(") + Column.join(columns) + ")");
  }
}
