package dev.aragonite.dsl;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Tuple;
import dev.aragonite.expression.aggregate.GroupingConstruct;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.plan.unresolved.UnresolvedPivot;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's rows in groups, until {@link #agg} or one of its short forms says what to compute for
 * each.
 */
@API(status = API.Status.STABLE)
public final class GroupedDataset {
  private static final int MOST_PIVOT_VALUES = 1000;

  private record Pivot(Column axis, List<@Nullable Object> values) {}

  private final Step input;
  private final List<Column> keys;
  private final GroupingConstruct.@Nullable Form form;
  private final @Nullable Pivot pivot;

  GroupedDataset(Step input, List<Column> keys, GroupingConstruct.@Nullable Form form) {
    this(input, keys, form, null);
  }

  private GroupedDataset(
      Step input, List<Column> keys, GroupingConstruct.@Nullable Form form, @Nullable Pivot pivot) {
    this.input = input;
    this.keys = keys;
    this.form = form;
    this.pivot = pivot;
  }

  /**
   * Computes each aggregate once for each of a column's values. If none are listed, a query finds
   * them now.
   */
  public GroupedDataset pivot(String column, @Nullable Object... values) {
    if (form != null || pivot != null) {
      throw ErrorClass.INVALID_PIVOT
          .at(Origin.NONE, "A pivot must come directly after groupBy")
          .toException();
    }
    Column axis = Functions.col(column);
    return new GroupedDataset(
        input,
        keys,
        null,
        new Pivot(axis, values.length == 0 ? valuesOf(axis) : Arrays.asList(values.clone())));
  }

  private List<@Nullable Object> valuesOf(Column axis) {
    List<Row> rows =
        new Dataset<>(input, Row.class)
            .select(axis.as("value"))
            .distinct()
            .orderBy("value")
            .limit(MOST_PIVOT_VALUES + 1)
            .collect();
    if (rows.size() > MOST_PIVOT_VALUES) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(Origin.NONE, "The number of values of '" + axis + "' in a pivot", MOST_PIVOT_VALUES)
          .toException();
    }
    List<@Nullable Object> values = new ArrayList<>();
    rows.forEach(row -> values.addAll(row.values()));
    return values;
  }

  /** The keys, and then the aggregates. */
  public Dataset<Row> agg(Column... aggregates) {
    List<Column> columns = List.of(aggregates);
    Dataset.requireColumns(pivot == null ? Nodes.concat(keys, columns) : columns);
    if (pivot != null) {
      return new Dataset<>(input.then(terms -> pivoted(pivot, columns, terms)), Row.class);
    }
    // The keys are bound first and alone, or an aggregate's name could be taken for one.
    Step groups =
        input.then(
            terms -> {
              List<Expression> values = Nodes.map(terms.values(keys), Alias::strip);
              return new UnresolvedAggregate(
                  Origin.NONE,
                  form == null ? values : List.of(new GroupingConstruct(Origin.NONE, form, values)),
                  input.plan());
            });
    return new Dataset<>(
        groups.then(
            terms ->
                new Project(Origin.NONE, terms.items(Nodes.concat(keys, columns)), groups.plan())),
        Row.class);
  }

  private LogicalPlan pivoted(Pivot by, List<Column> aggregates, Terms terms) {
    return new UnresolvedPivot(
        Origin.NONE,
        Nodes.map(
            terms.items(keys),
            key -> key instanceof UnresolvedAlias unnamed ? unnamed.child() : key),
        List.of(by.axis.value(terms)),
        aggregates.size() == 1
            ? List.of(Alias.strip(aggregates.get(0).value(terms)))
            : terms.items(aggregates),
        by.values.stream()
            .map(value -> new Tuple(Origin.NONE, List.of(Column.of(value).value(terms))))
            .toList(),
        by.values.stream()
            .map(value -> new UnresolvedPivot.Label(String.valueOf(value), null))
            .toList(),
        input.plan());
  }

  /** The number of rows in each group, in a column named {@code count}. */
  public Dataset<Row> count() {
    return agg(Functions.count().as("count"));
  }

  public Dataset<Row> sum(String... columns) {
    return each(Functions::sum, columns);
  }

  public Dataset<Row> avg(String... columns) {
    return each(Functions::avg, columns);
  }

  public Dataset<Row> min(String... columns) {
    return each(Functions::min, columns);
  }

  public Dataset<Row> max(String... columns) {
    return each(Functions::max, columns);
  }

  private Dataset<Row> each(UnaryOperator<Column> aggregate, String... columns) {
    return agg(Column.named(columns).stream().map(aggregate).toArray(Column[]::new));
  }
}
