package dev.aragonite.calcite.view;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.util.NameMap;

/**
 * A live picture of a schema in which each view is a table, for listing them. Calcite's own listing
 * validates every view of a schema, whichever table is asked for, and fails if one is broken.
 */
public final class SchemaMirror extends AbstractSchema {
  private final CalciteSchema original;
  private final UnaryOperator<CalciteSchema> below;
  private final Function<ViewDefinition, RelProtoDataType> rowTypes;

  /**
   * Mirrors a schema and those below it.
   *
   * @param below gives what to mirror in place of a schema below it
   * @param rowTypes gives a view's columns; the result is applied only when they are asked for
   */
  public SchemaMirror(
      CalciteSchema original,
      UnaryOperator<CalciteSchema> below,
      Function<ViewDefinition, RelProtoDataType> rowTypes) {
    this.original = original;
    this.below = below;
    this.rowTypes = rowTypes;
  }

  @Override
  public Lookup<? extends Schema> subSchemas() {
    return original
        .subSchemas()
        .map((schema, name) -> new SchemaMirror(below.apply(schema), below, rowTypes));
  }

  @Override
  @SuppressWarnings("unchecked") // Lookup.concat takes generic varargs.
  public Lookup<Table> tables() {
    return Lookup.concat(original.tables().map((entry, name) -> entry.getTable()), views());
  }

  private Lookup<Table> views() {
    NameMap<ViewMacros.Entry> entries = new NameMap<>();
    for (String name : original.getFunctionNames()) {
      ViewMacros.Entry entry = ViewMacros.find(original, name, true);
      if (entry != null) {
        entries.put(name, entry);
      }
    }
    return Lookup.of(entries).map((entry, name) -> table(entry));
  }

  private Table table(ViewMacros.Entry entry) {
    ViewDefinition view = ViewMacros.definition(entry);
    return view == null
        ? entry.macro().apply(List.of())
        : new ViewTable(
            Object[].class,
            rowTypes.apply(view),
            view.sql(),
            view.schemaPath(),
            view.qualifiedName());
  }
}
