package dev.aragonite.diagnostic;

import dev.aragonite.tree.Origin;
import java.util.function.IntFunction;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Shows a diagnostic as a compiler does: the message, the source line with its span, the fix. */
@API(status = API.Status.STABLE)
public final class DiagnosticRenderer {
  /** Generated SQL often comes as one huge line, of which only the part near the span is shown. */
  private static final int CONTEXT_WIDTH = 60;

  private DiagnosticRenderer() {}

  /**
   * Renders an error.
   *
   * @param sourceName what to call the text, such as a file's name
   * @param sql the text that the diagnostic's span refers to, unless the span is in a view
   */
  public static String render(Diagnostic diagnostic, String sourceName, String sql) {
    return render("error", diagnostic, sourceName, sql);
  }

  /** Renders a diagnostic under a heading such as "warning". */
  public static String render(
      String severity, Diagnostic diagnostic, String sourceName, String sql) {
    return render(severity, diagnostic, sourceName, number -> line(sql, number));
  }

  /** Renders a diagnostic of a long text, whose lines the caller looks up by number, from 1. */
  public static String render(
      String severity,
      Diagnostic diagnostic,
      String sourceName,
      IntFunction<@Nullable String> lines) {
    StringBuilder out = new StringBuilder();
    out.append(severity).append('[').append(diagnostic.errorClass()).append(", ");
    out.append(diagnostic.sqlState()).append("]: ").append(diagnostic.message()).append('\n');
    Origin origin = diagnostic.origin();
    Origin.ViewText view = origin.view();
    String gutter = " ".repeat(Integer.toString(origin.line()).length());
    if (origin.isKnown()) {
      out.append(gutter).append("--> ").append(view == null ? sourceName : "view " + view.name());
      out.append(':').append(origin.line()).append(':').append(origin.column()).append('\n');
      String line = view == null ? lines.apply(origin.line()) : line(view.sql(), origin.line());
      if (line != null) {
        appendSpan(out, gutter, line, origin);
      }
    }
    if (diagnostic.help() != null) {
      out.append(gutter).append(" = help: ").append(diagnostic.help()).append('\n');
    }
    return out.toString();
  }

  private static @Nullable String line(String text, int number) {
    return text.lines().skip(number - 1L).findFirst().orElse(null);
  }

  private static void appendSpan(StringBuilder out, String gutter, String line, Origin origin) {
    int start = Math.max(0, Math.min(origin.column() - 1, line.length()));
    int spanEnd = origin.endLine() > origin.line() ? line.length() : origin.endColumn();
    int end =
        Math.max(start, Math.min(Math.min(spanEnd, line.length()), start + 2 * CONTEXT_WIDTH));
    boolean fits = line.length() <= 3 * CONTEXT_WIDTH;
    int from = fits ? 0 : Math.max(0, start - CONTEXT_WIDTH);
    int to = fits ? line.length() : Math.min(line.length(), end + CONTEXT_WIDTH);
    String lead = from > 0 ? "..." : "";
    out.append(origin.line()).append(" | ").append(lead);
    out.append(line.substring(from, to).replace('\t', ' ')).append(to < line.length() ? "..." : "");
    out.append('\n').append(gutter).append(" | ");
    out.append(" ".repeat(lead.length() + line.codePointCount(from, start)));
    out.append("^".repeat(Math.max(1, line.codePointCount(start, end)))).append('\n');
  }
}
