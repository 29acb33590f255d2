package dev.aragonite.database;

import com.google.common.base.Suppliers;
import dev.aragonite.database.catalog.Metadata;
import dev.aragonite.database.connection.Database;
import dev.aragonite.database.sql.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.jspecify.annotations.Nullable;

/** One schema of a database. Its tables are listed once, when the first is looked for. */
public final class DatabaseSchema extends AbstractSchema {
  private final Supplier<Map<String, Table>> tables;

  /** Null stands for the catalog, or the schema, that a connection starts in. */
  public DatabaseSchema(Database database, @Nullable String catalog, @Nullable String schema) {
    this.tables = once(database, connection -> read(database, connection, catalog, schema));
  }

  /** A schema that holds each of a catalog's schemas. */
  static Schema ofCatalog(Database database, @Nullable String catalog) {
    Supplier<Map<String, Schema>> schemas =
        once(
            database,
            connection -> {
              Map<String, Schema> found = new HashMap<>();
              Metadata.schemas(connection, catalog)
                  .forEach(name -> found.put(name, new DatabaseSchema(database, catalog, name)));
              return found;
            });
    return new AbstractSchema() {
      @Override
      protected Map<String, Schema> getSubSchemaMap() {
        return schemas.get();
      }
    };
  }

  static <T> Supplier<T> once(Database database, Database.Question<T> question) {
    return Suppliers.memoize(
        () -> {
          try {
            return database.describe(question);
          } catch (SQLException e) {
            throw new IllegalStateException("Cannot read the database's catalog", e);
          }
        });
  }

  private static Map<String, Table> read(
      Database database, Connection connection, @Nullable String catalog, @Nullable String schema)
      throws SQLException {
    Dialect dialect = Dialect.of(connection.getMetaData());
    Map<String, Table> found = new HashMap<>();
    for (Metadata.TableName name : Metadata.tables(connection, catalog, schema)) {
      found.putIfAbsent(name.name(), new DatabaseTable(database, dialect, name));
    }
    return found;
  }

  @Override
  protected Map<String, Table> getTableMap() {
    return tables.get();
  }
}
