package dev.aragonite.cli;

import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.cli.output.Failures;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.diagnostic.Passwords;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code aragonite} command. */
@Command(
    name = "aragonite",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    sortSynopsis = false,
    description =
        "Analyses, checks and runs SQL. With no catalog option, the tables are those of a small TPC-H sample.",
    subcommands = {
      QueryCommand.class,
      ExplainCommand.class,
      CheckCommand.class,
      LineageCommand.class,
      CrossCheckCommand.class,
      CommandLine.HelpCommand.class
    },
    footerHeading = "%n",
    footer = "Exit status: 0 all is well, 1 the SQL has errors or other findings, 2 misuse.")
public final class Main {
  static final int SUCCESS = 0;
  static final int FINDINGS = 1;
  static final int MISUSE = 2;

  private final Terminal terminal;

  private Main(Terminal terminal) {
    this.terminal = terminal;
  }

  public static void main(String[] arguments) {
    // Calcite reads these once. Its default, Latin-1, cannot hold most of the world's text.
    System.getProperties().putIfAbsent("calcite.default.charset", "UTF-8");
    System.getProperties().putIfAbsent("calcite.default.nationalcharset", "UTF-8");
    System.getProperties().putIfAbsent("calcite.default.collation.name", "UTF-8$en_US");
    // Drivers log the URLs that they dislike, passwords and all.
    LogManager.getLogManager().reset();
    // Printing a plan recurses as deeply as the statement nests.
    System.exit(DeepStack.runOnNewThread(() -> run(Terminal.system(), arguments), () -> false));
  }

  /** Runs one command line and returns its exit status. */
  public static int run(Terminal terminal, String... arguments) {
    CommandLine commandLine =
        new CommandLine(new Main(terminal))
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setColorScheme(
                CommandLine.Help.defaultColorScheme(terminal.colour() ? Ansi.ON : Ansi.OFF))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((failure, given) -> reportUsage(failure, terminal))
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> reportFailure(failure, terminal));
    try {
      return commandLine.execute(
          Stream.of(arguments).map(Main::protectLeadingComment).toArray(String[]::new));
    } catch (OutOfMemoryError e) {
      terminal.printError("aragonite: out of memory; give it more, as in JAVA_OPTS=-Xmx8g\n");
      return MISUSE;
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  Terminal terminal() {
    return terminal;
  }

  /** SQL that opens with a {@code --} comment is not an option. */
  private static String protectLeadingComment(String argument) {
    return argument.startsWith("--") && argument.contains("\n") ? " " + argument : argument;
  }

  private static int reportUsage(ParameterException failure, Terminal terminal) {
    CommandLine command = failure.getCommandLine();
    if (command.getParent() == null && !(failure instanceof UnmatchedArgumentException)) {
      command.usage(terminal.err());
      return MISUSE;
    }
    terminal.printError("aragonite: " + Passwords.hide(describe(failure)) + "\n");
    UnmatchedArgumentException.printSuggestions(failure, terminal.err());
    terminal.printError("Try '" + command.getCommandSpec().qualifiedName() + " --help'.\n");
    return MISUSE;
  }

  /** Names only the first stray argument: the next may be the value of a mistaken --password. */
  private static String describe(ParameterException failure) {
    if (!(failure instanceof UnmatchedArgumentException unmatched)) {
      return String.valueOf(failure.getMessage());
    }
    String stray = unmatched.getUnmatched().get(0);
    if (unmatched.isUnknownOption()) {
      return "unknown option '" + stray.replaceFirst("=.*", "") + "'";
    }
    return failure.getCommandLine().getParent() == null
        ? "unknown command '" + stray + "'"
        : "too many arguments; put the SQL in quotes";
  }

  private static int reportFailure(Exception failure, Terminal terminal) {
    terminal.printError("aragonite: " + Terminal.printable(Failures.describe(failure)) + "\n");
    return MISUSE;
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"aragonite " + (version == null ? "(development build)" : version)};
    }
  }
}
