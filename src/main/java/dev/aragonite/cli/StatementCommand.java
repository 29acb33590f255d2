package dev.aragonite.cli;

import dev.aragonite.analysis.Profile;
import dev.aragonite.cli.catalog.Catalog;
import dev.aragonite.cli.catalog.DatabaseCatalog;
import dev.aragonite.cli.catalog.SchemaFileCatalog;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Quoting;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Progress;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.cli.report.Report;
import dev.aragonite.dialect.parser.Dialect;
import dev.aragonite.jdbc.AragoniteConnection;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command that does something with each statement of its input, against one catalog. */
@SuppressWarnings("NullAway.Init") // picocli fills the annotated fields.
abstract class StatementCommand implements Callable<Integer> {
  @ParentCommand private Main main;
  @Spec private CommandSpec command;
  @Mixin private InputOptions input;
  @Mixin private CatalogOptions catalogOptions;

  /** Does the command's work and returns the exit status. */
  abstract int run(Session session) throws SQLException;

  /** How diagnostics are reported, if they are the command's output and not standard error's. */
  Report.@Nullable Settings report() {
    return null;
  }

  /** Whether the rows that schema files insert are needed. */
  boolean readsRows() {
    return false;
  }

  /** Whether a live database is better known by its definitions than by its tables. */
  boolean readsDefinitions(Profile profile) {
    return false;
  }

  @Override
  public final Integer call() throws IOException, SQLException, ReflectiveOperationException {
    if (!catalogOptions.classPath().isEmpty() && !ExtendedClassPath.isActive()) {
      ExtendedClassPath.restart(
          catalogOptions.classPath(), command.commandLine().getParseResult().originalArgs());
    }
    Terminal terminal = main.terminal();
    Properties properties = catalogOptions.properties();
    List<Script> scripts = input.read(terminal);
    try (Catalog source = catalogOptions.open(terminal.environment())) {
      Catalog definitions =
          source instanceof DatabaseCatalog live && readsDefinitions(catalogOptions.profile())
              ? live.definitions()
              : null;
      return runOn(
          definitions == null ? source : definitions, definitions == null, properties, scripts);
    }
  }

  private int runOn(Catalog catalog, boolean isUsers, Properties properties, List<Script> scripts)
      throws IOException, SQLException {
    Terminal terminal = main.terminal();
    try (Connection connection = catalog.connect(properties)) {
      List<ScriptStatement> statements =
          split(scripts, connection.unwrap(CalciteConnection.class).config());
      try (Progress progress = new Progress(terminal, statements.size())) {
        Session session =
            new Session(
                statements,
                connection.unwrap(AragoniteConnection.class),
                terminal,
                progress,
                catalogOptions.profile(),
                report());
        if (catalog instanceof SchemaFileCatalog schema) {
          session.load(schema.files(), readsRows(), isUsers);
        } else if (catalogOptions.usesSample()) {
          // A project's own table may have the name of one of the sample's.
          session.connection().scripts().createApart();
        }
        chooseDefaultSchema(connection.unwrap(CalciteConnection.class));
        return run(session);
      }
    }
  }

  /** Calcite itself does not make the property {@code schema} the default schema. */
  private static void chooseDefaultSchema(CalciteConnection connection) throws SQLException {
    String name = connection.config().schema();
    if (name != null) {
      CalciteSchema schema =
          CalciteSchema.from(connection.getRootSchema())
              .getSubSchema(name, connection.config().caseSensitive());
      if (schema == null) {
        throw new MisuseException("-P schema: the catalog has no schema '" + name + "'");
      }
      connection.setSchema(schema.name);
    }
  }

  private static List<ScriptStatement> split(List<Script> scripts, CalciteConnectionConfig config) {
    Quoting quoting =
        switch (config.quoting()) {
          case BRACKET -> Quoting.BRACKETS;
          case BACK_TICK_BACKSLASH -> Quoting.BACKSLASH;
          default -> Quoting.STANDARD;
        };
    SqlParserImplFactory parser = config.parserFactory(SqlParserImplFactory.class, null);
    List<ScriptStatement> statements = new ArrayList<>();
    for (Script script : scripts) {
      statements.addAll(
          parser instanceof Dialect dialect
              ? script.statements(dialect)
              : script.statements(quoting));
    }
    if (statements.isEmpty()) {
      throw new MisuseException(
          "there is no statement in "
              + scripts.stream().map(Script::name).collect(Collectors.joining(", ")));
    }
    return statements;
  }
}
