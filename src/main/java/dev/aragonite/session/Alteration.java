package dev.aragonite.session;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.jdbc.CalciteSchema;

/** ALTER, and the statements that add an index or a trigger to a table. */
record Alteration(Step step, Command command) {
  /** Whether later statements may count on columns or a name that this one was to give. */
  static boolean changesColumns(Action.Alter alter) {
    return alter.kind().compareTo(ObjectKind.MATERIALIZED_VIEW) <= 0
        && (alter.changes().isEmpty()
            || alter.changes().stream()
                .anyMatch(
                    change ->
                        change instanceof TableChange.AddColumn
                            || change instanceof TableChange.RenameColumn
                            || change instanceof TableChange.SetType));
  }

  /**
   * Pipelines build a table and then rename it, so in lineage that makes the new name's columns.
   */
  AnalyzedQuery apply(Action.Alter alter, AnalyzedQuery statement) {
    SessionReader.Found found =
        moves(alter) && alter.kind().compareTo(ObjectKind.MATERIALIZED_VIEW) <= 0
            ? step.reader().find(alter.name().parts(), true)
            : null;
    if (found == null || !(found.own() instanceof OwnTable table && table.isDerived)) {
      SessionReader.Found altered =
          alter.changes().stream().anyMatch(TableChange.RenameColumn.class::isInstance)
              ? step.reader().find(alter.name().parts(), true)
              : null;
      alter(alter);
      // Lineage follows a renamed column by its table's full name.
      return altered == null
          ? statement
          : statement.part(
              command.with(
                  new Action.Alter(
                      alter.kind(),
                      new ObjectName(
                          alter.name().origin(),
                          Nodes.concat(altered.namespace().path, List.of(altered.name()))),
                      alter.ifExists(),
                      alter.changes()),
                  List.of()));
    }
    LogicalPlan before = step.read(alter.name());
    alter(alter);
    Action.Head head =
        new Action.Head(
            table.kind,
            new ObjectName(alter.name().origin(), table.path()),
            Action.IfExists.FAIL,
            Action.Lifetime.LASTING);
    return statement.part(
        command.with(new Action.CreateRelation(head, List.of(), List.of(), true), List.of(before)));
  }

  private static boolean moves(Action.Alter alter) {
    TableChange first = alter.changes().get(0);
    return first instanceof TableChange.Rename || first instanceof TableChange.SetSchema;
  }

  private void alter(Action.Alter alter) {
    ObjectName name = alter.name();
    TableChange first = alter.changes().get(0);
    boolean moves = moves(alter);
    if (alter.kind() == ObjectKind.INDEX && first instanceof TableChange.RenameConstraint) {
      OwnTable table = step.reader().object(name.parts(), namespace -> namespace.indexes);
      if (table != null) {
        new TableEditor(table, step, command).apply(alter.changes());
      }
      return;
    }
    switch (alter.kind()) {
      case SCHEMA -> schema(name, first);
      case SEQUENCE -> move(name, namespace -> namespace.sequences, first);
      case FUNCTION -> move(name, namespace -> namespace.functions, first);
      case TYPE -> {
        if (moves) {
          move(name, namespace -> namespace.types, first);
        } else {
          type(name, alter.changes());
        }
      }
      default -> {
        boolean isAbsent = step.reader().find(name.parts(), true) == null;
        if (isAbsent
            && moves
            && step.reader().home(name.parts(), namespace -> namespace.sequences) != null) {
          move(name, namespace -> namespace.sequences, first);
        } else if (!isAbsent
            || !(alter.ifExists()
                || step.reader().home(name.parts(), namespace -> namespace.indexes) != null)) {
          relation(alter, moves);
        }
      }
    }
  }

  private void relation(Action.Alter alter, boolean moves) {
    ObjectName name = alter.name();
    Relation own = step.existing(name).own();
    if (moves) {
      move(own != null ? own : step.table(name), alter.changes().get(0));
    } else if (own instanceof OwnView view) {
      alter.changes().forEach(change -> view(view, name, change));
    } else if (own == null && alter.kind() == ObjectKind.INDEX) {
      step.refuseForHost(name);
    } else {
      OwnTable table = step.table(name);
      List<TableChange> inherited =
          alter.changes().stream().filter(TableEditor::isInherited).toList();
      for (OwnTable member : table.family()) {
        new TableEditor(member, step, command).apply(member == table ? alter.changes() : inherited);
        if (!step.bindsEarly()) {
          member.outdateReaders(step.journal());
        }
      }
    }
  }

