package dev.aragonite.cli;

import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.SqlFiles;
import dev.aragonite.cli.output.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where a command's SQL comes from. */
final class InputOptions {
  private static final String STANDARD_INPUT = "-";

  @Parameters(
      arity = "0..1",
      paramLabel = "SQL",
      description =
          "Statements, separated by semicolons. With neither this nor -f, standard input is read.")
  private @Nullable String sql;

  @Option(
      names = {"-f", "--file"},
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "Read the statements from these files, or from the .sql files of directories; - is standard input.")
  private List<String> files = new ArrayList<>();

  List<Script> read(Terminal terminal) throws IOException {
    if (sql != null && !files.isEmpty()) {
      throw new MisuseException("give the SQL as an argument or with -f, not both");
    }
    if (sql != null && !sql.equals(STANDARD_INPUT)) {
      if (sql.matches("(?i)\\S+\\.sql")) {
        throw new MisuseException("to read a file, write -f " + sql);
      }
      return List.of(new Script("<sql>", sql));
    }
    List<Script> scripts = new ArrayList<>();
    for (String file : files.isEmpty() ? List.of(STANDARD_INPUT) : files) {
      if (file.equals(STANDARD_INPUT)) {
        scripts.add(readStandardInput(terminal));
      } else {
        SqlFiles.in(Path.of(file)).forEach(found -> scripts.add(Script.read(found)));
      }
    }
    return scripts;
  }

  private static Script readStandardInput(Terminal terminal) throws IOException {
    if (terminal.interactive()) {
      terminal.printError("Reading SQL from standard input; end it with Ctrl-D.\n");
    }
    return Script.read("<stdin>", terminal.in());
  }
}
