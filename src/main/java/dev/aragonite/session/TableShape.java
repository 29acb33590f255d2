package dev.aragonite.session;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.aragonite.catalog.ColumnDefaults;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns and constraints at one moment. A plan that was made over an earlier shape reads
 * the table's present rows, by the identity of their columns.
 */
final class TableShape extends AbstractTable implements ScannableTable, ColumnDefaults {
  /**
   * A column.
   *
   * @param identity is kept by any change but that of its type
   * @param required whether it is NOT NULL, which a type that Calcite lacks cannot say
   * @param formula its default, or what generates it
   * @param labels the values that it may have, if it is an enum
   */
  record Column(
      Object identity,
      String name,
      RelDataType type,
      boolean required,
      @Nullable Expression formula,
      boolean generated,
      @Nullable Counter counter,
      @Nullable Set<String> labels) {
    Column(String name, RelDataType type) {
      this(new Object(), name, type, false, null, false, null, null);
    }

    Column with(String newName, RelDataType newType, boolean isRequired) {
      return new Column(
          identity, newName, newType, isRequired, formula, generated, counter, labels);
    }

    Column withDefault(@Nullable Expression value, boolean generates, @Nullable Counter sequence) {
      return new Column(identity, name, type, required, value, generates, sequence, labels);
    }

    Column retyped(RelDataType newType, @Nullable Set<String> newLabels) {
      return new Column(
          new Object(), name, newType, required, formula, generated, counter, newLabels);
    }

    Expression reference() {
      return new UnresolvedAttribute(Origin.NONE, List.of(name), true);
    }
  }

  /**
   * A constraint, an index or a trigger.
   *
   * @param referenced the parent's columns, for a foreign key
   * @param words of a trigger
   */
  record Constraint(
      String name,
      TableChange.Demand demand,
      List<Expression> values,
      @Nullable Expression condition,
      @Nullable OwnTable parent,
      List<Column> referenced,
      Set<String> words) {
    Constraint map(UnaryOperator<Expression> change) {
      return new Constraint(
          name,
          demand,
          Nodes.map(values, change),
          condition == null ? null : change.apply(condition),
          parent,
          referenced,
          words);
    }
  }

  final OwnTable table;
  final List<Column> columns;
  final List<Constraint> constraints;

  /** Whether a view keeps this shape; no column that it reads can be dropped or retyped. */
  volatile boolean isViewed;

  private final Resolver resolver;
  private final Supplier<RelDataType> rowType;

  TableShape(
      OwnTable table,
      List<Column> columns,
      List<Constraint> constraints,
      Resolver resolver,
      RelDataTypeFactory types) {
    this.table = table;
    this.columns = List.copyOf(columns);
    this.constraints = List.copyOf(constraints);
    this.resolver = resolver;
    this.rowType =
        Suppliers.memoize(
            () ->
                types.createStructType(
                    this.columns.stream().map(Column::type).toList(),
                    this.columns.stream().map(Column::name).toList()));
  }

  RelDataType rowType() {
    return rowType.get();
  }

  int positionOf(Column column) {
    return Iterables.indexOf(columns, own -> own.identity() == column.identity());
  }

  int positionOf(String name) {
    return Iterables.indexOf(columns, own -> resolver.matches(own.name(), name));
  }

  /** The positions of a key's columns; null if it has expressions or a condition. */
  @Nullable List<Integer> positionsOf(Constraint key) {
    List<Integer> positions =
        key.values().stream()
            .map(value -> value instanceof UnresolvedAttribute name ? positionOf(name.name()) : -1)
            .toList();
    return key.condition() != null || positions.contains(-1) ? null : positions;
  }

  @Nullable List<Integer> primaryKey() {
    return constraints.stream()
        .filter(constraint -> constraint.demand() == TableChange.Demand.PRIMARY_KEY)
        .findFirst()
        .map(this::positionsOf)
        .orElse(null);
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return rowType();
  }

  @Override
  public Statistic getStatistic() {
    List<Integer> key = table.holdsKeys() ? primaryKey() : null;
    return Statistics.of(
        Math.max(1, table.rows().list().size()),
        key == null ? List.of() : List.of(ImmutableBitSet.of(key)));
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext context) {
    return Linq4j.asEnumerable(table.rowsAs(this));
  }

  @Override
  public Expression valueOf(RelOptTable same, int column, UnaryOperator<Expression> resolving) {
    Expression formula = columns.get(column).formula();
    // A counter's number is put in place of the NULL when the row is stored. A default's names
    // may have changed their meanings since, which is no mistake of the statement that is checked.
    return formula == null || (table.session.isChecking && !columns.get(column).generated())
        ? NONE.valueOf(same, column, resolving)
        : resolving.apply(formula);
  }

  @Override
  public <C> @Nullable C unwrap(Class<C> wanted) {
    return wanted == InitializerExpressionFactory.class
        ? wanted.cast(new Strategies())
        : super.unwrap(wanted);
  }

  private final class Strategies extends NullInitializerExpressionFactory {
    @Override
    public ColumnStrategy generationStrategy(RelOptTable same, int position) {
      Column column = columns.get(position);
      if (column.generated()) {
        return ColumnStrategy.STORED;
      } else if (column.formula() != null || column.counter() != null || table.hasTrigger()) {
        return ColumnStrategy.DEFAULT;
      }
      return column.required() ? ColumnStrategy.NOT_NULLABLE : ColumnStrategy.NULLABLE;
    }
  }
}
