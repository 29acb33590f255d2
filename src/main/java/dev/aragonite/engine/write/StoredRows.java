package dev.aragonite.engine.write;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.values.Texts;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.schema.ModifiableTable;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The rows in a modifiable table's collection. A change is checked whole before any of it is made.
 */
public final class StoredRows {
  private final ModifiableTable table;
  private final String name;
  private final RelDataType rowType;
  private final List<RelDataTypeField> stored;

  StoredRows(RelOptTable table) {
    this.table = table.unwrapOrThrow(ModifiableTable.class);
    this.name = Util.last(table.getQualifiedName());
    this.rowType = table.getRowType();
    this.stored =
        rowType.getFieldList().stream()
            .filter(
                column ->
                    table.getColumnStrategies().get(column.getIndex()) != ColumnStrategy.VIRTUAL)
            .toList();
  }

  /** Adds rows of the stored columns, and tells how many the collection took. */
  long insert(List<@Nullable Object[]> rows) {
    List<@Nullable Object> elements = new ArrayList<>();
    rows.forEach(row -> elements.add(element(row)));
    Collection<@Nullable Object> collection = collection();
    synchronized (collection) {
      int before = collection.size();
      collection.addAll(elements);
      return (long) collection.size() - before;
    }
  }

  /**
   * Deletes or updates one stored row for each row given.
   *
   * @param rows all the columns of an old row, and then the values of the updated ones
   * @param updated null to delete
   */
  long replace(List<@Nullable Object[]> rows, @Nullable List<String> updated) {
    Map<List<?>, List<@Nullable Object>> replacements = new HashMap<>();
    int[] ordinals =
        updated == null
            ? new int[0]
            : updated.stream().mapToInt(rowType.getFieldNames()::indexOf).toArray();
    for (@Nullable Object[] row : rows) {
      List<?> old = key(storedPart(row));
      for (int i = 0; i < ordinals.length; i++) {
        row[ordinals[i]] = row[rowType.getFieldCount() + i];
      }
      replacements
          .computeIfAbsent(old, unused -> new ArrayList<>())
          .add(updated == null ? null : element(storedPart(row)));
    }
    Collection<@Nullable Object> collection = collection();
    synchronized (collection) {
      List<@Nullable Object> result = new ArrayList<>(collection.size());
      int found = 0;
      for (Object element : collection) {
        List<@Nullable Object> pending =
            replacements.get(
                key(
                    isBare()
                        ? new @Nullable Object[] {element}
                        : (@Nullable Object[]) requireNonNull(element)));
        if (pending == null || pending.isEmpty()) {
          result.add(element);
          continue;
        }
        found++;
        Object replacement = pending.remove(pending.size() - 1);
        if (updated != null) {
          result.add(replacement);
        }
      }
      if (found < rows.size()) {
        throw ErrorClass.NOT_WRITABLE
            .at(Origin.NONE, name, "its collection does not have the rows that were read")
            .toException();
      }
      collection.clear();
      collection.addAll(result);
    }
    return rows.size();
  }

  @SuppressWarnings("unchecked")
  private Collection<@Nullable Object> collection() {
    Collection<@Nullable Object> collection = table.getModifiableCollection();
    if (collection == null) {
      throw ErrorClass.NOT_WRITABLE.at(Origin.NONE, name, "it is read-only").toException();
    }
    return collection;
  }

  /**
   * Calcite's scan takes a row of one column to be the bare value, unless the table is scannable.
   */
  private boolean isBare() {
    return stored.size() == 1 && !(table instanceof ScannableTable);
  }

  private @Nullable Object[] storedPart(@Nullable Object[] row) {
    return stored.stream().map(column -> row[column.getIndex()]).toArray();
  }

  /** A value that is equal for equal rows. */
  public static List<?> key(@Nullable Object[] row) {
    return Arrays.stream(row).map(StoredRows::comparable).toList();
  }

  private static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof List<?> elements) {
      return key(elements.toArray());
    }
    return value instanceof Object[] fields ? key(fields) : value;
  }

  private @Nullable Object element(@Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      row[i] = fit(row[i], stored.get(i));
    }
    return isBare() ? row[0] : row;
  }

  /** The value as the column stores it; refuses one that it cannot. */
  public static @Nullable Object fit(@Nullable Object value, RelDataTypeField column) {
    RelDataType type = column.getType();
    if (value == null && !type.isNullable()) {
      throw ErrorClass.NULL_NOT_ALLOWED.at(Origin.NONE, column.getName()).toException();
    } else if (!SqlTypeUtil.isString(type) || type.getPrecision() < 0) {
      return value;
    }
    int length = value instanceof ByteString bytes ? bytes.length() : 0;
    if ((value instanceof String text ? Texts.length(SqlFunctions.rtrim(text)) : length)
        > type.getPrecision()) {
      throw ErrorClass.VALUE_TOO_LONG.at(Origin.NONE, column.getName(), type).toException();
    } else if (value instanceof String text) {
      return type.getSqlTypeName() == SqlTypeName.CHAR
          ? Texts.pad(text, type.getPrecision(), false)
          : Texts.left(text, type.getPrecision());
    }
    return value;
  }
}
