package dev.aragonite.calcite.compat;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.Collection;
import java.util.List;
import org.apache.calcite.adapter.jdbc.JdbcCatalogSchema;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.impl.ViewTableMacro;
import org.apache.calcite.util.NameMap;
import org.jspecify.annotations.Nullable;

/** Fields of Calcite's that have no accessor. */
public final class HiddenFields {
  private static final VarHandle ROW_TYPE = Reflection.field(AbstractRelNode.class, "rowType");
  private static final VarHandle SQL = Reflection.field(ViewTableMacro.class, "viewSql");
  private static final VarHandle SCHEMA = Reflection.field(ViewTableMacro.class, "schema");
  private static final VarHandle PATH = Reflection.field(ViewTableMacro.class, "schemaPath");
  private static final VarHandle MODIFIABLE = Reflection.field(ViewTableMacro.class, "modifiable");
  private static final VarHandle NULLARY_FUNCTIONS =
      Reflection.field(CalciteSchema.class, "nullaryFunctionMap");
  private static final MethodHandle SET_NULLARY_FUNCTIONS =
      Reflection.setter(CalciteSchema.class, "nullaryFunctionMap");
  private static final VarHandle ADDED = Reflection.field(CalciteSchema.class, "subSchemaMap");
  private static final MethodHandle SET_SCHEMA = Reflection.setter(CalciteSchema.class, "schema");
  private static final VarHandle JDBC_CATALOG = Reflection.field(JdbcSchema.class, "catalog");
  private static final VarHandle JDBC_SCHEMA = Reflection.field(JdbcSchema.class, "schema");
  private static final VarHandle CATALOG = Reflection.field(JdbcCatalogSchema.class, "catalog");

  private HiddenFields() {}

  /** The schemas that were added to this one; asking Calcite would list the others too. */
  @SuppressWarnings("unchecked") // The field's declared type.
  public static Collection<CalciteSchema> addedSchemas(CalciteSchema schema) {
    return ((NameMap<CalciteSchema>) ADDED.get(schema)).map().values();
  }

  /** Changes where a schema finds what was not added to it. */
  public static void setSchema(CalciteSchema holder, Schema schema) {
    set(SET_SCHEMA, holder, schema);
  }

  /** Gives a snapshot views of its own, in place of those that it shares with its original. */
  public static void setNullaryFunctions(CalciteSchema snapshot, NameMap<?> functions) {
    set(SET_NULLARY_FUNCTIONS, snapshot, functions);
  }

  private static void set(MethodHandle setter, CalciteSchema holder, Object value) {
    try {
      setter.invoke(holder, value);
    } catch (Throwable e) {
      throw Reflection.unchecked(e);
    }
  }

  public static @Nullable String catalog(JdbcSchema schema) {
    return (String) JDBC_CATALOG.get(schema);
  }

  public static @Nullable String catalog(JdbcCatalogSchema schema) {
    return (String) CATALOG.get(schema);
  }

  public static @Nullable String schemaName(JdbcSchema schema) {
    return (String) JDBC_SCHEMA.get(schema);
  }

  public static void setRowType(AbstractRelNode node, RelDataType rowType) {
    ROW_TYPE.set(node, rowType);
  }

  public static String sql(ViewTableMacro view) {
    return (String) SQL.get(view);
  }

  public static CalciteSchema schema(ViewTableMacro view) {
    return (CalciteSchema) SCHEMA.get(view);
  }

  @SuppressWarnings("unchecked") // The field's declared type.
  public static @Nullable List<String> schemaPath(ViewTableMacro view) {
    return (List<String>) PATH.get(view);
  }

  public static @Nullable Boolean modifiable(ViewTableMacro view) {
    return (Boolean) MODIFIABLE.get(view);
  }

  /** The functions without parameters that were added to the schema, its views among them. */
  public static NameMap<?> nullaryFunctions(CalciteSchema schema) {
    return (NameMap<?>) NULLARY_FUNCTIONS.get(schema);
  }
}
