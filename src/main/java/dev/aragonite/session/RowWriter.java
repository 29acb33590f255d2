package dev.aragonite.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import com.google.common.primitives.Ints;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.postgresql.StoredText;
import dev.aragonite.engine.write.StoredRows;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LocalRelation;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedInsert;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Changes the rows of the session's tables. Each statement reads all that it needs first. */
record RowWriter(Step step) {
  /**
   * Runs or pretends a statement of any kind; one that writes no table of the session's is let be.
   */
  long write(AnalyzedQuery statement) {
    LogicalPlan plan = statement.plan();
    List<TableWrite> writes = plan.collect(TableWrite.class);
    if (step.pretence() != null) {
      new ConstraintCheck(step).conflictKeys(plan);
      for (TableWrite write : writes) {
        TableShape shape = write.table().unwrap(TableShape.class);
        if (shape != null) {
          requireTable(shape.table);
          Effects.forgetRows(shape.table, step);
        }
      }
      return 0;
    }
    TableShape shape = writes.isEmpty() ? null : writes.get(0).table().unwrap(TableShape.class);
    String name =
        plan instanceof Command command && command.action() instanceof Action.Writes all
            ? all.statement()
            : "This write";
    if (shape == null || !Definitions.writesOwnTable(plan)) {
      step.refuse(
          plan.origin(),
          name + " of a table that is not this connection's own",
          "It can only be checked");
    } else if (writes.stream().anyMatch(write -> write.table().unwrap(TableShape.class) != shape)) {
      step.refuse(plan.origin(), "Writing several tables in one statement", "Write each by itself");
    } else if (isGuarded(statement)) {
      step.refuse(
          plan.origin(),
          "Writing a view that has CHECK OPTION, a trigger or a rule",
          "Write its table");
    } else if (!shape.columns.equals(shape.table.shape().columns)) {
      throw ErrorClass.NOT_WRITABLE
          .at(Origin.NONE, shape.table.name(), OwnTable.ALTERED)
          .toException();
    } else if (name.equals("MERGE")
        && writes.size() > 1
        && plan.contains(NodeKind.NONDETERMINISTIC)) {
      step.refuse(
          plan.origin(),
          "A MERGE of several clauses with a random value",
          "Put its source in a table first");
    }
    return write(requireNonNull(shape), writes, statement, name);
  }

  private boolean isGuarded(AnalyzedQuery statement) {
    Set<Relation> guarded = step.session().guardedViews;
    return !guarded.isEmpty()
        && statement.unresolvedPlan().collect(UnresolvedRelation.class).stream()
            .filter(UnresolvedRelation::isStored)
            .map(target -> step.reader().find(target.name(), true))
            .anyMatch(
                found ->
                    found != null
                        && Iterables.contains(
                            Traverser.<Relation>forGraph(view -> view.readers)
                                .breadthFirst(guarded),
                            found.own()));
  }

  private long write(
      TableShape shape, List<TableWrite> writes, AnalyzedQuery statement, String name) {
    List<@Nullable Object[]> added = new ArrayList<>();
    ListMultimap<List<?>, Optional<@Nullable Object[]>> changed = ArrayListMultimap.create();
    int width = shape.columns.size();
    for (TableWrite write : writes) {
      List<@Nullable Object[]> rows =
          new ConstantRows(step, System.currentTimeMillis()).of(write.child(), statement);
      if (write.operation() == TableWrite.Operation.INSERT) {
        added.addAll(rows);
        continue;
      }
      List<Integer> updated =
          Lists.transform(write.updatedColumns(), shape.rowType().getFieldNames()::indexOf);
      for (@Nullable Object[] row : rows) {
        @Nullable Object[] values = Arrays.copyOf(row, width);
        List<?> old = StoredRows.key(values);
        for (int i = 0; i < updated.size(); i++) {
          values[updated.get(i)] = row[width + i];
        }
        changed.put(old, updated.isEmpty() ? Optional.empty() : Optional.of(values));
      }
    }
    long count = (long) added.size() + (name.equals("INSERT OVERWRITE") ? 0 : changed.size());
    if (!changed.isEmpty()) {
      replace(shape.table, changed);
    }
    append(shape.table, added);
    return count;
  }

