package dev.aragonite.dsl;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A value computed from a row. It is immutable, and may be used in any number of datasets. Where a
 * method takes an {@code Object}, that is another column or else a constant.
 */
@API(status = API.Status.STABLE)
public final class Column {
  private final Function<Terms, Expression> expression;
  private final Supplier<String> text;

  /** Makes a column. The text is what it is called unless it is given a name. */
  Column(Function<Terms, Expression> expression, Supplier<String> text) {
    this.expression = expression;
    this.text = text;
  }

  static Column of(@Nullable Object value) {
    return value instanceof Column column ? column : Functions.lit(value);
  }

  static List<Column> named(String... names) {
    return Arrays.stream(names).map(Functions::col).toList();
  }

  static String join(List<Column> columns) {
    return columns.stream().map(Column::toString).collect(Collectors.joining(", "));
  }

  Expression value(Terms terms) {
    return expression.apply(terms);
  }

  /** The column as an item of a select list. */
  Expression item(Terms terms) {
    Expression value = value(terms);
    if (value instanceof UnresolvedAttribute || value instanceof Generator) {
      return new UnresolvedAlias(value);
    }
    return value instanceof NamedExpression || value instanceof UnresolvedStar
        ? value
        : Alias.of(value, toString());
  }

  /** Names the column. */
  public Column as(String name) {
    return new Column(terms -> Alias.of(Alias.strip(value(terms)), name), () -> name);
  }

  /** Names the columns of a generator. */
  public Column as(String first, String... others) {
    List<String> names = Lists.asList(first, others.clone());
    return new Column(
        terms -> {
          if (!(value(terms) instanceof Generator generator)) {
            throw misuse("is not a generator, so it takes one name");
          }
          return generator.withAliases(names);
        },
        text);
  }

  public Column equalTo(@Nullable Object other) {
    return infix(SqlStdOperatorTable.EQUALS, other);
  }

  public Column notEqual(@Nullable Object other) {
    return infix(SqlStdOperatorTable.NOT_EQUALS, other);
  }

  /** Equality under which NULL is equal to NULL, and to nothing else. */
  public Column eqNullSafe(@Nullable Object other) {
    return infix(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, other);
  }

  public Column gt(Object other) {
    return infix(SqlStdOperatorTable.GREATER_THAN, other);
  }

  public Column geq(Object other) {
    return infix(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, other);
  }

  public Column lt(Object other) {
    return infix(SqlStdOperatorTable.LESS_THAN, other);
  }

  public Column leq(Object other) {
    return infix(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, other);
  }

  public Column plus(Object other) {
    return infix(SqlStdOperatorTable.PLUS, other);
  }

  public Column minus(Object other) {
    return infix(SqlStdOperatorTable.MINUS, other);
  }

  public Column multiply(Object other) {
    return infix(SqlStdOperatorTable.MULTIPLY, other);
  }

  /** SQL's division: of two integers it is an integer. */
  public Column divide(Object other) {
    return infix(SqlStdOperatorTable.DIVIDE, other);
  }

  public Column mod(Object other) {
    return Functions.call("mod", this, other);
  }

  public Column like(String pattern) {
    return infix(SqlStdOperatorTable.LIKE, pattern);
  }

  public Column and(Column other) {
    return connect(SqlStdOperatorTable.AND, other);
  }

  public Column or(Column other) {
    return connect(SqlStdOperatorTable.OR, other);
  }

  public Column isNull() {
    return apply(SqlStdOperatorTable.IS_NULL, List.of(this), () -> "(" + this + " IS NULL)");
  }

  public Column isNotNull() {
    return apply(
        SqlStdOperatorTable.IS_NOT_NULL, List.of(this), () -> "(" + this + " IS NOT NULL)");
  }

  /** Whether the value is in the range, both ends included. */
  public Column between(Object low, Object high) {
    return apply(
        SqlStdOperatorTable.BETWEEN,
        List.of(this, of(low), of(high)),
        () -> "(" + this + " BETWEEN " + low + " AND " + high + ")");
  }

  public Column isin(@Nullable Object... values) {
    return isInCollection(Arrays.asList(values));
  }

  /** Whether the value is among the values; false if there are none. */
  public Column isInCollection(Collection<? extends @Nullable Object> values) {
    List<Column> items = values.stream().map(Column::of).toList();
    return items.isEmpty()
        ? Functions.lit(false)
        : apply(
            SqlStdOperatorTable.IN,
            Nodes.concat(List.of(this), items),
            () -> "(" + this + " IN (" + join(items) + "))");
  }

  /** Whether the value is among those of a dataset's only column. */
  public Column isin(Dataset<?> query) {
    return new Column(
        terms -> terms.subquery(Subquery.Form.IN, List.of(value(terms)), query.step()),
        () -> "(" + this + " IN (subquery))");
  }

  /** Casts to a type as SQL writes it, such as {@code "decimal(9, 2)"}. */
  public Column cast(String type) {
    return new Column(
        terms -> {
          Expression cast = terms.parse("CAST(NULL AS " + type + ")");
          if (!(cast instanceof UnresolvedFunction call
              && call.operator() != null
              && call.operator().getKind() == SqlKind.CAST)) {
            throw ErrorClass.TYPE_NOT_FOUND.at(Origin.NONE, type).toException();
          }
          return cast.withNewChildren(
                  Nodes.concat(List.of(value(terms)), Util.skip(cast.children())))
              .withOrigin(Origin.NONE);
        },
        text);
  }

