package dev.aragonite.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** How to undo what the current statement, or a script's open transaction, has changed. */
final class Journal {
  private final List<Runnable> undoing = new ArrayList<>();
  private final Map<String, Integer> savepoints = new HashMap<>();
  private final List<Runnable> atEnd = new ArrayList<>();
  private boolean inTransaction;

  void change(Runnable change, Runnable undo) {
    change.run();
    undoing.add(undo);
  }

  /** Adds a member to a set, or removes it. */
  <T> void setMember(Set<T> set, T member, boolean isMember) {
    if (isMember ? set.add(member) : set.remove(member)) {
      undoing.add(isMember ? () -> set.remove(member) : () -> set.add(member));
    }
  }

  /** Makes all of a step's changes, or none. */
  <T> T atomically(Supplier<T> step) {
    int mark = undoing.size();
    try {
      return step.get();
    } catch (RuntimeException | Error e) {
      undoTo(mark);
      throw e;
    } finally {
      if (!inTransaction) {
        end();
      }
    }
  }

  void atEndOfTransaction(Runnable action) {
    atEnd.add(action);
  }

  void follow(Action.Transaction transaction) {
    String savepoint = transaction.savepoint();
    switch (transaction.step()) {
      case BEGIN -> inTransaction = true;
      case COMMIT -> inTransaction = false;
      case SAVEPOINT -> savepoints.put(requireNonNull(savepoint), undoing.size());
      case ROLLBACK -> {
        Integer mark = savepoint == null ? Integer.valueOf(0) : savepoints.get(savepoint);
        if (mark == null) {
          throw ErrorClass.OBJECT_NOT_FOUND
              .at(Origin.NONE, "Savepoint", requireNonNull(savepoint))
              .toException();
        }
        undoTo(mark);
        inTransaction &= savepoint != null;
      }
    }
  }

  /** Ends any open transaction, and keeps its changes. */
  void end() {
    inTransaction = false;
    Lists.reverse(atEnd).forEach(Runnable::run);
    atEnd.clear();
    undoing.clear();
    savepoints.clear();
  }

  private void undoTo(int mark) {
    while (undoing.size() > mark) {
      undoing.remove(undoing.size() - 1).run();
    }
  }
}