  /** Equal rows are changed alike, so it does not matter which of them takes which new value. */
  private void replace(
      OwnTable table, ListMultimap<List<?>, Optional<@Nullable Object[]>> changed) {
    checkFollowed(table);
    if (table.family().stream()
        .anyMatch(member -> member != table && !member.rows().list().isEmpty())) {
      step.refuse(
          Origin.NONE,
          "Changing the rows of tables that inherit from '" + table.name() + "'",
          "Name each of them");
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    List<@Nullable Object[]> updated = new ArrayList<>();
    for (@Nullable Object[] row : table.knownRows().list()) {
      List<Optional<@Nullable Object[]>> pending = changed.get(StoredRows.key(row));
      Optional<@Nullable Object[]> kept =
          pending.isEmpty() ? Optional.of(row) : pending.remove(pending.size() - 1);
      kept.ifPresent(rows::add);
      kept.filter(values -> values != row).ifPresent(updated::add);
    }
    if (!changed.isEmpty()) {
      throw ErrorClass.MERGE_MATCHES_TWICE.at(Origin.NONE, table.name()).toException();
    }
    store(table, updated, () -> Rows.of(rows));
    new ConstraintCheck(step).referrersOf(table);
  }

  private void append(OwnTable table, List<@Nullable Object[]> rows) {
    checkFollowed(table);
    if (!rows.isEmpty()) {
      Rows old = table.knownRows();
      store(table, rows, () -> old.plus(rows));
    }
  }

  private static void requireTable(OwnTable table) {
    if (table.kind == ObjectKind.MATERIALIZED_VIEW) {
      throw ErrorClass.NOT_WRITABLE
          .at(Origin.NONE, table.name(), "it is a materialized view")
          .toException();
    }
  }

  private void checkFollowed(OwnTable table) {
    requireTable(table);
    for (TableShape.Constraint constraint : table.shape().constraints) {
      if (constraint.demand() == TableChange.Demand.UNFOLLOWED) {
        step.refuse(
            Origin.NONE,
            "Writing '" + table.name() + "' under '" + constraint.name() + "'",
            "Triggers, rules and exclusion constraints are not run");
      }
    }
  }

  /** Fits the rows that are new, in place, and then gives the table all its rows. */
  private void store(OwnTable table, List<@Nullable Object[]> written, Supplier<Rows> all) {
    TableShape shape = table.shape();
    boolean isCounted = false;
    for (@Nullable Object[] row : written) {
      isCounted |= fit(row, shape);
    }
    if (isCounted && shape.columns.stream().anyMatch(TableShape.Column::generated)) {
      generateAgain(shape, written);
    }
    table.set(shape, all.get(), step.journal());
    new ConstraintCheck(step).check(table, shape.constraints, written);
  }

  /** A generated value may come from a counter's, which was not there when the row was computed. */
  private void generateAgain(TableShape shape, List<@Nullable Object[]> rows) {
    List<TableShape.Column> generated =
        shape.columns.stream().filter(TableShape.Column::generated).toList();
    Iterator<@Nullable Object[]> values =
        step.compute(
                shape,
                rows,
                null,
                Lists.transform(
                    generated,
                    column -> converted(requireNonNull(column.formula()), column.type())))
            .iterator();
    for (@Nullable Object[] row : rows) {
      @Nullable Object[] results = values.next();
      IntStream.range(0, results.length)
          .forEach(i -> row[shape.positionOf(generated.get(i))] = results[i]);
      fit(row, shape);
    }
  }

  /** Tells whether a counter has given the row a value. */
  private boolean fit(@Nullable Object[] row, TableShape shape) {
    boolean isCounted = false;
    for (int i = 0; i < row.length; i++) {
      TableShape.Column column = shape.columns.get(i);
      if (row[i] == StoredText.UNREAD
          || (row[i] == null && shape.table.unreadColumns.contains(column.identity()))) {
        if (!step.session().isLoading) {
          step.refuse(
              Origin.NONE,
              "A value of '" + column.name() + "' that is not read",
              "Times have milliseconds");
        }
        step.journal().setMember(shape.table.unreadColumns, column.identity(), true);
        row[i] = null;
        continue;
      } else if (row[i] == null && column.generated() && isCounted) {
        continue;
      } else if (row[i] == null && column.counter() != null) {
        isCounted = true;
        if (column.type().isNullable()) {
          step.refuse(
              Origin.NONE,
              "A sequence for '" + column.name() + "', which may be NULL,",
              "Declare it NOT NULL");
        }
        row[i] = column.counter().next(column.type());
      }
      if (row[i] == null && column.required()) {
        throw ErrorClass.NULL_NOT_ALLOWED.at(Origin.NONE, column.name()).toException();
      }
      row[i] = StoredRows.fit(row[i], shape.rowType().getFieldList().get(i));
      if (row[i] instanceof String label
          && column.labels() != null
          && !column.labels().contains(label)) {
        throw ErrorClass.CONSTRAINT_VIOLATED
            .at(Origin.NONE, shape.table.name(), "the enum of column " + column.name())
            .toException();
      }
    }
    return isCounted;
  }

  /** Gives a table its rows from a query that has the given columns. */
  void fill(OwnTable table, List<TableShape.Column> selected, AnalyzedQuery query) {
    if (step.pretence() != null) {
      table.forgetRows(step.pretence(), step.journal());
      return;
    }
    table.knownRows();
    List<Object> identities = Lists.transform(selected, TableShape.Column::identity);
    int[] positions =
        table.shape().columns.stream()
            .mapToInt(column -> identities.indexOf(column.identity()))
            .toArray();
    List<@Nullable Object[]> rows =
        step.rows(query).stream().map(row -> OwnTable.pick(row, positions)).toList();
    store(table, rows, () -> Rows.of(rows));
  }

  void refresh(Action.Refresh refresh) {
    ObjectName name = refresh.name();
    if (step.existing(name).own() == null) {
      step.refuseForHost(name);
      return;
    }
    OwnTable table = step.table(name);
    if (table.query == null) {
      throw ErrorClass.WRONG_KIND_OF_TABLE
          .at(name.origin(), name, "is not a materialized view")
          .toException();
    }
    table.set(
        table.shape(),
        refresh.withRows() ? Rows.of(List.of()) : Rows.unknown("it has not been refreshed"),
        step.journal());
    if (refresh.withRows()) {
      AnalyzedQuery query = step.analyze(new UnresolvedRelation(name.origin(), name.parts()));
      fill(table, table.shape().columns, query.part(table.query.definition(step.reader())));
    }
  }

  void truncate(Action.Truncate truncate) {
    Set<OwnTable> tables = new LinkedHashSet<>();
    for (ObjectName name : truncate.names()) {
      if (step.existing(name).own() == null) {
        step.refuseForHost(name);
      } else {
        tables.add(step.table(name));
      }
    }
    Iterable<OwnTable> emptied =
        Traverser.<OwnTable>forGraph(
                table ->
                    Iterables.concat(
                        table.children, truncate.cascade() ? table.referrers : List.of()))
            .breadthFirst(tables);
    for (OwnTable table : emptied) {
      if (step.pretence() != null) {
        table.forgetRows(step.pretence(), step.journal());
        continue;
      }
      table.checkRouted();
      table.knownRows();
      table.set(table.shape(), Rows.of(List.of()), step.journal());
      for (TableShape.Column column : table.shape().columns) {
        if (truncate.restart() && column.counter() != null) {
          column.counter().restart();
        }
      }
    }
    if (step.pretence() == null) {
      tables.forEach(new ConstraintCheck(step)::referrersOf);
    }
  }

  /** COPY reads each value as its column's type, and gives the other columns their defaults. */
  void copy(Action.Copy copy) {
    ObjectName name = copy.table();
    List<Attribute> all = step.read(name).output();
    List<String> names = Lists.transform(all, Attribute::name);
    List<Attribute> columns =
        copy.columns().isEmpty()
            ? all
            : copy.columns().stream()
                .map(column -> all.get(TableEditor.position(names, column, step)))
                .toList();
    if (copy.rows().stream().anyMatch(row -> row.length != columns.size()) && !columns.isEmpty()) {
      throw ErrorClass.PARSE_ERROR
          .at(name.origin(), "Each row of this COPY must have " + columns.size() + " values")
          .toException();
    } else if (copy.rows().isEmpty()) {
      return;
    } else if (step.pretence() != null) {
      if (step.existing(name).own() instanceof OwnTable table) {
        Effects.forgetRows(table, step);
      }
      return;
    }
    OwnTable table = step.table(name);
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (@Nullable Object[] texts : copy.rows()) {
      rows.add(
          IntStream.range(0, columns.size())
              .mapToObj(i -> StoredText.read((String) texts[i], columns.get(i).dataType()))
              .toArray());
    }
    if (columns.equals(all)) {
      append(table, rows);
      return;
    }
    for (@Nullable Object[] row : rows) {
      if (Arrays.asList(row).contains(StoredText.UNREAD)) {
        step.refuse(name.origin(), "A value of this COPY", "Times have milliseconds");
      }
    }
    RelDataTypeFactory.Builder given = step.reader().getTypeFactory().builder();
    columns.forEach(column -> given.add(column.name(), column.dataType()));
    write(
        step.analyze(
            UnresolvedInsert.of(
                name.origin(),
                new UnresolvedRelation(name.origin(), name.parts()),
                columns.stream()
                    .map(
                        column ->
                            new UnresolvedAttribute(name.origin(), List.of(column.name()), true))
                    .toList(),
                UnresolvedInsert.Matching.ASSIGNMENT,
                new LocalRelation(given.build(), rows, step.types()))));
  }

  /** Text is not cast to a length, which would cut it silently. */
  private Expression converted(Expression value, RelDataType type) {
    RelDataType wide =
        SqlTypeUtil.isCharacter(type)
            ? step.reader().getTypeFactory().createSqlType(SqlTypeName.VARCHAR)
            : type;
    return Cast.unresolved(value.origin(), value, step.nullable(wide, true));
  }

  /** Gives a table with rows another shape, in which a formula gives each column that is new. */
  void reshape(
      OwnTable table,
      TableShape shape,
      Function<TableShape.Column, Expression> formulas,
      List<TableShape.Constraint> unchecked) {
    TableShape old = table.shape();
    List<@Nullable Object[]> rows = table.rows().list();
    if (!shape.columns.equals(old.columns)) {
      int[] positions = shape.columns.stream().mapToInt(old::positionOf).toArray();
      List<Expression> values = new ArrayList<>();
      for (TableShape.Column column : shape.columns) {
        int position = old.positionOf(column);
        values.add(
            position >= 0
                ? old.columns.get(position).reference()
                : converted(formulas.apply(column), column.type()));
      }
      rows =
          Ints.contains(positions, -1)
              ? step.compute(old, rows, null, values)
              : rows.stream().map(row -> OwnTable.pick(row, positions)).toList();
      rows.forEach(row -> fit(row, shape));
    }
    table.set(
        shape, shape.columns.equals(old.columns) ? table.rows() : Rows.of(rows), step.journal());
    new ConstraintCheck(step).check(table, unchecked, rows);
  }
}
