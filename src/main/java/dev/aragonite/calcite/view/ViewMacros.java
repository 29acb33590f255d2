package dev.aragonite.calcite.view;

import dev.aragonite.calcite.compat.HiddenFields;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.MaterializedViewTable;
import org.apache.calcite.schema.impl.ViewTableMacro;
import org.apache.calcite.util.NameMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads Calcite's view macros. Calcite offers no way to learn about one except to apply it, which
 * runs its validator, so this reads protected fields by reflection.
 */
final class ViewMacros {

  /** A table macro without parameters, which a query names as it names a table. */
  record Entry(CalciteSchema schema, String name, TableMacro macro) {}

  private ViewMacros() {}

  /** The macro that Calcite would apply for a table name that is not a table's. */
  static @Nullable Entry find(CalciteSchema schema, String name, boolean caseSensitive) {
    NameMap<?> added = HiddenFields.nullaryFunctions(schema);
    if (added.map().isEmpty()
        && schema.schema.getFunctions(name).isEmpty()
        && (caseSensitive || schema.schema.getFunctionNames().isEmpty())) {
      return null;
    }
    for (Object value : added.range(name, caseSensitive).values()) {
      if (value instanceof CalciteSchema.FunctionEntry entry
          && entry.getFunction() instanceof TableMacro macro) {
        return new Entry(schema, entry.name, macro);
      }
    }
    Set<String> supplied = new LinkedHashSet<>(List.of(name));
    if (!caseSensitive) {
      schema.schema.getFunctionNames().stream()
          .filter(name::equalsIgnoreCase)
          .forEach(supplied::add);
    }
    for (String candidate : supplied) {
      for (Function function : schema.schema.getFunctions(candidate)) {
        if (function instanceof TableMacro macro && macro.getParameters().isEmpty()) {
          return new Entry(schema, candidate, macro);
        }
      }
    }
    return null;
  }

  /** The view that a macro stands for, or null if its meaning is a host's own code. */
  static @Nullable ViewDefinition definition(Entry entry) {
    TableMacro macro = entry.macro();
    if (!(macro instanceof ViewTableMacro view) || isAppliedByHost(macro)) {
      return null;
    }
    List<String> path = HiddenFields.schemaPath(view);
    return new ViewDefinition(
        entry.schema().path(entry.name()),
        HiddenFields.sql(view),
        path == null ? HiddenFields.schema(view).path(null) : path,
        isMaterialized(macro) ? Boolean.FALSE : HiddenFields.modifiable(view));
  }

  private static boolean isMaterialized(TableMacro macro) {
    return macro instanceof MaterializedViewTable.MaterializedViewTableMacro;
  }

  /** A subclass may, say, filter rows for security: its text alone is then not the view. */
  private static boolean isAppliedByHost(TableMacro macro) {
    if (isMaterialized(macro)) {
      return false;
    }
    for (Class<?> type = macro.getClass();
        type != ViewTableMacro.class;
        type = type.getSuperclass()) {
      if (Arrays.stream(type.getDeclaredMethods())
          .anyMatch(method -> TranslatableTable.class.isAssignableFrom(method.getReturnType()))) {
        return true;
      }
    }
    return false;
  }
}
