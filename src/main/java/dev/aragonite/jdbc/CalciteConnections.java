package dev.aragonite.jdbc;

import dev.aragonite.calcite.typing.LosslessTypeSystem;
import dev.aragonite.dialect.postgresql.PostgresTypeSystem;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteFactory;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.rel.type.DelegatingTypeSystem;
import org.apache.calcite.rel.type.RelDataTypeSystem;

/** Opens the Calcite connection that ours wraps, with a type factory of ours. */
final class CalciteConnections extends Driver {
  private CalciteConnections() {}

  static CalciteConnection open(Properties properties) throws SQLException {
    return new CalciteConnections().newConnection(properties);
  }

  private CalciteConnection newConnection(Properties properties) throws SQLException {
    RelDataTypeSystem system = typeSystem(new CalciteConnectionConfigImpl(properties));
    JavaTypeFactory types =
        system == LosslessTypeSystem.INSTANCE
                || system == SparkTypeSystem.INSTANCE
                || system == PostgresTypeSystem.INSTANCE
            ? new LosslessTypeFactory(system)
            : new FractionKeepingTypeFactory(system);
    AvaticaConnection connection =
        ((CalciteFactory) factory)
            .newConnection(
                this,
                factory,
                CONNECT_STRING_PREFIX,
                properties,
                ConcurrentSchema.newRoot(),
                types);
    handler.onConnectionInit(connection);
    return (CalciteConnection) connection;
  }

  private static RelDataTypeSystem typeSystem(CalciteConnectionConfig config) {
    RelDataTypeSystem configured =
        config.typeSystem(RelDataTypeSystem.class, LosslessTypeSystem.INSTANCE);
    if (configured.shouldConvertRaggedUnionTypesToVarying()
        || !config.conformance().shouldConvertRaggedUnionTypesToVarying()) {
      return configured;
    }
    return new DelegatingTypeSystem(configured) {
      @Override
      public boolean shouldConvertRaggedUnionTypesToVarying() {
        return true;
      }
    };
  }
}
