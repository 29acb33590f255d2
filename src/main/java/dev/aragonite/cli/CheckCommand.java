package dev.aragonite.cli;

import dev.aragonite.cli.output.ReportFormat;
import dev.aragonite.cli.output.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aragonite check}. */
@Command(
    name = "check",
    description = "Reports every error in the statements, without running them.")
final class CheckCommand extends StatementCommand {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), or json: one object a line for each diagnostic.")
  private ReportFormat format = ReportFormat.TEXT;

  @Override
  ReportFormat report() {
    return format;
  }

  @Override
  int run(Session session) {
    session.forEachStatement(session::analyze);
    if (format == ReportFormat.TEXT) {
      int errors = session.errors();
      session.printError(
          Words.count(session.statementCount(), "statement")
              + " checked: "
              + (errors == 0 ? "no errors" : Words.count(errors, "error"))
              + "\n");
    }
    return session.exitStatus();
  }
}
