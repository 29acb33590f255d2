package dev.aragonite.dsl;

import com.google.common.base.Preconditions;
import com.google.common.collect.Lists;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.aggregate.GroupingConstruct;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.from.EventTimeWatermark;
import dev.aragonite.plan.from.Hint;
import dev.aragonite.plan.unresolved.UnresolvedColumnAliases;
import dev.aragonite.plan.unresolved.UnresolvedHint;
import dev.aragonite.plan.unresolved.UnresolvedUsingJoin;
import dev.aragonite.plan.write.UnresolvedInsert;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;

/**
 * An immutable query whose rows are read as {@code T}. Each method that gives a dataset checks its
 * own step, and throws {@link AnalysisException} with all that is wrong with it. Nothing runs until
 * rows are asked for.
 *
 * @param <T> {@link Row}, a record, or the class of the only column
 */
@API(status = API.Status.STABLE)
public final class Dataset<T> {
  private final Step step;
  private final Class<T> type;

  Dataset(Step step, Class<T> type) {
    this.step = step;
    this.type = type;
  }

  Step step() {
    return step;
  }

  public List<String> columns() {
    return step.columns().stream().map(Attribute::name).toList();
  }

  public RelDataType schema() {
    return step.converter().types().rowType(step.columns());
  }

  /** This dataset's own column, which stays that column in a join with another of the same name. */
  public Column col(String name) {
    Expression column =
        step.plan()
            .resolveQuoted(name, step.session().resolver(), step.converter().types())
            .orElseThrow(() -> notFound(name));
    return new Column(
        terms ->
            column.transformUp(
                NodeKind.ATTRIBUTE.bit(),
                node ->
                    node instanceof AttributeReference own
                        ? terms.ancestry().locate(step.ancestry().mark(own))
                        : node),
        Functions.col(name)::toString);
  }

  /**
   * Reads rows as records, whose components find their columns by name, or reads the only column as
   * its class.
   */
  public <U> Dataset<U> as(Class<U> newType) {
    Actions.readerOf(step.converter(), step.rows(), newType);
    return new Dataset<>(step, newType);
  }

  /** Gives the columns a qualifier, as in {@code col("alias.name")}. */
  public Dataset<T> as(String alias) {
    return sameRows(terms -> new SubqueryAlias(Origin.NONE, List.of(alias), step.rows()));
  }

  public Dataset<Row> select(Column... columns) {
    return select(List.of(columns));
  }

  public Dataset<Row> select(String... columns) {
    return select(Column.named(columns));
  }

  public Dataset<Row> select(List<Column> columns) {
    requireColumns(columns);
    return project(terms -> terms.items(columns));
  }

  /** Selects expressions that are written in SQL. */
  public Dataset<Row> selectExpr(String... expressions) {
    return select(Arrays.stream(expressions).map(Functions::expr).toList());
  }

  /** Adds a column at the end, or replaces the one of that name. */
  public Dataset<Row> withColumn(String name, Column value) {
    return project(
        terms -> {
          List<Expression> items = replacing(name, column -> value.as(name).value(terms));
          return step.columns().stream().anyMatch(isNamed(name))
              ? items
              : Nodes.concat(items, List.of(value.as(name).value(terms)));
        });
  }

  /** Renames a column, which must exist. */
  public Dataset<Row> withColumnRenamed(String name, String newName) {
    requireNamed(name);
    return project(terms -> replacing(name, column -> Alias.of(column, newName)));
  }

  /** Leaves out columns, which must exist. */
  public Dataset<Row> drop(String... names) {
    List<Attribute> kept = new ArrayList<>(step.columns());
    for (String name : names) {
      kept.removeIf(requireNamed(name));
    }
    requireColumns(kept);
    return project(terms -> kept);
  }

  /** The rows as {@link Row}s; with names, one for each column, under those. */
  public Dataset<Row> toDF(String... names) {
    return names.length == 0
        ? new Dataset<>(step, Row.class)
        : new Dataset<>(
            step.then(
                terms ->
                    new UnresolvedColumnAliases(
                        Origin.NONE, "The dataset", List.of(names), step.plan())),
            Row.class);
  }

  /**
   * Keeps the rows for which the condition is true. It may read columns that an earlier select left
   * out.
   */
  public Dataset<T> where(Column condition) {
    return sameRows(terms -> new Filter(Origin.NONE, condition.value(terms), step.plan()));
  }

  /** As {@link #where(Column)}, with the condition in SQL. */
  public Dataset<T> where(String condition) {
    return where(Functions.expr(condition));
  }

  public Dataset<T> filter(Column condition) {
    return where(condition);
  }

  public Dataset<T> distinct() {
    return sameRows(terms -> new Distinct(Origin.NONE, step.rows()));
  }

