package dev.aragonite.calcite.parse;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Rewrites the errors of Calcite's parser, which list every token that could have come next. */
final class SyntaxErrors {
  private static final int MOST_EXPECTED_TOKENS = 5;
  private static final int LONGEST_QUOTED_TOKEN = 40;
  private static final String NAME = "a name";

  private SyntaxErrors() {}

  static Diagnostic describe(SqlParseException failure, String text) {
    Throwable cause = failure.getCause();
    if (cause instanceof OutOfMemoryError) {
      return ErrorClass.OUT_OF_MEMORY.at(Origin.NONE);
    }
    Origin origin = originOf(failure.getPos());
    String message = Objects.toString(failure.getMessage(), "Syntax error");
    if (message.startsWith("Lexical error")) {
      return message.contains("<EOF>")
          ? atEnd(text).withHelp("A quote or a comment is not closed")
          : ErrorClass.PARSE_ERROR
              .at(origin, "Unexpected character")
              .withHelp(nameIfUnusual(tokenAt(origin, text)));
    }
    if (failure.getExpectedTokenSequences() == null) {
      return ErrorClass.PARSE_ERROR.at(origin, message.lines().findFirst().orElse(message));
    }
    if (message.startsWith("Encountered \"<EOF>\"")) {
      return atEnd(text).withHelp(expected(failure));
    }
    String token = tokenAt(origin, text);
    if (token.isBlank()) {
      return ErrorClass.PARSE_ERROR.at(origin, "Unexpected end of the expression");
    }
    Diagnostic error = ErrorClass.PARSE_ERROR.at(origin, "Unexpected '" + token + "'");
    if (token.equals("'") || token.equals("\"") || token.equals("`")) {
      return error.withHelp("This quote is not closed, or is not a quote of this dialect");
    }
    if (isWord(token) && nextTokens(failure).contains(NAME)) {
      return error.withHelp("It is a keyword: quote it if it is meant as a name");
    }
    return error.withHelp(expected(failure));
  }

  static Origin originOf(@Nullable SqlParserPos position) {
    return position == null ? Origin.NONE : Positions.origin(position, null);
  }

  private static Diagnostic atEnd(String text) {
    Origin end = new LineIndex(text).origin(Math.max(0, text.stripTrailing().length() - 1));
    return ErrorClass.PARSE_ERROR.at(end, "Unexpected end of the statement");
  }

  private static boolean isWord(String token) {
    return !token.isEmpty() && Character.isLetter(token.charAt(0));
  }

  /** Pasted text brings characters that look like a space or a quote, or cannot be seen at all. */
  private static @Nullable String nameIfUnusual(String token) {
    int character = token.isEmpty() ? ' ' : token.codePointAt(0);
    return character >= ' ' && character <= '~'
        ? null
        : "It is U+%04X, %s".formatted(character, Character.getName(character));
  }

  private static String tokenAt(Origin origin, String text) {
    String line = text.lines().skip(Math.max(0, origin.line() - 1)).findFirst().orElse("");
    int start = Math.max(0, Math.min(origin.column() - 1, line.length()));
    int end = origin.endLine() > origin.line() ? line.length() : origin.endColumn();
    end = Math.min(Math.min(end, line.length()), start + LONGEST_QUOTED_TOKEN);
    return line.substring(start, Math.max(start, end));
  }

  private static Set<String> nextTokens(SqlParseException failure) {
    Set<String> tokens = new TreeSet<>();
    for (int[] sequence : failure.getExpectedTokenSequences()) {
      String image = failure.getTokenImages()[sequence[0]];
      if (image.endsWith("IDENTIFIER>")) {
        tokens.add(NAME);
      } else if (image.equals("<EOF>")) {
        tokens.add("the end of the statement");
      } else if (image.startsWith("<")) {
        tokens.add("a literal");
      } else {
        tokens.add(image.replace('"', '\''));
      }
    }
    return tokens;
  }

  /** What may come at the error, if that is a short list. */
  private static @Nullable String expected(SqlParseException failure) {
    Set<String> tokens = nextTokens(failure);
    return tokens.isEmpty() || tokens.size() > MOST_EXPECTED_TOKENS
        ? null
        : "Expected " + String.join(" or ", tokens);
  }
}
