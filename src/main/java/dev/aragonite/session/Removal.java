package dev.aragonite.session;

import static java.util.Objects.requireNonNull;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Resolver;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.util.Util;

/** DROP. */
record Removal(Step step, boolean cascade) {
  /** Whether a statement only clears away what is not there, as those at the top of a dump do. */
  static boolean removesFromAbsent(Action action, Step step) {
    if (action instanceof Action.Drop drop) {
      return drop.names().stream()
          .allMatch(
              name ->
                  drop.kind() == ObjectKind.SCHEMA
                      ? step.schema(name.parts()) == null
                      : drop.kind().compareTo(ObjectKind.MATERIALIZED_VIEW) <= 0
                          && step.reader().find(name.parts(), true) == null);
    }
    return action instanceof Action.Alter alter
        && alter.changes().stream()
            .allMatch(
                change ->
                    change instanceof TableChange.DropConstraint
                        || (change instanceof TableChange.SetDefault set
                            && set.formula() == Command.ABSENT))
        && step.reader().find(alter.name().parts(), true) == null;
  }

  void drop(Action.Drop drop) {
    Map<ObjectName, SessionReader.Found> relations = new LinkedHashMap<>();
    for (ObjectName name : drop.names()) {
      switch (drop.kind()) {
        case SCHEMA -> schema(name, drop.ifExists());
        case TYPE -> object(name, namespace -> namespace.types, drop);
        case SEQUENCE -> object(name, namespace -> namespace.sequences, drop);
        case FUNCTION -> object(name, namespace -> namespace.functions, drop);
        case INDEX -> index(name);
        default -> {
          boolean mayBeAbsent = drop.ifExists() || step.session().mayHaveBeenCreated(name.last());
          if (!mayBeAbsent || step.reader().find(name.parts(), true) != null) {
            relations.put(name, step.existing(name));
          }
        }
      }
    }
    // What is dropped together does not stand in its own way.
    for (SessionReader.Found found : relations.values()) {
      if (found.own() != null) {
        detach(found.own());
      }
    }
    relations.forEach((name, found) -> remove(drop.kind(), name, found));
  }

  void remove(ObjectKind kind, ObjectName name, SessionReader.Found found) {
    Relation relation = found.own();
    if (relation == null) {
      step.refuseForHost(name);
      step.hide(found);
      return;
    }
    boolean isLoose =
        relation instanceof UnknownRelation
            || (relation.namespace().isTemporary() && !step.bindsEarly());
    if (relation.kind != kind && !isLoose) {
      throw ErrorClass.WRONG_KIND_OF_TABLE
          .at(name.origin(), name, "is a " + relation.kind + ", not a " + kind)
          .toException();
    }
    remove(relation, name);
  }