  /** Sorts. The keys may read columns that an earlier select left out. */
  public Dataset<T> orderBy(Column... keys) {
    return sameRows(
        terms -> new Sort(Origin.NONE, terms.order(List.of(keys)), null, null, step.plan()));
  }

  public Dataset<T> orderBy(String... keys) {
    return orderBy(Column.named(keys).toArray(Column[]::new));
  }

  public Dataset<T> sort(Column... keys) {
    return orderBy(keys);
  }

  public Dataset<T> sort(String... keys) {
    return orderBy(keys);
  }

  public Dataset<T> limit(int rows) {
    return sameRows(
        terms ->
            step.plan() instanceof Sort sort && sort.fetch() == null
                ? new Sort(
                    Origin.NONE, sort.order(), sort.offset(), rowCount(rows, terms), sort.child())
                : new Sort(Origin.NONE, List.of(), null, rowCount(rows, terms), step.plan()));
  }

  /** Skips rows. */
  public Dataset<T> offset(int rows) {
    return sameRows(
        terms ->
            step.plan() instanceof Sort sort && !sort.limitsRows()
                ? new Sort(Origin.NONE, sort.order(), rowCount(rows, terms), null, sort.child())
                : new Sort(Origin.NONE, List.of(), rowCount(rows, terms), null, step.plan()));
  }

  public Dataset<Row> join(Dataset<?> right, Column condition) {
    return join(right, condition, JoinKind.INNER);
  }

  public Dataset<Row> join(Dataset<?> right, Column condition, JoinKind kind) {
    return new Dataset<>(
        step.join(
            right.step,
            (terms, side) ->
                kind.join(step.plan(), side, List.of(condition.value(terms)), terms.types())),
        Row.class);
  }

  /** Joins on columns that both sides have, and that the result has once, as USING does. */
  public Dataset<Row> join(Dataset<?> right, String key, String... moreKeys) {
    return join(right, Lists.asList(key, moreKeys), JoinKind.INNER);
  }

  public Dataset<Row> join(Dataset<?> right, List<String> keys, JoinKind kind) {
    requireColumns(keys);
    List<UnresolvedAttribute> names =
        keys.stream().map(key -> new UnresolvedAttribute(Origin.NONE, List.of(key), true)).toList();
    return new Dataset<>(
        step.join(
            right.step,
            (terms, side) ->
                new UnresolvedUsingJoin(
                    Origin.NONE, names, kind.join(step.plan(), side, List.of(), terms.types()))),
        Row.class);
  }

  public Dataset<Row> crossJoin(Dataset<?> right) {
    return new Dataset<>(
        step.join(
            right.step,
            (terms, side) -> JoinKind.INNER.join(step.plan(), side, List.of(), terms.types())),
        Row.class);
  }

  public GroupedDataset groupBy(Column... keys) {
    return new GroupedDataset(step, List.of(keys), null);
  }

  public GroupedDataset groupBy(String key, String... moreKeys) {
    return groupBy(named(key, moreKeys));
  }

  /** Groups by the keys, by each start of them, and by none. */
  public GroupedDataset rollup(Column... keys) {
    return new GroupedDataset(step, List.of(keys), GroupingConstruct.Form.ROLLUP);
  }

  public GroupedDataset rollup(String key, String... moreKeys) {
    return rollup(named(key, moreKeys));
  }

  /** Groups by each subset of the keys. */
  public GroupedDataset cube(Column... keys) {
    return new GroupedDataset(step, List.of(keys), GroupingConstruct.Form.CUBE);
  }

  public GroupedDataset cube(String key, String... moreKeys) {
    return cube(named(key, moreKeys));
  }

  /** Aggregates all the rows into one. */
  public Dataset<Row> agg(Column... aggregates) {
    return groupBy().agg(aggregates);
  }

  /** The rows of both, duplicates included, with the columns matched by position. */
  public Dataset<T> union(Dataset<T> other) {
    return combine(SetOperation.Kind.UNION, true, List.of(other));
  }

  /** As {@link #union}, with the columns matched by name. */
  public Dataset<T> unionByName(Dataset<T> other) {
    boolean fits = other.columns().size() == columns().size();
    List<Expression> names =
        Lists.transform(
            columns(), name -> new UnresolvedAttribute(Origin.NONE, List.of(name), true));
    return combine(
        SetOperation.Kind.UNION, true, List.of(fits ? other.project(terms -> names) : other));
  }

  /** The distinct rows that both have. */
  public Dataset<T> intersect(Dataset<T> other) {
    return combine(SetOperation.Kind.INTERSECT, false, List.of(other));
  }

  /** The distinct rows that the other lacks. */
  public Dataset<T> except(Dataset<T> other) {
    return combine(SetOperation.Kind.EXCEPT, false, List.of(other));
  }

