package dev.aragonite.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.aragonite.calcite.view.SchemaMirror;
import dev.aragonite.calcite.view.ViewDefinition;
import dev.aragonite.database.GuardedCatalog;
import dev.aragonite.diagnostic.AnalysisException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.adapter.java.AbstractQueryableTable;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteFactory;
import org.apache.calcite.jdbc.CalciteJdbc41Factory;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.linq4j.Queryable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.QueryableTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.LongSchemaVersion;

/**
 * Lists tables and columns, for {@code DatabaseMetaData} and for the {@code metadata} schema, with
 * Calcite's own code but over a {@link SchemaMirror}, so that we analyse the views.
 */
final class CatalogListing {
  private static final String METADATA_SCHEMA = "metadata";

  private final Supplier<CalciteConnection> connection;

  CatalogListing(CalciteConnection calcite, Function<ViewDefinition, RelDataType> rowTypes) {
    CalciteSchema root = CalciteSchema.from(calcite.getRootSchema());
    Schema mirror =
        new SchemaMirror(
            root, CatalogListing::guarded, view -> types -> columnsOf(view, rowTypes, types));
    this.connection = Suppliers.memoize(() -> connect(calcite, mirror));
    CalciteSchema metadata = root.getSubSchema(METADATA_SCHEMA, true);
    if (metadata != null) {
      for (String name : metadata.getTableNames()) {
        if (requireNonNull(metadata.getTable(name, true)).getTable()
            instanceof QueryableTable table) {
          metadata.add(name, new ListingTable(table));
        }
      }
    }
  }

  CalciteConnection connection() {
    return connection.get();
  }

  /** A schema of the root as a statement would now see it. */
  private static CalciteSchema guarded(CalciteSchema schema) {
    if (schema.path(null).size() > 1) {
      return schema;
    }
    CalciteSchema now = schema.root().createSnapshot(new LongSchemaVersion(System.nanoTime()));
    return requireNonNull(GuardedCatalog.guard(now).getSubSchema(schema.name, true));
  }

  /** A broken view is listed without columns; a query that uses it says what is wrong. */
  private static RelDataType columnsOf(
      ViewDefinition view,
      Function<ViewDefinition, RelDataType> rowTypes,
      RelDataTypeFactory types) {
    try {
      return rowTypes.apply(view);
    } catch (AnalysisException broken) {
      return types.builder().build();
    }
  }

  private static CalciteConnection connect(CalciteConnection calcite, Schema mirror) {
    CalciteFactory factory = new CalciteJdbc41Factory();
    return (CalciteConnection)
        factory.newConnection(
            new Driver(),
            factory,
            Driver.CONNECT_STRING_PREFIX,
            calcite.getProperties(),
            CalciteSchema.createRootSchema(false, false, "", mirror),
            calcite.getTypeFactory());
  }

  /** A table of the metadata schema, read through the listing connection. */
  private final class ListingTable extends AbstractQueryableTable {
    private final QueryableTable original;

    ListingTable(QueryableTable original) {
      super(original.getElementType());
      this.original = original;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return original.getRowType(types);
    }

    @Override
    public Schema.TableType getJdbcTableType() {
      return original.getJdbcTableType();
    }

    @Override
    public <T> Queryable<T> asQueryable(QueryProvider provider, SchemaPlus schema, String name) {
      return original.asQueryable(connection(), schema, name);
    }
  }
}
