package dev.aragonite.cli;

import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Json;
import dev.aragonite.cli.output.ReportFormat;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.cli.output.Words;
import dev.aragonite.crosscheck.Comparison;
import dev.aragonite.crosscheck.CrossCheck;
import dev.aragonite.crosscheck.Verdict;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aragonite crosscheck}. */
@Command(
    name = "crosscheck",
    description =
        "Gives each statement to Aragonite and to stock Calcite, and reports where they disagree.")
final class CrossCheckCommand extends StatementCommand {
  @Option(
      names = "--execute",
      description =
          "Also run each query on both and compare the rows. Statements that write are never run.")
  private boolean execute;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long each side may take over a statement (default: ${DEFAULT-VALUE}).")
  private int timeoutSeconds = 30;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (the default): disagreements and a summary; or json: one object a line for each statement.")
  private ReportFormat format = ReportFormat.TEXT;

  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);

  @Override
  boolean readsRows() {
    return true;
  }

  @Override
  int run(Session session) throws SQLException {
    if (timeoutSeconds < 1) {
      throw new MisuseException("--timeout takes a number of seconds, at least 1");
    }
    CrossCheck check = CrossCheck.on(session.connection(), Duration.ofSeconds(timeoutSeconds));
    session.forEachStatement(
        statement -> {
          Comparison comparison =
              execute ? check.execute(statement.sql()) : check.validate(statement.sql());
          counts.merge(comparison.verdict(), 1, Integer::sum);
          session.print(
              format == ReportFormat.JSON
                  ? json(statement, comparison)
                  : text(statement, comparison));
        });
    if (format == ReportFormat.TEXT) {
      session.print(summary(session.statementCount()));
    }
    return counts.keySet().stream().anyMatch(Verdict::isDisagreement)
        ? Main.FINDINGS
        : session.exitStatus();
  }

  private static String text(ScriptStatement statement, Comparison comparison) {
    if (!comparison.verdict().isDisagreement() && comparison.verdict() != Verdict.UNDECIDED) {
      return "";
    }
    String details =
        comparison.details().stream().map(detail -> detail.indent(2)).collect(Collectors.joining());
    return Terminal.printable(
        statement.place() + ": " + comparison.verdict().description() + "\n" + details + "\n");
  }

  private static String json(ScriptStatement statement, Comparison comparison) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("file", statement.script().name());
    fields.put("line", statement.line());
    fields.put("sql", statement.sql());
    fields.put("verdict", comparison.verdict().name());
    fields.put("disagreement", comparison.verdict().isDisagreement());
    fields.put("details", comparison.details());
    return Json.of(fields) + "\n";
  }

  private String summary(int statements) {
    StringBuilder summary = new StringBuilder(Words.count(statements, "statement") + " compared\n");
    counts.forEach(
        (verdict, count) -> summary.append("  " + verdict.description() + ": " + count + "\n"));
    return summary.toString();
  }
}
