package dev.aragonite.database.sql;

import dev.aragonite.database.catalog.Column;
import dev.aragonite.database.catalog.Metadata.TableName;
import dev.aragonite.database.connection.Database;
import java.util.List;

/** What must be known of a table to write SQL that names it. */
public interface SourceTable {
  Database database();

  Dialect dialect();

  TableName name();

  List<Column> columns();
}
