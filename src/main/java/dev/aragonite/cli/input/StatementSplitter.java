package dev.aragonite.cli.input;

import dev.aragonite.dialect.parser.Lexer;
import dev.aragonite.dialect.parser.Token;
import dev.aragonite.dialect.parser.TokenKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers a script's tokens into statements. It does not parse, so a statement with a syntax error
 * does not hide those after it.
 */
final class StatementSplitter {
  private final Script script;
  private final String text;
  private final List<ScriptStatement> statements = new ArrayList<>();
  private List<String> comments = new ArrayList<>();

  /** Those of the statement that has just ended, until its line does too. */
  private List<String> lastComments = comments;

  private int lastEnd;
  private int start = -1;
  private int end;

  // Lines are counted once, up to the start of the latest statement.
  private int counted;
  private int line = 1;
  private int lineStart;

  StatementSplitter(Script script) {
    this.script = script;
    this.text = script.text();
  }

  void read(Lexer lexer) {
    for (Token token = lexer.next(); token.kind() != TokenKind.END_OF_TEXT; token = lexer.next()) {
      switch (token.kind()) {
        case SEMICOLON -> semicolon(token.end());
        case COMMENT -> comment(token.start(), token.end());
        case CLIENT_COMMAND -> {}
        default -> code(token.start(), token.end());
      }
    }
  }

  void code(int from, int to) {
    start = start < 0 ? from : start;
    end = to;
  }

  void comment(int from, int to) {
    if (start >= 0 || text.substring(lastEnd, from).contains("\n")) {
      lastComments = comments;
    }
    lastComments.add(text.substring(from, to));
    lastEnd = to - 1;
  }

  void semicolon(int after) {
    if (start < 0) {
      return;
    }
    for (; counted < start; counted++) {
      if (text.charAt(counted) == '\n') {
        line++;
        lineStart = counted + 1;
      }
    }
    statements.add(
        new ScriptStatement(
            script, text.substring(start, end), line, start - lineStart + 1, comments));
    lastComments = comments;
    comments = new ArrayList<>();
    lastEnd = after;
    start = -1;
  }

  List<ScriptStatement> finish() {
    semicolon(text.length());
    return statements;
  }
}