  /** Advises the planner. A hint that is not known is a {@linkplain #warnings warning}. */
  public Dataset<T> hint(String name, Object... options) {
    Hint hint = Hint.of(name, Arrays.stream(options).map(String::valueOf).toArray(String[]::new));
    return sameRows(terms -> new UnresolvedHint(Origin.NONE, List.of(hint), step.plan()));
  }

  /** Says how late rows may come. A batch query has no late rows, so only the column is checked. */
  public Dataset<T> withWatermark(String eventTime, Duration delay) {
    Preconditions.checkArgument(!delay.isNegative(), "The delay %s is negative", delay);
    return sameRows(
        terms ->
            new EventTimeWatermark(
                Origin.NONE, Functions.col(eventTime).value(terms), delay, step.plan()));
  }

  /** As a subquery: the value of the only column in the only row, or NULL if there is no row. */
  public Column scalar() {
    return new Column(
        terms -> terms.subquery(Subquery.Form.SCALAR, List.of(), step), () -> "scalar(subquery)");
  }

  /** As a subquery: whether there is a row. */
  public Column exists() {
    return new Column(
        terms -> terms.subquery(Subquery.Form.EXISTS, List.of(), step), () -> "exists(subquery)");
  }

  /**
   * Names this dataset for its session, and for SQL on the connection. The name hides a table's.
   */
  public void createOrReplaceTempView(String name) {
    step.session().putView(name, step.wholeQuery(), false);
  }

  /** Names this dataset {@code global_temp.name} for all the sessions of the connection. */
  public void createOrReplaceGlobalTempView(String name) {
    step.session().putView(name, step.wholeQuery(), true);
  }

  /** Runs the query, and gives all its rows. */
  public List<T> collect() {
    List<T> rows = new ArrayList<>();
    forEach(rows::add);
    return rows;
  }

  /** Runs the query, and gives the action each row as it comes. */
  public void forEach(Consumer<? super T> action) {
    Actions.forEach(step, type, action);
  }

  /** Runs a query for the number of rows. */
  public long count() {
    return agg(Functions.count()).as(Long.class).collect().get(0);
  }

  /**
   * Adds the rows to a table, by position, and tells how many. A column that might lose data is an
   * error.
   */
  public long insertInto(String table) {
    return Actions.insert(step, table, UnresolvedInsert.Matching.POSITION);
  }

  /** As {@link #insertInto}, by name; the table's other columns take their defaults. */
  public long insertByNameInto(String table) {
    return Actions.insert(step, table, UnresolvedInsert.Matching.NAME);
  }

  /** The whole query, analysed: for its plan, its lineage or its RelNodes. */
  public AnalyzedQuery analyze() {
    return step.converter().analyze(step.wholeQuery());
  }

  /** The analysed plan and the physical one, as text. */
  public String explain() {
    return Actions.explain(step);
  }

  public List<Diagnostic> warnings() {
    return step.warnings();
  }

  @Override
  public String toString() {
    return "Dataset" + columns();
  }

  Dataset<T> combine(SetOperation.Kind kind, boolean all, List<? extends Dataset<?>> others) {
    return new Dataset<>(step.combine(kind, all, Lists.transform(others, Dataset::step)), type);
  }

  static void requireColumns(List<?> columns) {
    Preconditions.checkArgument(!columns.isEmpty(), "At least one column is needed");
  }

  private Dataset<T> sameRows(Function<Terms, LogicalPlan> operator) {
    return new Dataset<>(step.then(operator), type);
  }

  private Dataset<Row> project(Function<Terms, List<? extends Expression>> items) {
    return new Dataset<>(
        step.then(terms -> new Project(Origin.NONE, items.apply(terms), step.plan())), Row.class);
  }

  private List<Expression> replacing(String name, Function<Attribute, Expression> replacement) {
    Predicate<Attribute> named = isNamed(name);
    return step.columns().stream()
        .map(column -> named.test(column) ? replacement.apply(column) : column)
        .toList();
  }

  private Predicate<Attribute> isNamed(String name) {
    Resolver resolver = step.session().resolver();
    return column -> resolver.matches(column.name(), name);
  }

  private Predicate<Attribute> requireNamed(String name) {
    if (step.columns().stream().noneMatch(isNamed(name))) {
      throw notFound(name);
    }
    return isNamed(name);
  }

  private AnalysisException notFound(String name) {
    return ErrorClass.COLUMN_NOT_FOUND
        .at(Origin.NONE, name)
        .withHelp(Suggestions.didYouMean(name, columns()))
        .toException();
  }

  private static Column[] named(String first, String... others) {
    return Lists.asList(first, others).stream().map(Functions::col).toArray(Column[]::new);
  }

  private static Expression rowCount(int rows, Terms terms) {
    Preconditions.checkArgument(rows >= 0, "The number of rows %s is negative", rows);
    return Literal.of(rows, terms.types());
  }
}
