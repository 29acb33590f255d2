package dev.aragonite.cli.input;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a script at the semicolons outside quotes and comments. It does not parse, so a statement
 * with a syntax error does not hide those after it.
 */
final class StatementSplitter {
  private final Script script;
  private final String text;
  private final Quoting quoting;
  private final List<ScriptStatement> statements = new ArrayList<>();

  // Lines are counted once, up to the start of the latest statement.
  private int counted;
  private int line = 1;
  private int lineStart;

  StatementSplitter(Script script, Quoting quoting) {
    this.script = script;
    this.text = script.text();
    this.quoting = quoting;
  }

  List<ScriptStatement> split() {
    int position = skipBlanks(0);
    while (position < text.length()) {
      int start = position;
      int end = position;
      while (position < text.length() && text.charAt(position) != ';') {
        end = endOfToken(position);
        position = skipBlanks(end);
      }
      if (end > start) {
        add(start, end);
      }
      position = skipBlanks(position + 1);
    }
    return statements;
  }

  private void add(int start, int end) {
    for (; counted < start; counted++) {
      if (text.charAt(counted) == '\n') {
        line++;
        lineStart = counted + 1;
      }
    }
    statements.add(
        new ScriptStatement(script, text.substring(start, end), line, start - lineStart + 1));
  }

  /** Skips white space and comments. An unclosed comment is left for the parser to report. */
  private int skipBlanks(int from) {
    int position = from;
    while (position < text.length()) {
      if (Character.isWhitespace(text.charAt(position))) {
        position++;
      } else if (text.startsWith("--", position) || text.startsWith("//", position)) {
        position = after("\n", position);
      } else if (text.startsWith("/*", position) && text.indexOf("*/", position + 2) >= 0) {
        position = after("*/", position + 2);
      } else {
        break;
      }
    }
    return position;
  }

  private int endOfToken(int start) {
    char first = text.charAt(start);
    if (first == '\'' || first == '"' || first == '`') {
      return endOfQuotes(start + 1, first, quoting == Quoting.BACKSLASH);
    } else if (text.regionMatches(true, start, "e'", 0, 2)) {
      return endOfQuotes(start + 2, '\'', true);
    } else if (first == '[' && quoting == Quoting.BRACKETS) {
      return endOfQuotes(start + 1, ']', false);
    } else if (quoting == Quoting.DOLLARS && text.startsWith("$$", start)) {
      return after("$$", start + 2);
    } else if (text.startsWith("/*", start)) {
      return text.length();
    }
    int end = start + 1;
    while (Character.isLetter(first)
        && end < text.length()
        && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private int endOfQuotes(int from, char quote, boolean backslashEscapes) {
    int position = from;
    while (position < text.length()) {
      char character = text.charAt(position++);
      boolean doubled =
          character == quote && position < text.length() && text.charAt(position) == quote;
      if (doubled || (character == '\\' && backslashEscapes)) {
        position++;
      } else if (character == quote) {
        return position;
      }
    }
    return text.length();
  }

  private int after(String closer, int from) {
    int found = text.indexOf(closer, from);
    return found < 0 ? text.length() : found + closer.length();
  }
}