  /** Drops a relation, and with CASCADE all that depends on it. */
  void remove(Relation first, ObjectName name) {
    Deque<Relation> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Relation relation = pending.pop();
      List<Relation> dependents = new ArrayList<>();
      if (step.bindsEarly()) {
        relation.readers.forEach(view -> dependents.add(view.store != null ? view.store : view));
      }
      if (relation instanceof OwnTable table) {
        (table.isPartitioned ? pending : dependents).addAll(table.children);
        table.parents.stream()
            .filter(parent -> parent.isPartitioned && !parent.rows().list().isEmpty())
            .forEach(parent -> parent.forgetRows(OwnTable.NOT_ROUTED, step.journal()));
        table.set(table.shape(), Rows.unknown("it has been dropped"), step.journal());
        for (TableShape.Column column : table.shape().columns) {
          if (column.counter() != null) {
            step.journal().setMember(step.session().mayBeGone, column.counter(), true);
          }
        }
      }
      if (!dependents.isEmpty() && !cascade) {
        throw inUse(name, dependents.get(0).name());
      }
      pending.addAll(dependents);
      relation.outdateReaders(step.journal());
      detach(relation);
      if (relation.namespace().relations.get(relation.name(), Resolver.CASE_SENSITIVE)
          == relation) {
        relation.namespace().put(relation.name(), null, step.journal());
      }
    }
  }

  static AnalysisException inUse(ObjectName name, String dependent) {
    return ErrorClass.DEPENDENT_OBJECT
        .at(name.origin(), name, dependent)
        .withHelp("Drop that first, or write CASCADE")
        .toException();
  }

  private void detach(Relation relation) {
    OwnView query = relation instanceof OwnTable table ? table.query : null;
    query = relation instanceof OwnView view ? view : query;
    if (query != null) {
      query.detach(step.journal());
    }
    if (relation instanceof OwnTable table) {
      table.parents.forEach(parent -> step.journal().setMember(parent.children, table, false));
    }
  }

  private <V> void object(ObjectName name, Function<Namespace, Names<V>> kind, Action.Drop drop) {
    Namespace home = step.reader().home(name.parts(), kind);
    if (home != null) {
      Names<V> objects = kind.apply(home);
      objects.put(objects.spelling(name.last(), step.resolver()), null, step.journal());
      doubtViews();
    } else if (!drop.ifExists()) {
      // A database's types, sequences and functions are not listed.
      step.refuseForHost(name);
    }
  }

  /** One that is not found may have been declared with other words for its types. */
  void overload(Action.CreateFunction dropped, Command command) {
    ObjectName name = dropped.head().name();
    Namespace home = step.reader().home(name.parts(), namespace -> namespace.functions);
    if (home != null) {
      List<OwnFunction> left =
          new ArrayList<>(requireNonNull(home.functions.get(name.last(), step.resolver())));
      left.removeIf(function -> function.signature().equals(Creation.signature(dropped, command)));
      home.functions.put(
          home.functions.spelling(name.last(), step.resolver()),
          left.isEmpty() ? null : left,
          step.journal());
      doubtViews();
    }
  }

  /** Which views use a function or a type is not noted. */
  private void doubtViews() {
    for (Namespace namespace :
        cascade ? step.session().namespaces.values() : List.<Namespace>of()) {
      namespace.relations.values().stream()
          .filter(relation -> relation.kind != ObjectKind.TABLE)
          .forEach(view -> step.journal().setMember(step.session().mayBeGone, view, true));
    }
  }

  private void index(ObjectName name) {
    OwnTable table = step.reader().object(name.parts(), namespace -> namespace.indexes);
    if (table != null) {
      new TableEditor(table, step, null)
          .apply(List.of(new TableChange.DropConstraint(name.last())));
    } else if (step.reader().namespaces(name.qualifiers()).stream()
        .anyMatch(Namespace::isDatabase)) {
      step.refuseForHost(name);
    }
  }

  private void schema(ObjectName name, boolean ifExists) {
    CalciteSchema schema = step.schema(step.reader().withoutCatalog(name.parts()));
    if (schema == null) {
      if (!ifExists) {
        throw step.noSchema(name);
      }
      return;
    }
    List<String> path = schema.path(null);
    Namespace namespace = step.session().namespace(path);
    List<Relation> relations = namespace.relations.values();
    if (!relations.isEmpty() && !cascade) {
      throw inUse(name, relations.get(0).name());
    }
    relations.forEach(relation -> remove(relation, name));
    if (schema.schema.getClass() != AbstractSchema.class || !schema.getTableNames().isEmpty()) {
      step.refuseForHost(name);
    }
    CalciteSchema parent = requireNonNull(step.schema(Util.skipLast(path)));
    step.journal()
        .change(
            () -> unmount(parent, schema.name, step.session()),
            () ->
                step.session()
                    .namespaces
                    .put(path, namespace.mountedOn(parent.add(schema.name, schema.schema))));
  }

  static void unmount(CalciteSchema parent, String name, Definitions session) {
    parent.removeSubSchema(name);
    session.namespaces.remove(parent.path(name));
  }
}
