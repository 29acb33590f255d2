package dev.aragonite.database;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.aragonite.calcite.compat.HiddenFields;
import dev.aragonite.database.connection.Database;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.adapter.jdbc.JdbcCatalogSchema;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.adapter.jdbc.JdbcTable;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.Wrapper;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A catalog in which our tables stand in for those of Calcite's JDBC adapter, however a model or a
 * program has added them. That adapter takes names for patterns, and cuts types down to its own.
 */
public class GuardedCatalog extends CalciteCatalogReader {
  private final Supplier<List<CalciteSchema>> functionPath =
      Suppliers.memoize(this::findFunctionPath);

  /** Reads a snapshot that {@link #guard} has seen. */
  public GuardedCatalog(
      CalciteSchema root,
      List<String> defaultSchema,
      RelDataTypeFactory types,
      CalciteConnectionConfig config) {
    super(root, defaultSchema, types, config);
  }

  protected GuardedCatalog(
      List<List<String>> searchPath,
      CalciteSchema root,
      RelDataTypeFactory types,
      CalciteConnectionConfig config) {
    super(
        root, SqlNameMatchers.withCaseSensitive(config.caseSensitive()), searchPath, types, config);
  }

  /** Replaces the JDBC schemas in a snapshot that has not been read yet, and returns it. */
  public static CalciteSchema guard(CalciteSchema snapshot) {
    Schema schema = snapshot.schema;
    if (schema.getClass() == JdbcSchema.class) {
      HiddenFields.setSchema(snapshot, ours((JdbcSchema) schema));
    } else if (schema instanceof JdbcCatalogSchema all
        && schema.getClass() == JdbcCatalogSchema.class) {
      HiddenFields.setSchema(
          snapshot,
          DatabaseSchema.ofCatalog(Database.of(all.getDataSource()), HiddenFields.catalog(all)));
    }
    HiddenFields.addedSchemas(snapshot).forEach(GuardedCatalog::guard);
    return snapshot;
  }

  private static DatabaseSchema ours(JdbcSchema schema) {
    return new DatabaseSchema(
        Database.of(schema.getDataSource()),
        HiddenFields.catalog(schema),
        HiddenFields.schemaName(schema));
  }

  @Override
  public CalciteCatalogReader withSchemaPath(List<String> schemaPath) {
    return new GuardedCatalog(rootSchema, schemaPath, typeFactory, config);
  }

  @Override
  public Prepare.@Nullable PreparingTable getTable(List<String> names) {
    CalciteSchema.TableEntry entry = SqlValidatorUtil.getTableEntry(this, names);
    if (entry != null && isOfDatabase(entry.getTable())) {
      entry = guarded(nameMatcher.isCaseSensitive() ? entry : exact(entry, names));
    }
    if (entry == null) {
      return null;
    }
    Table table = entry.getTable();
    Prepare.PreparingTable own =
        table instanceof Wrapper wrapper ? wrapper.unwrap(Prepare.PreparingTable.class) : null;
    return own != null
        ? own
        : RelOptTableImpl.create(this, table.getRowType(typeFactory), entry, null);
  }

  /** Nearly every name is a built-in function's, and Calcite's search is slow to say so. */
  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> operators,
      SqlNameMatcher matcher) {
    if (syntax == SqlSyntax.FUNCTION && (name.names.size() > 1 || isOnPath(name.names.get(0)))) {
      super.lookupOperatorOverloads(name, category, syntax, operators, matcher);
    }
  }

  private List<CalciteSchema> findFunctionPath() {
    List<CalciteSchema> found = new ArrayList<>();
    for (List<String> path : getSchemaPaths()) {
      CalciteSchema start = SqlValidatorUtil.getSchema(rootSchema, path, nameMatcher);
      for (List<String> next : start == null ? List.<List<String>>of() : start.getPath()) {
        CalciteSchema schema = SqlValidatorUtil.getSchema(rootSchema, next, nameMatcher);
        if (schema != null && !found.contains(schema)) {
          found.add(schema);
        }
      }
    }
    return found;
  }

  private boolean isOnPath(String function) {
    for (CalciteSchema schema : functionPath.get()) {
      if (!schema.getFunctions(function, nameMatcher.isCaseSensitive()).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOfDatabase(Table table) {
    return table instanceof DatabaseTable || table instanceof JdbcTable;
  }

  /** Of names that differ only in case, Calcite takes the first. */
  private static CalciteSchema.@Nullable TableEntry exact(
      CalciteSchema.TableEntry entry, List<String> names) {
    CalciteSchema schema = entry.schema;
    if (names.size() > 1 && !schema.isRoot()) {
      CalciteSchema parent = CalciteSchema.from(requireNonNull(schema.plus().getParentSchema()));
      Set<String> siblings = parent.subSchemas().getNames(LikePattern.any());
      schema = parent.getSubSchema(only(names.get(names.size() - 2), siblings), true);
    }
    return schema == null
        ? null
        : schema.getTable(only(Util.last(names), schema.getTableNames()), true);
  }

  private static String only(String wanted, Set<String> names) {
    List<String> alike = names.stream().filter(wanted::equalsIgnoreCase).sorted().toList();
    if (alike.size() > 1 && !alike.contains(wanted)) {
      throw ErrorClass.AMBIGUOUS_TABLE
          .at(Origin.NONE, wanted, String.join(" or ", alike))
          .withHelp("Write it in quotes, in the letter case that it has.")
          .toException();
    }
    return alike.size() == 1 ? alike.get(0) : wanted;
  }

  /** A program's own schema may hand out the adapter's tables, or the first that a name matched. */
  private static CalciteSchema.@Nullable TableEntry guarded(
      CalciteSchema.@Nullable TableEntry entry) {
    if (entry == null || !(entry.getTable() instanceof JdbcTable found)) {
      return entry;
    }
    boolean matched = new LikePattern(entry.name).matcher().apply(found.jdbcTableName);
    Table table = ours(found.jdbcSchema).tables().get(matched ? entry.name : found.jdbcTableName);
    return table == null
        ? null
        : new CalciteSchema.TableEntryImpl(entry.schema, entry.name, table, entry.sqls);
  }
}
