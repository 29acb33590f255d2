package dev.aragonite.session;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.expression.Resolver;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.tree.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.SqlWith;

/** Hands a resolved statement to what applies it. */
final class Effects {
  private static final Set<String> WRITING_WORDS =
      Set.of(
          "insert",
          "update",
          "delete",
          "truncate",
          "merge",
          "copy",
          "alter",
          "drop",
          "load",
          "restore");

  private Effects() {}

  /** Gives back the statement, with the full name of any relation that it has made. */
  static AnalyzedQuery apply(AnalyzedQuery query, Step step) {
    if (!(query.plan() instanceof Command command) || command.action() instanceof Action.Writes) {
      new RowWriter(step).write(query);
      return query;
    }
    Action action = command.action();
    if (action instanceof Action.CreateRelation create) {
      return new Creation(step, command).relation(create, query);
    } else if (action instanceof Action.Alter alter) {
      return new Alteration(step, command).apply(alter, query);
    } else if (action instanceof Action.Drop drop) {
      new Removal(step, drop.cascade()).drop(drop);
    } else if (action instanceof Action.DropOverloads drop) {
      drop.functions()
          .forEach(function -> new Removal(step, drop.cascade()).overload(function, command));
    } else if (action instanceof Action.Truncate truncate) {
      new RowWriter(step).truncate(truncate);
    } else if (action instanceof Action.Refresh refresh) {
      new RowWriter(step).refresh(refresh);
    } else if (action instanceof Action.Copy copy) {
      new RowWriter(step).copy(copy);
    } else if (action instanceof Action.Setting setting) {
      step.session().settings.set(setting, step);
    } else if (action instanceof Action.Use use) {
      step.session().settings.use(use.schema(), step);
    } else if (action instanceof Action.Transaction transaction) {
      step.journal().follow(transaction);
    } else if (action instanceof Action.Opaque opaque) {
      step.refuse(command.origin(), "Running " + opaque.statement(), "It can only be checked");
      forgetRowsNamed(opaque.words(), step);
    } else {
      new Creation(step, command).other(action);
    }
    return query;
  }

  /** Keeps a statement that has failed from setting off errors, and from leaving wrong rows. */
  static void giveUp(SqlNode statement, Step step) {
    String reason = "a statement that defines it has an error";
    SqlNode write = statement instanceof SqlWith with ? with.body : statement;
    if (!(write instanceof SqlCommand command)) {
      SqlNode target =
          write instanceof SqlInsert insert
              ? insert.getTargetTable()
              : write instanceof SqlUpdate update
                  ? update.getTargetTable()
                  : write instanceof SqlDelete delete ? delete.getTargetTable() : null;
      if (target instanceof SqlIdentifier name) {
        forgetRows(name.names, step);
      } else if (write instanceof SqlCall call && Construct.of(call) != null) {
        // A write with RETURNING or another clause holds the plain one.
        call.getOperandList().stream()
            .filter(Objects::nonNull)
            .forEach(inner -> giveUp(inner, step));
      }
    } else if (command.action() instanceof Action.CreateRelation create) {
      markUnknown(create.head(), reason, step);
    } else if (command.action() instanceof Action.CreateType create) {
      markUnknown(create.head(), reason, step);
    } else if (command.action() instanceof Action.Alter alter && Alteration.changesColumns(alter)) {
      SessionReader.Found found = step.reader().find(alter.name().parts(), true);
      if (found != null) {
        markUnknown(found.namespace(), alter.kind(), found.name(), reason, step);
      }
    } else if (command.action() instanceof Action.Writes writes) {
      forgetRows(writes.table().parts(), step);
      for (SqlCommand.Part part : command.operands().parts()) {
        if (part instanceof SqlCommand.Plain inner) {
          giveUp(inner.statement(), step);
        }
      }
    } else if (command.action() instanceof Action.Copy copy) {
      forgetRows(copy.table().parts(), step);
    } else if (command.action() instanceof Action.Opaque opaque) {
      forgetRowsNamed(opaque.words(), step);
    }
  }