  /** A field of a struct. */
  public Column getField(String name) {
    return new Column(terms -> new UnresolvedField(Origin.NONE, value(terms), name), () -> name);
  }

  /** A map's value for a key, or an array's element at a position that counts from 1. */
  public Column getItem(Object key) {
    return apply(SqlStdOperatorTable.ITEM, List.of(this, of(key)), () -> this + "[" + key + "]");
  }

  /** Adds a branch to a {@link Functions#when}. */
  public Column when(Column condition, @Nullable Object result) {
    return branches(
        List.of(condition, of(result), Functions.lit(null)),
        () -> this + " WHEN " + condition + " THEN " + result);
  }

  /** Gives a {@link Functions#when} its value for the rows that no branch takes. */
  public Column otherwise(@Nullable Object result) {
    return branches(List.of(of(result)), () -> this + " ELSE " + result);
  }

  /** An aggregate or ranking function over a window. */
  public Column over(Window window) {
    return new Column(
        terms -> {
          if (!(value(terms) instanceof UnresolvedFunction call)) {
            throw misuse("is not a function, so it cannot have a window");
          }
          Expression windowed =
              new UnresolvedFunction(
                  call.origin(),
                  call.name(),
                  call.operator(),
                  call.children(),
                  call.modifiers().withWindowed(true));
          return new WindowExpression(Origin.NONE, windowed, window.specification(terms));
        },
        () -> this + " OVER (...)");
  }

  /** For a subquery: this column, taken with {@link Dataset#col}, of the dataset around it. */
  public Column outer() {
    return new Column(
        terms -> {
          Expression value = value(terms);
          if (!value.resolved() || !value.contains(NodeKind.BOUND_COLUMN)) {
            throw misuse("must come from Dataset.col to be an outer column");
          }
          // Until the query around it is known, an outer join there may have made the column
          // nullable.
          return value.transformUp(
              NodeKind.ATTRIBUTE.bit(),
              node ->
                  node instanceof AttributeReference column
                      ? new OuterReference(column.withNullability(true, terms.types()))
                      : node);
        },
        text);
  }

  public Column asc() {
    return order(false, SortOrder.Nulls.DEFAULT);
  }

  public Column desc() {
    return order(true, SortOrder.Nulls.DEFAULT);
  }

  /** Puts NULLs first, in the direction that the key has. */
  public Column nullsFirst() {
    return order(null, SortOrder.Nulls.FIRST);
  }

  /** Puts NULLs last, in the direction that the key has. */
  public Column nullsLast() {
    return order(null, SortOrder.Nulls.LAST);
  }

  @Override
  public String toString() {
    return text.get();
  }

  static Column apply(SqlOperator operator, List<Column> operands, Supplier<String> text) {
    return new Column(
        terms -> UnresolvedFunction.of(Origin.NONE, operator, terms.values(operands)), text);
  }

  private Column infix(SqlOperator operator, @Nullable Object other) {
    return apply(
        operator,
        List.of(this, of(other)),
        () -> "(" + this + " " + operator.getName() + " " + other + ")");
  }

  /** A chain of one connective, as a loop builds it, becomes one call. */
  private Column connect(SqlOperator operator, Column other) {
    return new Column(
        new Chain(operator, this, other),
        () -> "(" + this + " " + operator.getName() + " " + other + ")");
  }

  private record Chain(SqlOperator operator, Column left, Column right)
      implements Function<Terms, Expression> {
    @Override
    public Expression apply(Terms terms) {
      List<Column> operands = new ArrayList<>(List.of(right));
      Column rest = left;
      while (rest.expression instanceof Chain link && link.operator == operator) {
        operands.add(link.right);
        rest = link.left;
      }
      operands.add(rest);
      return UnresolvedFunction.of(Origin.NONE, operator, terms.values(Lists.reverse(operands)));
    }
  }

  private Column branches(List<Column> ending, Supplier<String> newText) {
    return new Column(
        terms -> {
          if (!(value(terms) instanceof UnresolvedFunction call
              && call.operator() == SqlStdOperatorTable.CASE
              && Util.last(call.children()) instanceof Literal last
              && last.value() == null)) {
            throw misuse("is not a when(...) that is still open");
          }
          return UnresolvedFunction.of(
              Origin.NONE,
              SqlStdOperatorTable.CASE,
              Nodes.concat(Util.skipLast(call.children()), terms.values(ending)));
        },
        newText);
  }

  private Column order(@Nullable Boolean descending, SortOrder.Nulls nulls) {
    return new Column(
        terms -> {
          Expression key = value(terms);
          return key instanceof SortOrder order
              ? new SortOrder(
                  Origin.NONE,
                  order.child(),
                  descending == null ? order.isDescending() : descending,
                  descending == null ? nulls : order.nulls())
              : new SortOrder(Origin.NONE, key, Boolean.TRUE.equals(descending), nulls);
        },
        text);
  }

  private AnalysisException misuse(String complaint) {
    return ErrorClass.INVALID_CALL.at(Origin.NONE, this, complaint).toException();
  }
}
