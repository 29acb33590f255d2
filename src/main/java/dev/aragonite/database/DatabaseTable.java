package dev.aragonite.database;

import dev.aragonite.calcite.map.ImplicitCasts;
import dev.aragonite.database.catalog.Column;
import dev.aragonite.database.catalog.DescribedTable;
import dev.aragonite.database.catalog.Metadata;
import dev.aragonite.database.connection.Database;
import dev.aragonite.database.sql.Dialect;
import dev.aragonite.database.sql.SourceTable;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A table or a view of a database. */
final class DatabaseTable extends DescribedTable
    implements SourceTable, TranslatableTable, ImplicitCasts.Wanted {
  private final Database database;
  private final Dialect dialect;
  private final Metadata.TableName name;
  private final Supplier<List<Column>> columns;

  DatabaseTable(Database database, Dialect dialect, Metadata.TableName name) {
    this.database = database;
    this.dialect = dialect;
    this.name = name;
    this.columns = DatabaseSchema.once(database, connection -> Metadata.columns(connection, name));
  }

  @Override
  public Database database() {
    return database;
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public Metadata.TableName name() {
    return name;
  }

  @Override
  public List<Column> columns() {
    return columns.get();
  }

  @Override
  protected boolean hasTriggers() {
    return dialect.has("TRIGGERS")
        && DatabaseSchema.once(database, connection -> Metadata.hasTriggers(connection, name))
            .get();
  }

  @Override
  public Schema.TableType getJdbcTableType() {
    return name.type();
  }

  @Override
  public <C> @Nullable C unwrap(Class<C> wanted) {
    return wanted == DataSource.class ? wanted.cast(database.source()) : super.unwrap(wanted);
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    return new DatabaseScan(context, table);
  }

  /** {@link Delegation} replaces it, but in a host's own program it runs as it is. */
  private final class DatabaseScan extends TableScan implements EnumerableRel {
    DatabaseScan(RelOptTable.ToRelContext context, RelOptTable table) {
      super(
          context.getCluster(),
          context.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
          context.getTableHints(),
          table);
    }

    @Override
    public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
      return new DatabaseQuery(this, DatabaseTable.this, ImmutableBitSet.of())
          .implement(implementor, prefer);
    }
  }
}