  private static void markUnknown(Action.Head head, String reason, Step step) {
    Namespace home;
    try {
      home = step.home(head.name(), head.lifetime());
    } catch (AnalysisException noSchema) {
      home = null;
    }
    if (home == null || head.kind() == ObjectKind.TYPE || head.kind() == ObjectKind.FUNCTION) {
      step.session().unfollowedWords.add(head.name().last().toLowerCase(Locale.ROOT));
    } else if (head.kind().compareTo(ObjectKind.MATERIALIZED_VIEW) <= 0) {
      SessionReader.Found old = step.reader().findIn(home, head.name().last());
      if (old == null || head.ifExists() != Action.IfExists.SKIP) {
        markUnknown(home, head.kind(), old == null ? head.name().last() : old.name(), reason, step);
      }
    }
  }

  static void markUnknown(Namespace home, ObjectKind kind, String name, String reason, Step step) {
    Relation old = home.relations.get(name, Resolver.CASE_SENSITIVE);
    if (old instanceof OwnTable table) {
      table.forgetRows(reason, step.journal());
    } else if (old instanceof OwnView view) {
      view.detach(step.journal());
    }
    home.put(name, new UnknownRelation(kind, home, name, reason), step.journal());
  }

  private static void forgetRows(List<String> name, Step step) {
    SessionReader.Found found = step.reader().find(name, true);
    if (found != null && found.own() instanceof OwnTable table) {
      forgetRows(table, step);
    }
  }

  /**
   * A write that is not followed may reach partitions, rows that refer to these, and any trigger's.
   */
  static void forgetRows(OwnTable written, Step step) {
    Deque<OwnTable> pending = new ArrayDeque<>(List.of(written));
    while (!pending.isEmpty()) {
      OwnTable table = pending.pop();
      if (table.rows().whyUnknown == null) {
        table.forgetRows(requireNonNull(step.pretence()), step.journal());
        pending.addAll(table.children);
        table.referrers.stream().filter(referrer -> actsOn(referrer, table)).forEach(pending::add);
        table
            .shape()
            .constraints
            .forEach(trigger -> pending.addAll(tablesNamed(trigger.words(), step)));
      }
    }
  }

  private static boolean actsOn(OwnTable referrer, OwnTable parent) {
    return !referrer.rows().list().isEmpty()
        && referrer.shape().constraints.stream()
            .anyMatch(
                key ->
                    key.parent() == parent && key.demand() == TableChange.Demand.ACTING_REFERENCE);
  }

  private static void forgetRowsNamed(Set<String> words, Step step) {
    if (words.contains("create") || words.contains("drop")) {
      step.session().unfollowedWords.addAll(words);
    }
    tablesNamed(words, step).forEach(table -> forgetRows(table, step));
  }

  /** The tables that a text names, or a function that it calls, if either may write. */
  private static List<OwnTable> tablesNamed(Set<String> text, Step step) {
    List<Namespace> namespaces =
        Nodes.concat(
            List.copyOf(step.session().namespaces.values()), List.of(step.session().temporary));
    Set<String> words = new HashSet<>(text);
    Deque<String> pending = new ArrayDeque<>(text);
    List<OwnTable> tables = new ArrayList<>();
    while (!pending.isEmpty()) {
      String word = pending.pop();
      for (Namespace namespace : namespaces) {
        if (namespace.relations.get(word, Resolver.CASE_INSENSITIVE) instanceof OwnTable table) {
          tables.add(table);
        }
        List<OwnFunction> functions = namespace.functions.get(word, Resolver.CASE_INSENSITIVE);
        for (OwnFunction function : functions == null ? List.<OwnFunction>of() : functions) {
          function.declaration().words().stream().filter(words::add).forEach(pending::add);
        }
      }
    }
    return Collections.disjoint(words, WRITING_WORDS) ? List.of() : tables;
  }
}
