package dev.aragonite.cli.catalog;

import dev.aragonite.cli.input.Script;
import dev.aragonite.jdbc.AragoniteDriver;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.impl.AbstractSchema;

/** The tables, views and rows that SQL files define, which are read into a connection's own. */
public record SchemaFileCatalog(List<Script> files, String defaultSchema) implements Catalog {
  @Override
  public Connection connect(Properties properties) throws SQLException {
    Connection connection = DriverManager.getConnection(AragoniteDriver.URL_PREFIX, properties);
    connection
        .unwrap(CalciteConnection.class)
        .getRootSchema()
        .add(defaultSchema, new AbstractSchema());
    connection.setSchema(defaultSchema);
    return connection;
  }
}