  private void view(OwnView view, ObjectName name, TableChange change) {
    if (change instanceof TableChange.RenameColumn rename) {
      OwnView.Source old = view.source();
      List<String> names = new ArrayList<>(old.names());
      names.set(TableEditor.position(names, rename.name(), step), rename.newName().last());
      view.rename(names, step.journal());
    } else if (change instanceof TableChange.AddConstraint trigger
        && trigger.formulas().isEmpty()) {
      step.refuse(name.origin(), "A trigger or a rule on a view", "It can only be checked");
      step.journal().setMember(step.session().guardedViews, view, true);
    } else if (!(change instanceof TableChange.SetDefault
        || change instanceof TableChange.DropConstraint)) {
      throw ErrorClass.WRONG_KIND_OF_TABLE.at(name.origin(), name, "is not a table").toException();
    }
  }

  private ObjectName destination(Namespace home, String name, TableChange change) {
    if (change instanceof TableChange.SetSchema move) {
      return new ObjectName(
          move.schema().origin(), Nodes.concat(move.schema().parts(), List.of(name)));
    }
    ObjectName renamed = ((TableChange.Rename) change).newName();
    return renamed.qualifiers().isEmpty()
        ? new ObjectName(renamed.origin(), Nodes.concat(home.path, renamed.parts()))
        : renamed;
  }

  private void move(Relation relation, TableChange change) {
    Namespace from = relation.namespace();
    ObjectName name = destination(from, relation.name(), change);
    Namespace home = from.isTemporary() ? from : step.home(name, Action.Lifetime.LASTING);
    SessionReader.Found taken = step.reader().findIn(home, name.last());
    if (taken != null && taken.own() != relation) {
      throw Step.taken(name);
    }
    relation.move(home, name.last(), step.journal());
    if (!step.bindsEarly()) {
      relation.outdateReaders(step.journal());
    }
  }

  private <V> void move(ObjectName name, Function<Namespace, Names<V>> kind, TableChange change) {
    Namespace from = step.reader().home(name.parts(), kind);
    if (from == null) {
      step.refuseForHost(name);
      return;
    }
    Names<V> objects = kind.apply(from);
    V object = objects.get(name.last(), step.resolver());
    ObjectName moved = destination(from, name.last(), change);
    objects.put(objects.spelling(name.last(), step.resolver()), null, step.journal());
    kind.apply(step.home(moved, Action.Lifetime.LASTING)).put(moved.last(), object, step.journal());
  }

  private void schema(ObjectName name, TableChange change) {
    CalciteSchema old = step.schema(name.parts());
    if (old == null || !(change instanceof TableChange.Rename rename)) {
      throw step.noSchema(name);
    }
    new Creation(step, command)
        .other(
            new Action.CreateSchema(
                new Action.Head(
                    ObjectKind.SCHEMA,
                    rename.newName(),
                    Action.IfExists.FAIL,
                    Action.Lifetime.LASTING)));
    Namespace from = step.session().namespace(old.path(null));
    Namespace to = step.session().namespace(rename.newName().parts());
    from.relations.values().forEach(relation -> relation.move(to, relation.name(), step.journal()));
    to.types.putAll(from.types, step.journal());
    to.sequences.putAll(from.sequences, step.journal());
    to.functions.putAll(from.functions, step.journal());
    new Removal(step, false).drop(new Action.Drop(ObjectKind.SCHEMA, List.of(name), false, false));
  }

  private void type(ObjectName name, List<TableChange> changes) {
    Namespace home = step.reader().home(name.parts(), namespace -> namespace.types);
    Namespace.OwnType type = home == null ? null : home.types.get(name.last(), step.resolver());
    if (home == null || type == null) {
      step.refuseForHost(name);
    } else if (type.labels() != null && changes.get(0) instanceof TableChange.Label label) {
      step.journal().setMember(type.labels(), label.label(), true);
      if (label.replaced() != null) {
        step.journal().setMember(type.labels(), label.replaced(), false);
        relabel(type.labels());
      }
    } else {
      OwnTable fields = new OwnTable(ObjectKind.TYPE, home, name.last(), step.reader());
      new TableEditor(fields, step, command)
          .apply(Nodes.concat(List.of(new TableChange.Like(name, false, false)), changes));
      home.types.put(
          home.types.spelling(name.last(), step.resolver()),
          new Namespace.OwnType(fields.shape().rowType(), null, null),
          step.journal());
    }
  }

  @SuppressWarnings("ReferenceEquality") // A type's columns share its set.
  private void relabel(Set<String> labels) {
    for (Namespace namespace : step.session().namespaces.values()) {
      for (Relation relation : namespace.relations.values()) {
        if (relation instanceof OwnTable table
            && !table.rows().list().isEmpty()
            && table.shape().columns.stream().anyMatch(column -> column.labels() == labels)) {
          table.forgetRows("a label of an enum in it was renamed", step.journal());
        }
      }
    }
  }
}
