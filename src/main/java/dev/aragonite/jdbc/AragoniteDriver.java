package dev.aragonite.jdbc;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.aragonite.calcite.compat.CalciteVersion;
import dev.aragonite.diagnostic.Passwords;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.ConnectionProperty;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.Driver;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:aragonite:}, which takes what {@code jdbc:calcite:} takes. */
@API(status = API.Status.STABLE)
public final class AragoniteDriver extends UnregisteredDriver {
  public static final String URL_PREFIX = "jdbc:aragonite:";

  static {
    new AragoniteDriver().register();
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    try {
      if (acceptsURL(url)) {
        CalciteVersion.requireSupported();
      }
      return super.connect(url, info);
    } catch (SQLException | RuntimeException e) {
      Throwable cause = Passwords.hide(e);
      throw new SQLException("Cannot connect: " + cause.getMessage(), "08001", cause);
    }
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info)
      throws SQLException {
    Properties given = info == null ? new Properties() : info;
    return Stream.concat(
            Stream.of(super.getPropertyInfo(url, given)),
            Stream.of(ConnectionSettings.PROFILE, ConnectionSettings.CROSS_CHECK)
                .filter(name -> !given.containsKey(name))
                .map(name -> new DriverPropertyInfo(name, null)))
        .toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public Meta createMeta(AvaticaConnection connection) {
    return new AragoniteMeta((AragoniteConnection) connection);
  }

  @Override
  protected String getConnectStringPrefix() {
    return URL_PREFIX;
  }

  @Override
  protected AvaticaFactory createFactory() {
    return new JdbcObjectFactory();
  }

  @Override
  protected Collection<ConnectionProperty> getConnectionProperties() {
    List<ConnectionProperty> properties = new ArrayList<>(super.getConnectionProperties());
    Collections.addAll(properties, CalciteConnectionProperty.values());
    return properties;
  }

  /** The product stays Calcite, since tools choose their SQL dialect by that name. */
  @Override
  protected DriverVersion createDriverVersion() {
    DriverVersion calcite = new Driver().getDriverVersion();
    String version =
        Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "0.0");
    List<String> parts = Splitter.onPattern("[.-]").splitToList(version);
    return new DriverVersion(
        "Aragonite JDBC Driver",
        version,
        calcite.productName,
        calcite.productVersion,
        calcite.jdbcCompliant,
        Objects.requireNonNullElse(Ints.tryParse(parts.get(0)), 0),
        parts.size() < 2 ? 0 : Objects.requireNonNullElse(Ints.tryParse(parts.get(1)), 0),
        calcite.databaseMajorVersion,
        calcite.databaseMinorVersion);
  }
}
