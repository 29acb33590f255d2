package dev.aragonite.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.graph.Traverser;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** CREATE. */
record Creation(Step step, Command command) {
  AnalyzedQuery relation(Action.CreateRelation create, AnalyzedQuery statement) {
    Action.Head head = create.head();
    Namespace home = step.home(head.name(), head.lifetime());
    SessionReader.Found old = step.reader().findIn(home, head.name().last());
    if (old != null
        && old.own() != null
        && head.ifExists() == Action.IfExists.FAIL
        && step.session().mayBeGone.contains(old.own())) {
      new Removal(step, true).remove(old.own(), head.name());
      old = null;
    }
    Relation replaced = old == null ? null : old.own();
    if (!Step.mayCreate(head, old != null && !(replaced instanceof UnknownRelation))) {
      return statement.part(command.with(new Action.Nothing(), List.of()));
    }
    checkColumns(create);
    String name = old == null ? head.name().last() : old.name();
    boolean isView = head.kind() == ObjectKind.VIEW && !command.children().isEmpty();
    if (old != null && !(isView && replaced instanceof OwnView)) {
      new Removal(step, false).remove(head.kind(), head.name(), old);
    }
    if (isView) {
      OwnView.Source source = source(head, statement, home);
      OwnView view = replaced instanceof OwnView same ? same : new OwnView(home, name, source);
      checkReplacement(view, source, head.name());
      view.define(source, command.children().get(0), step.journal());
      home.put(name, view, step.journal());
      if (create.changes().stream().anyMatch(TableChange.AddConstraint.class::isInstance)) {
        if (!step.reader().hostTablesRead().isEmpty()) {
          step.refuse(
              head.name().origin(),
              "CHECK OPTION on a table that is not this connection's own",
              "It can only be checked");
        }
        step.journal().setMember(step.session().guardedViews, view, true);
      }
    } else {
      table(create, statement, new OwnTable(head.kind(), home, name, step.reader()));
    }
    ObjectName path = new ObjectName(head.name().origin(), Nodes.concat(home.path, List.of(name)));
    return statement.part(
        command.with(
            new Action.CreateRelation(
                new Action.Head(head.kind(), path, head.ifExists(), head.lifetime()),
                create.names(),
                create.changes(),
                create.withRows()),
            command.children()));
  }

  private void checkColumns(Action.CreateRelation create) {
    ObjectName name = create.head().name();
    List<Attribute> columns = command.createdColumns();
    int given = create.names().size();
    if (given > columns.size() || (given > 0 && given < columns.size() && !step.bindsEarly())) {
      throw ErrorClass.COLUMN_ALIAS_COUNT
          .at(name.origin(), name, columns.size(), given)
          .toException();
    } else if (command.contains(NodeKind.PARAMETER) && create.head().kind() != ObjectKind.TABLE) {
      throw Step.invalid(name.origin(), "A view cannot have a parameter");
    }
    Set<String> seen = new HashSet<>();
    for (Attribute column : columns) {
      if (!seen.add(step.resolver().key(column.name()))) {
        throw ErrorClass.DUPLICATE_COLUMN_NAME
            .at(name.origin(), column.name(), "the columns of '" + name + "'")
            .toException();
      }
    }
  }

  private OwnView.Source source(Action.Head head, AnalyzedQuery statement, Namespace home) {
    for (Relation read : step.reader().relationsRead()) {
      if (read.namespace().isTemporary() && !home.isTemporary() && !step.bindsEarly()) {
        throw Step.invalid(
            head.name().origin(),
            "View '"
                + head.name()
                + "' is not temporary, so it cannot read '"
                + read.name()
                + "', which is");
      }
    }
    if (step.bindsEarly()) {
      step.reader().keepShapes();
    }
    return new OwnView.Source(
        statement.unresolvedPlan().children().get(0),
        step.reader(),
        step.host().converters(),
        step.bindsEarly(),
        command.children().get(0).output().stream().map(Attribute::name).toList(),
        command.createdColumns().stream().map(Attribute::name).toList());
  }

  private void checkReplacement(OwnView view, OwnView.Source source, ObjectName name) {
    List<String> old = view.source().names();
    if (step.bindsEarly() && Collections.indexOfSubList(source.names(), old) != 0) {
      throw Step.invalid(
          name.origin(),
          "View '" + name + "' must keep its first columns: " + String.join(", ", old));
    }
    Set<Relation> read = Set.copyOf(step.reader().relationsRead());
    for (Relation above :
        Traverser.<Relation>forGraph(relation -> relation.readers).breadthFirst(view)) {
      if (read.contains(above)) {
        throw ErrorClass.RECURSIVE_VIEW
            .at(name.origin(), name, view.name() + " -> " + above.name())
            .toException();
      }
    }
  }

  private void table(Action.CreateRelation create, AnalyzedQuery statement, OwnTable table) {
    step.session().hasTables |= step.bindsEarly();
    ObjectName name = create.head().name();
    TableEditor editor = new TableEditor(table, step, command);
    command
        .createdColumns()
        .forEach(column -> editor.add(column.name(), stored(column.dataType()), name.origin()));
    List<TableShape.Column> selected = editor.columns();
    table.isDerived = !selected.isEmpty();
    // A table may refer to itself.
    table.namespace().put(table.name(), table, step.journal());
    editor.apply(create.changes());
    if (table.shape().columns.isEmpty() && !step.bindsEarly()) {
      Effects.markUnknown(
          table.namespace(), table.kind, table.name(), "only its files have them", step);
    } else if (table.kind == ObjectKind.MATERIALIZED_VIEW && !selected.isEmpty()) {
      OwnView.Source source = source(create.head(), statement, table.namespace());
      OwnView query = new OwnView(table.namespace(), table.name(), source);
      query.define(source, command.children().get(0), step.journal());
      query.store = table;
      table.query = query;
      if (!create.withRows()) {
        table.forgetRows("it has not been refreshed", step.journal());
      }
    }
    if (!command.children().isEmpty() && create.withRows()) {
      new RowWriter(step).fill(table, selected, statement.part(command.children().get(0)));
    }
  }

