package dev.aragonite.cli.report;

import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.tree.Origin;

/**
 * A diagnostic of one statement.
 *
 * @param severity {@code error} or {@code warning}
 * @param diagnostic placed by the script's lines, or by those of a view's text
 */
record Finding(String severity, ScriptStatement statement, Diagnostic diagnostic) {
  String name() {
    return diagnostic.errorClass().name();
  }

  String file() {
    return statement.script().name();
  }

  /** The place in the file; for an error in a view, the statement's start. */
  Origin span() {
    return diagnostic.origin().view() == null ? diagnostic.origin() : statement.start();
  }

  /** The message and its help, for the formats that have one text. */
  String text() {
    Origin origin = diagnostic.origin();
    return diagnostic.message()
        + (origin.view() == null ? "" : ", at " + origin)
        + (diagnostic.help() == null ? "" : "\n" + diagnostic.help());
  }
}
