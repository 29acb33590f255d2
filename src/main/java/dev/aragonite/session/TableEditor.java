package dev.aragonite.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LocalRelation;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.plan.command.TableChange.Demand;
import dev.aragonite.session.TableShape.Column;
import dev.aragonite.session.TableShape.Constraint;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Applies changes to a table's columns and constraints, and fits its rows to the result. */
final class TableEditor {
  /** Starts the name of a check that a column has from its type. */
  private static final String OF_DOMAIN = "the check of domain ";

  private final OwnTable table;
  private final Step step;
  private final @Nullable Command command;
  private final TableShape before;
  private final List<Column> columns;
  private final List<Constraint> constraints;

  /** Constraints wait for the end, as one may name a column that comes after it. */
  private final List<TableChange.AddConstraint> added = new ArrayList<>();

  /** For each column whose type has changed, its values in terms of the rows as they were. */
  private final Map<Object, Expression> conversions = new HashMap<>();

  /** Without a command, no change may have a type or a formula. */
  TableEditor(OwnTable table, Step step, @Nullable Command command) {
    this.table = table;
    this.step = step;
    this.command = command;
    this.before = table.shape();
    this.columns = new ArrayList<>(before.columns);
    this.constraints = new ArrayList<>(before.constraints);
  }

  /** Whether a change of a parent is one of its children too. */
  static boolean isInherited(TableChange change) {
    return change instanceof TableChange.AddColumn
        || change instanceof TableChange.DropColumn
        || change instanceof TableChange.RenameColumn
        || change instanceof TableChange.SetType
        || change instanceof TableChange.SetDefault
        || change instanceof TableChange.SetNullable;
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  void apply(List<TableChange> changes) {
    ObjectName skipped = null;
    for (TableChange change : changes) {
      if (change instanceof TableChange.AddColumn add) {
        skipped = add.ifNotExists() && indexOf(add.name().last()) >= 0 ? add.name() : null;
      }
      if (skipped == null) {
        changeColumn(change);
      }
    }
    finish();
  }

  private void changeColumn(TableChange change) {
    if (change instanceof TableChange.AddColumn add) {
      add(add.name().last(), requireNonNull(command).type(add.type()), add.name().origin());
      declare(indexOf(add.name().last()), add.typeName());
    } else if (change instanceof TableChange.DropColumn drop) {
      drop(drop);
    } else if (change instanceof TableChange.RenameColumn rename) {
      rename(position(rename.name()), rename.newName());
    } else if (change instanceof TableChange.MoveColumn move) {
      Column column = columns.remove(position(move.name()));
      columns.add(move.after() == null ? 0 : position(move.after()) + 1, column);
    } else if (change instanceof TableChange.PartitionColumn partition) {
      Column column = columns.remove(position(partition.name()));
      columns.add(column);
      table.lastColumns.add(column.identity());
    } else if (change instanceof TableChange.SetType retype) {
      retype(retype);
    } else if (change instanceof TableChange.SetNullable set) {
      setNullable(position(set.column()), set.nullable());
    } else if (change instanceof TableChange.SetDefault set) {
      update(
          position(set.column()),
          column -> column.withDefault(formula(set.formula()), set.generated(), null));
    } else if (change instanceof TableChange.SetCounter set) {
      setCounter(position(set.column()), set);
    } else {
      changeTable(change);
    }
  }

  private void changeTable(TableChange change) {
    if (change instanceof TableChange.KeyFromIndex key) {
      for (Constraint index : List.copyOf(constraints)) {
        if (step.resolver().matches(index.name(), key.index())) {
          constraints.add(
              new Constraint(
                  requireNonNullElse(key.name(), key.index()),
                  Demand.PRIMARY_KEY,
                  index.values(),
                  null,
                  null,
                  List.of(),
                  Set.of()));
          index.values().forEach(this::require);
        }
      }
    } else if (change instanceof TableChange.AddConstraint add) {
      added.add(add);
    } else if (change instanceof TableChange.DropConstraint drop) {
      constraints.removeIf(constraint -> step.resolver().matches(constraint.name(), drop.name()));
    } else if (change instanceof TableChange.RenameConstraint rename) {
      constraints.replaceAll(
          old ->
              step.resolver().matches(old.name(), rename.name())
                  ? new Constraint(
                      rename.newName(),
                      old.demand(),
                      old.values(),
                      old.condition(),
                      old.parent(),
                      old.referenced(),
                      old.words())
                  : old);
      table.namespace().indexes.put(rename.newName(), table, step.journal());
    } else if (change instanceof TableChange.Like like) {
      like(like);
    } else if (change instanceof TableChange.Inherit inherit) {
      inherit(inherit);
    } else if (change instanceof TableChange.Partitioned) {
      table.isPartitioned = true;
    } else if (change instanceof TableChange.RowsElsewhere elsewhere) {
      table.forgetRows(elsewhere.reason(), step.journal());
      if (elsewhere.equals(TableChange.RowsElsewhere.DROPPED_ON_COMMIT)) {
        step.journal().setMember(step.session().mayBeGone, table, true);
      }
    } else {
      throw Step.invalid(
          requireNonNull(command).origin(), "This change is not one of a " + table.kind);
    }
  }

  private @Nullable Expression formula(int position) {
    return requireNonNull(command).formula(position);
  }

  private int indexOf(String name) {
    return Iterables.indexOf(columns, column -> step.resolver().matches(column.name(), name));
  }

  private int position(ObjectName name) {
    return position(Lists.transform(columns, Column::name), name, step);
  }

  static int position(List<String> names, ObjectName name, Step step) {
    int position =
        Iterables.indexOf(names, known -> step.resolver().matches(known, name.toString()));
    if (position < 0) {
      throw ErrorClass.COLUMN_NOT_FOUND
          .at(name.origin(), name)
          .withHelp(Suggestions.didYouMean(name.last(), names))
          .toException();
    }
    return position;
  }

  private void update(int position, UnaryOperator<Column> change) {
    columns.set(position, change.apply(columns.get(position)));
  }

  void add(String name, RelDataType type, Origin origin) {
    add(new Column(name, step.nullable(type, true)), origin);
  }

  /** A column that a parent has too is one with it. */
  private void add(Column column, Origin origin) {
    int position = indexOf(column.name());
    if (position < 0) {
      int last = Iterables.indexOf(columns, each -> table.lastColumns.contains(each.identity()));
      columns.add(last < 0 ? columns.size() : last, column);
    } else if (table.parents.isEmpty()) {
      throw ErrorClass.DUPLICATE_COLUMN_NAME
          .at(origin, column.name(), "the columns of '" + table.name() + "'")
          .toException();
    }
  }

  /** Adds the columns of a view or of a host's table, which all take NULL. */
  void addColumnsOf(LogicalPlan relation, Origin origin) {
    for (Attribute column : relation.output()) {
      add(column.name(), column.dataType(), origin);
    }
  }

  /** Gives a column what its enum or domain brings. */
  private void declare(int position, @Nullable ObjectName typeName) {
    Namespace.OwnType type =
        typeName == null
            ? null
            : step.reader().object(typeName.parts(), namespace -> namespace.types);
    if (type == null) {
      return;
    }
    Column old = columns.get(position);
    TableShape domain = type.domain();
    Expression initial =
        domain == null || old.formula() != null ? old.formula() : domain.columns.get(0).formula();
    columns.set(
        position,
        old.retyped(old.type(), type.labels())
            .withDefault(initial, old.generated(), old.counter()));
    if (domain != null) {
      setNullable(position, !old.required() && !domain.columns.get(0).required());
      for (Constraint check :
          Iterables.filter(domain.constraints, each -> each.demand() == Demand.CHECK)) {
        Expression condition = renamed(requireNonNull(check.condition()), "value", old.name());
        constraints.add(
            new Constraint(
                OF_DOMAIN + domain.table.name(),
                Demand.CHECK,
                List.of(),
                condition,
                null,
                List.of(),
                Set.of()));
      }
    }
  }

  private void drop(TableChange.DropColumn drop) {
    if (drop.ifExists() && indexOf(drop.name().toString()) < 0) {
      return;
    }
    Column column = columns.remove(position(drop.name()));
    releaseReaders(column, drop.name(), drop.cascade());
    constraints.removeIf(constraint -> names(constraint, column));
  }

  private boolean names(Constraint constraint, Column column) {
    return !constraint.map(value -> renamed(value, column.name(), "")).equals(constraint);
  }

  private void releaseReaders(Column column, ObjectName name, boolean cascade) {
    for (OwnView view : step.bindsEarly() ? List.copyOf(table.readers) : List.<OwnView>of()) {
      if (table.readers.contains(view) && view.reads(column, step.reader())) {
        if (!cascade) {
          throw Removal.inUse(name, view.name());
        }
        new Removal(step, true).remove(view.store != null ? view.store : view, name);
      }
    }
  }

  private void rename(int position, ObjectName newName) {
    int taken = indexOf(newName.last());
    if (taken >= 0 && taken != position) {
      throw Step.taken(newName);
    }
    String old = columns.get(position).name();
    update(position, column -> column.with(newName.last(), column.type(), column.required()));
    constraints.replaceAll(
        constraint -> constraint.map(value -> renamed(value, old, newName.last())));
    columns.replaceAll(
        column ->
            column.formula() == null
                ? column
                : column.withDefault(
                    renamed(column.formula(), old, newName.last()), column.generated(), null));
  }

  private Expression renamed(Expression formula, String old, String name) {
    return formula.transformUp(
        node ->
            node instanceof UnresolvedAttribute column
                    && step.resolver().matches(column.name(), old)
                ? new UnresolvedAttribute(node.origin(), List.of(name), true)
                : node);
  }

  private void retype(TableChange.SetType change) {
    int position = position(change.column());
    Column old = columns.get(position);
    releaseReaders(old, change.column(), false);
    RelDataType type = requireNonNull(command).type(change.type());
    update(position, column -> column.retyped(step.nullable(type, !old.required()), null));
    constraints.removeIf(check -> check.name().startsWith(OF_DOMAIN) && names(check, old));
    declare(position, change.typeName());
    conversions.put(
        columns.get(position).identity(),
        requireNonNullElse(formula(change.using()), old.reference()));
  }

  private void require(Expression key) {
    if (key instanceof UnresolvedAttribute column) {
      setNullable(position(new ObjectName(key.origin(), column.parts())), false);
    }
  }

  private void setNullable(int position, boolean nullable) {
    update(
        position,
        column -> column.with(column.name(), step.nullable(column.type(), nullable), !nullable));
  }

  private void setCounter(int position, TableChange.SetCounter change) {
    Column column = columns.get(position);
    ObjectName name = change.sequence();
    Counter counter = column.counter();
    if (name != null) {
      counter = step.reader().object(name.parts(), namespace -> namespace.sequences);
    } else if (counter != null && before.positionOf(column) >= 0) {
      counter.set(change.counting());
    } else {
      counter = new Counter(change.counting());

      table
          .namespace()
          .sequences
          .put(table.name() + "_" + column.name() + "_seq", counter, step.journal());
      setNullable(position, false);
    }
    columns.set(
        position,
        columns
            .get(position)
            .withDefault(null, false, counter == null ? new Counter(change.counting()) : counter));
    if (counter == null) {
      table.forgetRows("its sequence '" + name + "' is not known", step.journal());
    }
  }

  private void like(TableChange.Like like) {
    ObjectName name = like.table();
    Namespace.OwnType type = step.reader().object(name.parts(), namespace -> namespace.types);
    if (type != null && type.type().isStruct()) {
      type.type()
          .getFieldList()
          .forEach(field -> add(field.getName(), field.getType(), name.origin()));
    } else if (step.existing(name).own() instanceof OwnTable model) {
      for (Column column : model.shape().columns) {
        add(like.withDefaults() ? column : column.withDefault(null, false, null), name.origin());
      }
      table.lastColumns.addAll(model.lastColumns);
      if (like.withKeys()) {
        model.shape().constraints.stream()
            .filter(constraint -> constraint.parent() == null && constraint.words().isEmpty())
            .forEach(constraints::add);
      }
    } else {
      addColumnsOf(step.read(name), name.origin());
    }
  }

  private void inherit(TableChange.Inherit change) {
    OwnTable parent = step.table(change.parent());
    if (change.inherits() && table.family().contains(parent)) {
      throw Step.invalid(change.parent().origin(), "A table cannot inherit from itself");
    } else if (!parent.rows().list().isEmpty() && parent.isPartitioned) {
      if (!change.inherits()) {
        parent.forgetRows(OwnTable.NOT_ROUTED, step.journal());
        table.forgetRows(OwnTable.NOT_ROUTED, step.journal());
      }
    }
    step.journal().setMember(parent.children, table, change.inherits());
    step.journal().setMember(table.parents, parent, change.inherits());
    for (Column column : change.inherits() ? parent.shape().columns : List.<Column>of()) {
      if (before.columns.isEmpty()) {
        add(column, change.parent().origin());
      } else {
        position(new ObjectName(change.parent().origin(), List.of(column.name())));
      }
    }
    for (Constraint constraint :
        before.columns.isEmpty() ? parent.shape().constraints : List.<Constraint>of()) {
      if (parent.isPartitioned || constraint.demand() == Demand.CHECK) {
        constraints.add(constraint);
      }
    }
  }

  /** Refuses a formula that names no column. Its functions are looked up only when it is run. */
  private void checkNames(@Nullable Expression formula) {
    if (formula == null || formula.contains(NodeKind.LAMBDA)) {
      return;
    }
    for (UnresolvedAttribute name : formula.collect(UnresolvedAttribute.class)) {
      if (name.isSimple() && indexOf(name.name()) < 0) {
        // It may be a function without parentheses.
        LogicalPlan row = new LocalRelation(shape().rowType(), List.of(), step.types());
        step.analyze(new Project(name.origin(), List.of(Alias.of(name, "$name")), row));
      }
    }
  }

  private TableShape shape() {
    return new TableShape(
        table, columns, constraints, step.resolver(), step.reader().getTypeFactory());
  }

  private void constrain(TableChange.AddConstraint change) {
    List<Expression> values =
        change.formulas().stream().map(at -> requireNonNull(formula(at))).toList();
    Expression condition = formula(change.condition());
    values.forEach(this::checkNames);
    checkNames(condition);
    if (change.demand() == Demand.NONE) {
      table.namespace().indexes.put(requireNonNullElse(change.name(), ""), table, step.journal());
      return;
    } else if (change.demand() == Demand.PRIMARY_KEY) {
      if (constraints.stream().anyMatch(key -> key.demand() == Demand.PRIMARY_KEY)
          && table.parents.isEmpty()) {
        throw Step.invalid(
            values.get(0).origin(), "Table '" + table.name() + "' already has a primary key");
      }
      values.forEach(this::require);
    }
    OwnTable parent = null;
    List<Column> referenced = List.of();
    if (change.parent() != null) {
      if (!(step.existing(change.parent()).own() instanceof OwnTable own)) {
        return;
      }
      parent = own;
      referenced = referenced(own == table ? shape() : own.shape(), change);
      step.journal().setMember(own.referrers, table, true);
    }
    String name =
        change.name() != null ? change.name() : defaultName(change.demand(), values, condition);
    constraints.add(
        new Constraint(
            name,
            change.demand(),
            values,
            condition,
            parent,
            referenced,
            parent != null
                ? Set.of()
                : Set.copyOf(Lists.transform(change.words(), ObjectName::last))));
    table.namespace().indexes.put(name, table, step.journal());
  }

  private List<Column> referenced(TableShape parent, TableChange.AddConstraint change) {
    List<String> names = Lists.transform(parent.columns, Column::name);
    List<Integer> positions =
        change.words().isEmpty()
            ? parent.primaryKey()
            : change.words().stream().map(name -> position(names, name, step)).toList();
    if (positions != null && positions.size() != change.formulas().size()) {
      throw Step.invalid(
          requireNonNull(change.parent()).origin(),
          "A foreign key must have as many columns as it refers to");
    }
    return positions == null ? List.of() : positions.stream().map(parent.columns::get).toList();
  }

  /** The name that PostgreSQL gives, by which a later statement may drop the constraint. */
  private String defaultName(
      Demand demand, List<Expression> values, @Nullable Expression condition) {
    String names =
        (values.isEmpty() && condition != null ? List.of(condition) : values)
            .stream()
                .flatMap(value -> value.collect(UnresolvedAttribute.class).stream())
                .map(column -> "_" + column.name())
                .distinct()
                .collect(Collectors.joining());
    return table.name()
        + switch (demand) {
          case PRIMARY_KEY -> "_pkey";
          case UNIQUE -> names + "_key";
          case CHECK -> names + "_check";
          default -> names + "_fkey";
        };
  }

  void finish() {
    added.stream()
        .sorted(Comparator.comparing(change -> change.parent() != null))
        .forEach(this::constrain);
    columns.stream().filter(Column::generated).forEach(column -> checkNames(column.formula()));
    TableShape shape = shape();
    Rows rows = table.rows();
    if (rows.list().isEmpty() || (step.pretence() != null && columns.equals(before.columns))) {
      table.set(shape, rows, step.journal());
    } else if (step.pretence() != null) {
      table.set(shape, Rows.unknown(step.pretence()), step.journal());
    } else {
      List<Constraint> fresh =
          constraints.stream()
              .filter(constraint -> !before.constraints.contains(constraint))
              .toList();
      new RowWriter(step)
          .reshape(table, shape, this::convert, conversions.isEmpty() ? fresh : constraints);
    }
  }

  /** A new or retyped column's values, in terms of the rows as they were. */
  private Expression convert(Column column) {
    Expression value = conversions.getOrDefault(column.identity(), column.formula());
    return value != null ? value : Literal.nullOf(column.type(), step.types());
  }
}
