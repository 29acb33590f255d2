package dev.aragonite.cli.output;

import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.DiagnosticRenderer;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints the diagnostics of statements at their place in the script. */
public final class DiagnosticPrinter {
  private static final Pattern ERROR =
      Pattern.compile("(?m)\\Aerror\\[.*?]|(?<=^ {1,12}\\| {1,80})\\^+$");
  private static final Pattern WARNING = Pattern.compile("\\Awarning\\[.*?]");
  private static final Pattern HELP = Pattern.compile("(?m)^ += help:");

  private final Consumer<String> sink;
  private final ReportFormat format;
  private final boolean colour;

  public DiagnosticPrinter(Consumer<String> sink, ReportFormat format, boolean colour) {
    this.sink = sink;
    this.format = format;
    this.colour = colour;
  }

  public void error(ScriptStatement statement, Diagnostic diagnostic) {
    print("error", statement, diagnostic);
  }

  public void warning(ScriptStatement statement, Diagnostic diagnostic) {
    print("warning", statement, diagnostic);
  }

  private void print(String severity, ScriptStatement statement, Diagnostic diagnostic) {
    Diagnostic located = statement.locate(diagnostic);
    sink.accept(
        format == ReportFormat.JSON
            ? json(severity, statement, located)
            : text(severity, statement, located));
  }

  private String text(String severity, ScriptStatement statement, Diagnostic diagnostic) {
    Script script = statement.script();
    String text = DiagnosticRenderer.render(severity, diagnostic, script.name(), script::line);
    if (diagnostic.origin().view() != null) {
      text += "  = note: the view is used by the statement at " + statement.place() + "\n";
    }
    text = Terminal.printable(text) + "\n";
    return colour ? paint(HELP, "36", paint(WARNING, "33", paint(ERROR, "31", text))) : text;
  }

  private static String paint(Pattern part, String colourCode, String text) {
    return part.matcher(text).replaceAll("\033[1;" + colourCode + "m$0\033[0m");
  }

  /** The position is always in the file; for an error in a view it is the statement's start. */
  private static String json(String severity, ScriptStatement statement, Diagnostic diagnostic) {
    Origin.ViewText view = diagnostic.origin().view();
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("severity", severity);
    fields.put("name", diagnostic.errorClass().name());
    fields.put("sqlState", diagnostic.sqlState());
    fields.put("message", diagnostic.message());
    fields.put("help", diagnostic.help());
    fields.put("file", statement.script().name());
    putSpan(fields, view == null ? diagnostic.origin() : statement.start());
    if (view != null) {
      Map<String, @Nullable Object> inView = new LinkedHashMap<>();
      inView.put("name", view.name());
      putSpan(inView, diagnostic.origin());
      fields.put("view", inView);
    }
    return Json.of(fields) + "\n";
  }

  private static void putSpan(Map<String, @Nullable Object> fields, Origin span) {
    fields.put("line", span.line());
    fields.put("column", span.column());
    fields.put("endLine", span.endLine());
    fields.put("endColumn", span.endColumn());
  }
}
