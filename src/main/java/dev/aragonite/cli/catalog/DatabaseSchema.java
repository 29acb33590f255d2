package dev.aragonite.cli.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.output.Failures;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.calcite.adapter.jdbc.JdbcConvention;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.adapter.jdbc.JdbcTable;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.util.NameMap;
import org.jspecify.annotations.Nullable;

/** A schema of a live database, whose tables are looked up once for a whole command. */
final class DatabaseSchema extends JdbcSchema {
  private final @Nullable String name;
  private final Supplier<Lookup<Table>> tables = Suppliers.memoize(this::readTables);

  /** Schemas that share a convention are joined inside the database. */
  DatabaseSchema(DataSource database, JdbcConvention convention, @Nullable String name) {
    super(database, convention.dialect, convention, null, name);
    this.name = name;
  }

  @Override
  public Lookup<Table> tables() {
    return tables.get();
  }

  private Lookup<Table> readTables() {
    NameMap<Table> found = new NameMap<>();
    try (Connection connection = getDataSource().getConnection()) {
      DatabaseMetaData metadata = connection.getMetaData();
      String schema = name == null ? null : DatabaseColumn.exactly(name, metadata);
      try (ResultSet rows = metadata.getTables(connection.getCatalog(), schema, "%", null)) {
        while (rows.next()) {
          String table = rows.getString("TABLE_NAME");
          String kind = rows.getString("TABLE_TYPE");
          if (kind != null && !kind.endsWith("INDEX")) {
            found.put(table, new RemoteTable(table, DatabaseColumn.exactly(table, metadata)));
          }
        }
      }
    } catch (SQLException e) {
      throw new MisuseException("cannot list the database's tables: " + Failures.describe(e));
    }
    return Lookup.of(found);
  }

  private List<DatabaseColumn> readColumns(String table) {
    try (Connection connection = getDataSource().getConnection()) {
      return DatabaseColumn.read(connection, name, table);
    } catch (SQLException e) {
      throw new MisuseException(
          "cannot read the columns of " + table + ": " + Failures.describe(e));
    }
  }

  /** Leaves scanning, and with it pushdown, to Calcite's JDBC adapter. */
  private final class RemoteTable extends DatabaseTable implements TranslatableTable {
    private final Supplier<List<DatabaseColumn>> columns;
    private final Supplier<JdbcTable> adapter;

    RemoteTable(String table, String pattern) {
      columns = Suppliers.memoize(() -> readColumns(table));
      adapter =
          Suppliers.memoize(
              () -> (JdbcTable) requireNonNull(DatabaseSchema.super.tables().get(pattern), table));
    }

    @Override
    List<DatabaseColumn> columns() {
      return columns.get();
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
      return adapter.get().toRel(context, table);
    }

    @Override
    public <C> @Nullable C unwrap(Class<C> wanted) {
      return wanted == JdbcTable.class ? wanted.cast(adapter.get()) : super.unwrap(wanted);
    }
  }
}