  /** A query's column is not declared NOT NULL. A bare NULL, or any of Spark's strings, is text. */
  private RelDataType stored(RelDataType type) {
    return step.nullable(
        (step.bindsEarly() ? SqlTypeUtil.isNull(type) : SqlTypeUtil.isCharacter(type))
            ? step.reader().getTypeFactory().createSqlType(SqlTypeName.VARCHAR)
            : type,
        true);
  }

  void other(Action action) {
    if (action instanceof Action.CreateSchema create) {
      schema(create.head());
    } else if (action instanceof Action.CreateType create) {
      type(create);
    } else if (action instanceof Action.SetSequence sequence) {
      sequence(sequence);
    } else if (action instanceof Action.CreateFunction create) {
      function(create);
    } else if (action instanceof Action.CreateExtension extension) {
      step.journal().setMember(step.session().extensions, extension.name(), true);
    }
  }

  private void schema(Action.Head head) {
    List<String> path = step.reader().withoutCatalog(head.name().parts());
    boolean isDefault = path.equals(List.of(step.session().conventions().defaultSchema()));
    if (!(isDefault && step.schema(path) != null)
        && Step.mayCreate(head, step.schema(path) != null)) {
      CalciteSchema parent = step.session().root;
      for (String name : path) {
        CalciteSchema above = parent;
        if (step.schema(above.path(name)) == null) {
          step.journal()
              .change(
                  () -> above.add(name, new AbstractSchema()),
                  () -> Removal.unmount(above, name, step.session()));
        }
        parent = requireNonNull(step.schema(above.path(name)));
      }
    }
  }

  private void type(Action.CreateType create) {
    ObjectName name = create.head().name();
    Namespace home = step.home(name, create.head().lifetime());
    Namespace.OwnType old = home.types.get(name.last(), step.resolver());
    // A base type is first declared by its name alone.
    if (old != null && !old.equals(new Namespace.OwnType(OpaqueType.of(name.last()), null, null))) {
      throw Step.taken(name);
    }
    OwnTable fields = new OwnTable(ObjectKind.TYPE, home, name.last(), step.reader());
    new TableEditor(fields, step, command).apply(create.changes());
    TableShape shape = fields.shape();
    Namespace.OwnType type;
    if (create.labels() != null) {
      Set<String> labels = new CopyOnWriteArraySet<>(create.labels());
      type = new Namespace.OwnType(OpaqueType.enumeration(name.last(), labels), labels, null);
    } else if (create.isDomain()) {
      TableShape.Column value = shape.columns.get(0);
      type = new Namespace.OwnType(step.nullable(value.type(), false), value.labels(), shape);
    } else {
      type =
          new Namespace.OwnType(
              shape.columns.isEmpty() ? OpaqueType.of(name.last()) : shape.rowType(), null, null);
    }
    home.types.put(name.last(), type, step.journal());
  }

  private void sequence(Action.SetSequence sequence) {
    ObjectName name = sequence.name();
    Action.Head head = sequence.head();
    if (head != null) {
      Namespace home = step.home(name, head.lifetime());
      Counter old = home.sequences.get(name.last(), step.resolver());
      if (Step.mayCreate(
          head,
          old != null
              && !(head.ifExists() == Action.IfExists.FAIL
                  && step.session().mayBeGone.contains(old)))) {
        home.sequences.put(name.last(), new Counter(sequence.counting()), step.journal());
      }
      return;
    }
    Counter counter = step.reader().object(name.parts(), namespace -> namespace.sequences);
    if (counter != null) {
      counter.set(sequence.counting());
    } else {
      // It may be a database's, or an identity column's under a name of its own.
      step.refuseForHost(name);
    }
  }

  private void function(Action.CreateFunction create) {
    ObjectName name = create.head().name();
    Namespace home = step.home(name, create.head().lifetime());
    List<OwnFunction> overloads =
        new ArrayList<>(
            requireNonNullElse(home.functions.get(name.last(), step.resolver()), List.of()));
    overloads.removeIf(old -> old.signature().equals(signature(create, command)));
    Map<Action.Slot, RelDataType> types = new ConcurrentHashMap<>();
    overloads.add(
        new OwnFunction(
            create, signature(create, command), slot -> types.computeIfAbsent(slot, this::typeOf)));
    home.functions.put(
        home.functions.spelling(name.last(), step.resolver()), overloads, step.journal());
  }

  static List<String> signature(Action.CreateFunction create, Command command) {
    return create.parameters().stream()
        .map(slot -> command.formula(slot.type()))
        .map(type -> type == null ? "" : type.prettyString())
        .toList();
  }

  /** A type that only a signature can have, such as {@code anyelement}, is taken to be any. */
  private RelDataType typeOf(Action.Slot slot) {
    RelDataType any =
        step.nullable(step.reader().getTypeFactory().createSqlType(SqlTypeName.ANY), true);
    Expression type = command.formula(slot.type());
    if (type == null) {
      return any;
    }
    try {
      LogicalPlan row =
          new Project(
              Origin.NONE, List.of(Alias.of(type, "$type")), new OneRowRelation(Origin.NONE));
      RelDataType found = step.analyze(row).plan().output().get(0).dataType();
      return SqlTypeUtil.isNull(found) ? any : found;
    } catch (AnalysisException e) {
      return any;
    }
  }
}
