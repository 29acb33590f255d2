package dev.aragonite.cli.catalog;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** A source of tables for a command. */
public interface Catalog extends AutoCloseable {

  /** Opens a connection that sees the tables. */
  Connection connect(Properties properties) throws SQLException;

  @Override
  default void close() throws SQLException {}
}
