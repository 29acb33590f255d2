package dev.aragonite.cli.input;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * One statement, from its first token to its last, and the place in its script where it starts.
 *
 * @param comments those before it, inside it, and after it on its last line
 */
public record ScriptStatement(
    Script script, String sql, int line, int column, List<String> comments) {
  /** Where the statement starts, as {@code file:line}. */
  public String place() {
    return script.name() + ":" + line;
  }

  public Origin start() {
    return new Origin(line, column, line, column);
  }

  /**
   * Moves a diagnostic from the statement's own lines and columns to the script's. One that has no
   * span is put at the statement's start; a span in a view's text stays there.
   */
  public Diagnostic locate(Diagnostic diagnostic) {
    Origin origin = diagnostic.origin();
    if (!origin.isKnown()) {
      return diagnostic.withOrigin(start());
    }
    if (origin.view() != null) {
      return diagnostic;
    }
    return diagnostic.withOrigin(
        new Origin(
            line + origin.line() - 1,
            scriptColumn(origin.line(), origin.column()),
            line + origin.endLine() - 1,
            scriptColumn(origin.endLine(), origin.endColumn())));
  }

  private int scriptColumn(int ownLine, int ownColumn) {
    return ownLine == 1 ? column + ownColumn - 1 : ownColumn;
  }
}
