package dev.aragonite.cli.input;

/** Finds the semicolons and comments outside quotes, in the SQL that Calcite's parser reads. */
final class CalciteTokens {
  private final String text;
  private final Quoting quoting;

  CalciteTokens(String text, Quoting quoting) {
    this.text = text;
    this.quoting = quoting;
  }

  /** An unclosed comment counts as code, for the parser to report. */
  void sendTo(StatementSplitter splitter) {
    int end;
    for (int start = 0; start < text.length(); start = end) {
      end = start + 1;
      if (text.charAt(start) == ';') {
        splitter.semicolon(end);
      } else if (text.startsWith("--", start) || text.startsWith("//", start)) {
        end = after("\n", start);
        splitter.comment(start, end);
      } else if (text.startsWith("/*", start) && text.indexOf("*/", start + 2) >= 0) {
        end = after("*/", start + 2);
        splitter.comment(start, end);
      } else if (!Character.isWhitespace(text.charAt(start))) {
        end = endOfToken(start);
        splitter.code(start, end);
      }
    }
  }

  private int endOfToken(int start) {
    char first = text.charAt(start);
    if (first == '\'' || first == '"' || first == '`') {
      return endOfQuotes(start + 1, first, quoting == Quoting.BACKSLASH);
    } else if (text.regionMatches(true, start, "e'", 0, 2)) {
      return endOfQuotes(start + 2, '\'', true);
    } else if (first == '[' && quoting == Quoting.BRACKETS) {
      return endOfQuotes(start + 1, ']', false);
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
