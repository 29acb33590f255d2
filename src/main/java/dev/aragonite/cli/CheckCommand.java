package dev.aragonite.cli;

import dev.aragonite.analysis.Profile;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.output.Words;
import dev.aragonite.cli.report.Baseline;
import dev.aragonite.cli.report.DiagnosticFormat;
import dev.aragonite.cli.report.Report;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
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
      description =
          "text (the default); json, one object a line for each diagnostic; sarif; or github, for annotations in GitHub Actions.")
  private DiagnosticFormat format = DiagnosticFormat.TEXT;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Report only the errors that are not in this file.")
  private @Nullable Path baselineToRead;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Write the errors to this file, for --baseline, instead of reporting them.")
  private @Nullable Path baselineToWrite;

  private @Nullable Baseline baseline;

  @Override
  boolean readsDefinitions(Profile profile) {
    return profile == Profile.POSTGRESQL;
  }

  @Override
  Report.Settings report() {
    if (baselineToRead != null && baselineToWrite != null) {
      throw new MisuseException("give --baseline or --write-baseline, not both");
    } else if (baselineToRead != null) {
      baseline = Baseline.read(baselineToRead);
    } else if (baselineToWrite != null) {
      baseline = Baseline.recording(baselineToWrite);
    }
    return new Report.Settings(format, baseline);
  }

  @Override
  int run(Session session) {
    session.forEachStatement(session::analyze);
    session.report().finish();
    if (baseline != null && baselineToWrite != null) {
      baseline.write();
      session.printError(
          Words.count(baseline.size(), "error") + " written to " + baselineToWrite + "\n");
    } else if (format == DiagnosticFormat.TEXT || format == DiagnosticFormat.GITHUB) {
      session.printError(summary(session));
    }
    return session.exitStatus();
  }

  private String summary(Session session) {
    Report report = session.report();
    return Words.count(session.statementCount(), "statement")
        + " checked: "
        + (report.errors() == 0 ? "no errors" : Words.count(report.errors(), "error"))
        + unlessNone(report.silenced(), "silenced")
        + unlessNone(report.accepted(), "in the baseline")
        + unlessNone(baseline == null ? 0 : baseline.size(), "of the baseline no longer found")
        + "\n";
  }

  private static String unlessNone(int count, String what) {
    return count == 0 ? "" : "; " + count + " " + what;
  }
}
