package dev.aragonite.cli;

import dev.aragonite.analysis.Profile;
import dev.aragonite.cli.catalog.Catalog;
import dev.aragonite.cli.catalog.DatabaseCatalog;
import dev.aragonite.cli.catalog.ModelCatalog;
import dev.aragonite.cli.catalog.SchemaFileCatalog;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.SqlFiles;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command's tables come from, and the connection's properties. */
final class CatalogOptions {
  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "The dialect of SQL: calcite (the default), spark or postgresql.")
  private @Nullable String profile;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Take the tables from a Calcite model, in JSON or YAML.")
  private @Nullable Path model;

  @Option(
      names = "--schema",
      paramLabel = "FILE.sql",
      description =
          "Take the tables from a file, or a directory of files, of CREATE and INSERT statements. May be repeated.")
  private List<Path> schemaFiles = new ArrayList<>();

  @Option(
      names = "--jdbc",
      paramLabel = "URL",
      description =
          "Take the tables from a database. The password is read from the environment variable "
              + DatabaseCatalog.PASSWORD_VARIABLE
              + ".")
  private @Nullable String jdbcUrl;

  @Option(names = "--user", paramLabel = "NAME", description = "The user for --jdbc.")
  private @Nullable String user;

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description =
          "Jars, or directories of jars, with drivers, adapters and functions. PostgreSQL's driver is built in.")
  private List<String> classPath = new ArrayList<>();

  @Option(
      names = "-P",
      paramLabel = "KEY=VALUE",
      description = "A connection property, such as fun=postgresql or lex=MYSQL. May be repeated.")
  private Map<String, String> properties = new LinkedHashMap<>();

  List<String> classPath() {
    return classPath;
  }

  Properties properties() throws SQLException {
    Map<String, String> all = new LinkedHashMap<>(properties);
    if (profile != null) {
      all.keySet().removeIf("profile"::equalsIgnoreCase);
      all.put("profile", profile);
    }
    return ConnectionProperties.withDefaults(all);
  }

  Profile profile() throws SQLException {
    String name = properties().getProperty("profile", Profile.CALCITE.name());
    return Profile.valueOf(name.toUpperCase(Locale.ROOT));
  }

  Catalog open(Map<String, String> environment) throws SQLException {
    if (Stream.of(model != null, !schemaFiles.isEmpty(), jdbcUrl != null)
            .filter(given -> given)
            .count()
        > 1) {
      throw new MisuseException("give only one of --model, --schema and --jdbc");
    }
    if (jdbcUrl != null) {
      return DatabaseCatalog.open(
          jdbcUrl, user, environment.get(DatabaseCatalog.PASSWORD_VARIABLE));
    }
    if (user != null) {
      throw new MisuseException("--user goes with --jdbc");
    }
    if (model != null) {
      return ModelCatalog.of(model);
    }
    return schemaFiles.isEmpty()
        ? ModelCatalog.sample()
        : new SchemaFileCatalog(
            schemaFiles.stream()
                .flatMap(path -> SqlFiles.in(path).stream())
                .map(Script::read)
                .toList(),
            profile() == Profile.SPARK ? "default" : "public");
  }

  boolean usesSample() {
    return model == null && jdbcUrl == null && schemaFiles.isEmpty();
  }
}
