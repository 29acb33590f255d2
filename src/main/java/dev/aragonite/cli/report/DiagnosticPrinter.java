package dev.aragonite.cli.report;

import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Json;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.DiagnosticRenderer;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a finding for people, or as JSON. */
final class DiagnosticPrinter {
  private static final Pattern ERROR =
      Pattern.compile("(?m)\\Aerror\\[.*?]|(?<=^ {1,12}\\| {1,80})\\^+$");
  private static final Pattern WARNING = Pattern.compile("\\Awarning\\[.*?]");
  private static final Pattern HELP = Pattern.compile("(?m)^ += help:");

  private DiagnosticPrinter() {}

  static String text(Finding finding, boolean colour) {
    ScriptStatement statement = finding.statement();
    Diagnostic diagnostic = finding.diagnostic();
    Script script = statement.script();
    String text =
        DiagnosticRenderer.render(finding.severity(), diagnostic, script.name(), script::line);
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
  static String json(Finding finding) {
    Diagnostic diagnostic = finding.diagnostic();
    Origin.ViewText view = diagnostic.origin().view();
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("severity", finding.severity());
    fields.put("name", finding.name());
    fields.put("sqlState", diagnostic.sqlState());
    fields.put("message", diagnostic.message());
    fields.put("help", diagnostic.help());
    fields.put("file", finding.file());
    putSpan(fields, finding.span());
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
