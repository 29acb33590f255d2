package dev.aragonite.cli.report;

import com.google.common.base.Splitter;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The diagnostics of one run. */
public final class Report {
  private static final Pattern IGNORE =
      Pattern.compile("(?i)^\\W*aragonite:\\s*ignore\\s+(\\w++(?:\\s*+,\\s*+\\w++)*+)");

  /**
   * How {@code check} reports.
   *
   * @param baseline the errors that are not to be reported, if any
   */
  public record Settings(DiagnosticFormat format, @Nullable Baseline baseline) {}

  private final Consumer<String> sink;
  private final @Nullable Settings settings;
  private final boolean colour;
  private final List<Finding> held = new ArrayList<>();
  private int errors;
  private int silenced;
  private int accepted;

  /** Without settings, everything is reported, as text. */
  public Report(Consumer<String> sink, @Nullable Settings settings, boolean colour) {
    this.sink = sink;
    this.settings = settings;
    this.colour = colour;
  }

  public void error(ScriptStatement statement, Diagnostic diagnostic) {
    Finding error = new Finding("error", statement, statement.locate(diagnostic));
    if (isSilenced(error)) {
      silenced++;
    } else if (settings != null && settings.baseline != null && settings.baseline.accepts(error)) {
      accepted++;
    } else {
      errors++;
      write(error);
    }
  }

  public void warning(ScriptStatement statement, Diagnostic diagnostic) {
    Finding warning = new Finding("warning", statement, statement.locate(diagnostic));
    if (!isSilenced(warning)) {
      write(warning);
    }
  }

  private boolean isSilenced(Finding finding) {
    return settings != null
        && finding.statement().comments().stream()
            .flatMap(comment -> IGNORE.matcher(comment).results())
            .flatMap(names -> Splitter.on(',').trimResults().splitToStream(names.group(1)))
            .anyMatch(finding.name()::equalsIgnoreCase);
  }

  private void write(Finding finding) {
    switch (settings == null ? DiagnosticFormat.TEXT : settings.format) {
      case TEXT -> sink.accept(DiagnosticPrinter.text(finding, colour));
      case JSON -> sink.accept(DiagnosticPrinter.json(finding));
      case GITHUB -> sink.accept(BuildFormats.github(finding));
      case SARIF -> held.add(finding);
    }
  }

  /** Writes what had to wait for the end of the run. */
  public void finish() {
    if (settings != null && settings.format == DiagnosticFormat.SARIF) {
      sink.accept(BuildFormats.sarif(held));
    }
  }

  public int errors() {
    return errors;
  }

  /** How many errors a comment has silenced. */
  public int silenced() {
    return silenced;
  }

  /** How many errors the baseline has accepted. */
  public int accepted() {
    return accepted;
  }
}
