package dev.aragonite.plan.command;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Command} does. A number that stands for a type or a formula is its position in the
 * command, or {@link Command#ABSENT}.
 */
public sealed interface Action {
  /** What happens if the name is taken. */
  enum IfExists {
    FAIL,
    REPLACE,
    SKIP
  }

  /** Where an object is kept. */
  enum Lifetime {
    LASTING,
    TEMPORARY,
    GLOBAL
  }

  /** What every CREATE says first. */
  record Head(ObjectKind kind, ObjectName name, IfExists ifExists, Lifetime lifetime) {}

  /**
   * Makes a table or a view, from the command's query if it has one.
   *
   * @param names rename the query's first columns
   * @param changes make the table out of one that has only the query's columns
   */
  record CreateRelation(
      Head head, List<ObjectName> names, List<TableChange> changes, boolean withRows)
      implements Action {}

  record CreateSchema(Head head) implements Action {}

  /**
   * Makes an enum, a domain, a composite type, or with none of these a type that is only a name.
   *
   * @param changes a composite type's fields, or a domain as a column called {@code value}
   */
  record CreateType(
      Head head, @Nullable List<String> labels, boolean isDomain, List<TableChange> changes)
      implements Action {}

  /** Makes a sequence, or with no head changes one. Null leaves a number as it is. */
  record SetSequence(ObjectName name, @Nullable Head head, Counting counting) implements Action {}

  /**
   * A sequence's options.
   *
   * @param used whether the value has been given out, so that the one after it comes next
   */
  record Counting(@Nullable Long value, boolean used, @Nullable Long step) {
    public static final Counting DEFAULT = new Counting(null, false, null);
  }

  /**
   * A function's parameter, or a column of its result.
   *
   * @param type a formula that has the type
   */
  record Slot(@Nullable String name, int type, boolean optional) {}

  /** What a function gives. */
  enum Yield {
    VALUE,
    AGGREGATE,
    ROWS
  }

  /**
   * Declares a function.
   *
   * @param words of its body, among which are the names of any tables that it writes
   */
  record CreateFunction(
      Head head,
      List<Slot> parameters,
      boolean variadic,
      Yield gives,
      List<Slot> results,
      Set<String> words)
      implements Action {}

  /** Brings types and functions of which nothing more is known. */
  record CreateExtension(String name) implements Action {}

  record Alter(ObjectKind kind, ObjectName name, boolean ifExists, List<TableChange> changes)
      implements Action {}

  record Drop(ObjectKind kind, List<ObjectName> names, boolean ifExists, boolean cascade)
      implements Action {}

  /** Drops the functions that have these names and parameters. */
  record DropOverloads(List<CreateFunction> functions, boolean cascade) implements Action {}

  record Truncate(List<ObjectName> names, boolean restart, boolean cascade) implements Action {}

  /** Computes a materialized view's rows again. */
  record Refresh(ObjectName name, boolean withRows) implements Action {}

  /**
   * The command's children are writes of one table, which all read it as it was before.
   *
   * @param fallback whether the first child is instead the whole statement as a host's table takes
   *     it
   */
  record Writes(String statement, ObjectName table, boolean fallback) implements Action {}

  /** Adds rows of text, in which null is NULL. */
  record Copy(ObjectName table, List<ObjectName> columns, List<@Nullable Object[]> rows)
      implements Action {
    @Override
    public String toString() {
      return "Copy " + table;
    }
  }

  /**
   * Gives a setting a value, or with none its default.
   *
   * @param isLocal whether it lasts only until the transaction ends
   */
  record Setting(String name, List<String> values, boolean isLocal) implements Action {
    public static final String SEARCH_PATH = "search_path";
    public static final String ALL = "all";

    @Override
    public String toString() {
      return "Setting " + name; // The value may be a password.
    }
  }

  record Use(ObjectName schema) implements Action {}

  /** A step of a transaction. */
  enum Step {
    BEGIN,
    COMMIT,
    ROLLBACK,
    SAVEPOINT
  }

  record Transaction(Step step, @Nullable String savepoint) implements Action {}

  /** Changes neither columns nor rows, as GRANT. */
  record Nothing() implements Action {}

  /**
   * Does what cannot be followed, as a DO block.
   *
   * @param words of its text, in lower case, among which are the names of any tables that it writes
   */
  record Opaque(String statement, Set<String> words) implements Action {}
}
