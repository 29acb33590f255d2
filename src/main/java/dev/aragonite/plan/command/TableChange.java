package dev.aragonite.plan.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step of CREATE TABLE or an ALTER. Numbers stand for types and formulas as in {@link Action}.
 */
public sealed interface TableChange {
  /**
   * Adds a column, which the changes that follow give its default and constraints.
   *
   * @param typeName the type's name if it is not built in
   */
  record AddColumn(ObjectName name, int type, @Nullable ObjectName typeName, boolean ifNotExists)
      implements TableChange {}

  record DropColumn(ObjectName name, boolean ifExists, boolean cascade) implements TableChange {}

  record RenameColumn(ObjectName name, ObjectName newName) implements TableChange {}

  /** Puts a column after another, or with null first. */
  record MoveColumn(ObjectName name, @Nullable ObjectName after) implements TableChange {}

  /** Puts a column last. */
  record PartitionColumn(ObjectName name) implements TableChange {}

  record SetType(ObjectName column, int type, @Nullable ObjectName typeName, int using)
      implements TableChange {}

  record SetNullable(ObjectName column, boolean nullable) implements TableChange {}

  record SetDefault(ObjectName column, int formula, boolean generated) implements TableChange {}

  /** Takes a column's default from a sequence, or with no name from one of its own. */
  record SetCounter(ObjectName column, @Nullable ObjectName sequence, Action.Counting counting)
      implements TableChange {}

  /** What a constraint demands. */
  enum Demand {
    /** An index that is not unique. */
    NONE,
    PRIMARY_KEY,
    UNIQUE,
    CHECK,
    REFERENCE,
    /** A foreign key that changes the rows that refer to one that is deleted or updated. */
    ACTING_REFERENCE,
    /** A trigger, a rule or an exclusion: what a write does under it is not followed. */
    UNFOLLOWED
  }

  /**
   * Adds a constraint.
   *
   * @param formulas the columns or expressions of a key
   * @param condition of a check or a partial index
   * @param parent the table that a foreign key refers to
   * @param words the columns that a foreign key refers to, or the words of a trigger
   */
  record AddConstraint(
      @Nullable String name,
      Demand demand,
      List<Integer> formulas,
      int condition,
      @Nullable ObjectName parent,
      List<ObjectName> words)
      implements TableChange {}

  /** Makes the primary key out of a unique index. */
  record KeyFromIndex(@Nullable String name, String index) implements TableChange {}

  record DropConstraint(String name) implements TableChange {}

  /** Renames a constraint or an index. */
  record RenameConstraint(String name, String newName) implements TableChange {}

  /** Adds the columns of another table or of a composite type. */
  record Like(ObjectName table, boolean withDefaults, boolean withKeys) implements TableChange {}

  /** Makes the table's rows part of its parent's, or no longer. */
  record Inherit(ObjectName parent, boolean inherits) implements TableChange {}

  /** Says that the table's rows belong in its partitions. */
  record Partitioned() implements TableChange {}

  /** Says that the rows are not to be had, as they are in files for one. */
  record RowsElsewhere(String reason) implements TableChange {
    public static final RowsElsewhere DROPPED_ON_COMMIT =
        new RowsElsewhere("it is dropped on commit");
  }

  record Rename(ObjectName newName) implements TableChange {}

  record SetSchema(ObjectName schema) implements TableChange {}

  /** Adds a label to an enum, or renames one. */
  record Label(String label, @Nullable String replaced) implements TableChange {}
}
