package dev.aragonite.jdbc;

import java.sql.DatabaseMetaData;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlDialectFactory;
import org.apache.calcite.sql.SqlDialectFactoryImpl;
import org.apache.calcite.sql.SqlDialects;
import org.apache.calcite.sql.dialect.TrinoSqlDialect;
import org.apiguardian.api.API;

/**
 * Calcite's choice of SQL dialect for a database, extended to Trino, which it does not recognise.
 * Name this class as the {@code sqlDialectFactory} of a model's {@code jdbc} schema.
 */
@API(status = API.Status.STABLE)
public final class ServerDialects implements SqlDialectFactory {
  @Override
  public SqlDialect create(DatabaseMetaData database) {
    return "Trino".equals(SqlDialects.createContext(database).databaseProductName())
        ? TrinoSqlDialect.DEFAULT
        : SqlDialectFactoryImpl.INSTANCE.create(database);
  }
}
