package dev.aragonite.jdbc;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.aragonite.database.connection.Database;
import java.io.File;
import java.io.IOException;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.jspecify.annotations.Nullable;

/** Finds the databases that a connection's properties and its model name by their URLs. */
final class ModelDatabases {
  private static final String INLINE = "inline:";

  private ModelDatabases() {}

  /**
   * Also checks that a driver takes each URL. Calcite's connection pool prints a URL that none
   * takes, with any password in it, to the console.
   */
  static List<Database> of(Properties properties) throws SQLException {
    List<Database> databases = new ArrayList<>();
    add(key -> properties.getProperty("schema." + key), databases);
    String model = new CalciteConnectionConfigImpl(properties).model();
    if (model != null) {
      try {
        for (JsonNode schema : read(model).findParents("jdbcUrl")) {
          add(key -> schema.hasNonNull(key) ? schema.get(key).asText() : null, databases);
        }
      } catch (IOException e) {
        throw new SQLException(e);
      }
    }
    return databases;
  }

  /** Calcite's own choice between JSON and YAML. */
  private static JsonNode read(String model) throws IOException {
    String inline = model.startsWith(INLINE) ? model.substring(INLINE.length()).trim() : null;
    boolean isYaml =
        inline == null
            ? model.endsWith(".yaml") || model.endsWith(".yml")
            : !inline.startsWith("/*") && !inline.startsWith("{");
    ObjectMapper mapper =
        isYaml
            ? new YAMLMapper()
            : JsonMapper.builder()
                .enable(
                    JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
                .build();
    return inline == null ? mapper.readTree(new File(model)) : mapper.readTree(inline);
  }

  private static void add(Function<String, @Nullable String> schema, List<Database> databases)
      throws SQLException {
    String url = schema.apply("jdbcUrl");
    if (url == null) {
      return;
    }
    String driver = schema.apply("jdbcDriver");
    if (!(driver == null ? isTakenByAny(url) : isTakenBy(driver, url))) {
      String kind = url.replaceFirst("(?s)^(?:jdbc:)?([\\w-]*).*", "$1");
      throw new SQLException("No suitable driver for a schema's URL of the kind '" + kind + "'");
    }
    databases.add(Database.at(url, driver, schema.apply("jdbcUser"), schema.apply("jdbcPassword")));
  }

  private static boolean isTakenByAny(String url) throws SQLException {
    for (Driver driver : Collections.list(DriverManager.getDrivers())) {
      if (driver.acceptsURL(url)) {
        return true;
      }
    }
    return false;
  }

  /** A class that is no driver is not initialised, as a model may come from anyone. */
  private static boolean isTakenBy(String driverClass, String url) throws SQLException {
    try {
      return Class.forName(driverClass, false, Thread.currentThread().getContextClassLoader())
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance()
          .acceptsURL(url);
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new SQLException("Cannot load the JDBC driver " + driverClass, e);
    }
  }
}
