package dev.aragonite.jdbc;

import com.google.common.base.Suppliers;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.dialect.parser.Dialect;
import dev.aragonite.session.Definitions;
import dev.aragonite.session.Host;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies scripts and schema files to a connection's own tables. Nothing here writes a host's. */
public final class Scripts {
  private final AragoniteConnection connection;
  private final Definitions definitions;
  private final Supplier<ConnectionSettings> forSchemaFiles;

  Scripts(AragoniteConnection connection, Definitions definitions) {
    this.connection = connection;
    this.definitions = definitions;
    this.forSchemaFiles = Suppliers.memoize(() -> connection.settings().forSchemaFiles());
  }

  /**
   * Analyses a statement of any kind and changes the catalog as it would, but runs nothing. The
   * result's lineage names the table or view that it writes. See {@link Definitions#pretend}.
   */
  public AnalyzedQuery pretend(String sql) throws SQLException {
    return definitions.pretend(sql, host(connection.settings()));
  }

  /** Runs a definition, a write of the connection's own table, or a step of a transaction. */
  public AnalyzedQuery run(String sql) throws SQLException {
    return definitions.run(sql, host(connection.settings()));
  }

  /** The dialect of schema files: the connection's, or PostgreSQL's if it has Calcite's parser. */
  public Dialect schemaDialect() {
    return (Dialect) forSchemaFiles.get().parser().config().parserFactory();
  }

  /** Takes a statement of a schema file; see {@link Definitions#load}. */
  public void load(String sql, String place, boolean withRows) throws SQLException {
    definitions.load(sql, place, withRows, host(forSchemaFiles.get()));
  }

  /** Ends a schema file. After the last, nothing that they have set is left. */
  public void endSchemaFile(boolean isLast) {
    definitions.endSchemaFile(isLast);
  }

  /** Has objects made in the dialect's default schema, which then comes before the connection's. */
  public void createApart() {
    definitions.createApart();
  }

  private Host host(ConnectionSettings settings) throws SQLException {
    String schema = connection.getSchema();
    return settings.host(
        schema == null ? List.of() : List.of(schema), connection.temporaryViews(), this::rowsOf);
  }

  private List<@Nullable Object[]> rowsOf(AnalyzedQuery query) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    try {
      connection.run(query, row -> rows.add(row.clone()));
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    return rows;
  }
}
