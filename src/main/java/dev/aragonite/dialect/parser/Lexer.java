package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.CLIENT_COMMAND;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.COMMENT;
import static dev.aragonite.dialect.parser.TokenKind.COPY_DATA;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.HINT_END;
import static dev.aragonite.dialect.parser.TokenKind.HINT_START;
import static dev.aragonite.dialect.parser.TokenKind.ILLEGAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.NUMBERED_PARAMETER;
import static dev.aragonite.dialect.parser.TokenKind.OPERATOR;
import static dev.aragonite.dialect.parser.TokenKind.QUESTION;
import static dev.aragonite.dialect.parser.TokenKind.QUOTED_NAME;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.SELECT;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.UNCLOSED;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import java.util.Locale;
import org.apache.calcite.avatica.util.Quoting;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a dialect's text into tokens, comments included. It never fails: what it cannot read is an
 * {@code ILLEGAL} or {@code UNCLOSED} token. A statement of a script ends at each {@code
 * SEMICOLON}.
 */
public final class Lexer {
  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|";
  private static final int LONGEST_OPERATOR = 63;
  private static final int LONGEST_SYMBOL = 3;

  /** Zeros after the text, so that looking ahead needs no test for its end. */
  private static final int PADDING = 4;

  private final String source;
  private final char[] text;
  private final int length;
  private final Dialect dialect;
  private final Quoting quoting;
  private final boolean dollars;
  private final @Nullable PsqlStatement statement;
  private int position;
  private int line = 1;
  private int lineStart;
  private TokenKind previous = SEMICOLON;
  private boolean inHint;

  Lexer(String source, Dialect dialect, Quoting quoting) {
    this.source = source;
    this.length = source.length();
    this.text = new char[length + PADDING];
    source.getChars(0, length, text, 0);
    this.dialect = dialect;
    this.quoting = quoting == Quoting.BACK_TICK_BACKSLASH ? Quoting.BACK_TICK : quoting;
    this.dollars = dialect.has(Syntax.DOLLARS);
    this.statement = dialect.has(Syntax.PSQL_SCRIPTS) ? new PsqlStatement() : null;
    this.position = text[0] == '\uFEFF' ? 1 : 0;
    this.lineStart = position;
  }

  /** The next token; at the end, {@code END_OF_TEXT} for ever. */
  public Token next() {
    boolean afterData = previous == COPY_DATA;
    if (!afterData) {
      skipBlanks();
    }
    int start = position;
    int startLine = line;
    int column = start - lineStart + 1;
    TokenKind kind = afterData ? SEMICOLON : start == length ? END_OF_TEXT : scan(text[start]);
    if (kind != COMMENT && kind != CLIENT_COMMAND) {
      if (statement != null) {
        kind = statement.see(kind, previous);
        position = kind == COPY_DATA ? endOfData(position) : position;
      }
      previous = kind;
    }
    if (kind.compareTo(SEMICOLON) < 0) {
      for (int i = start; i < position - 1; i++) {
        countLine(i);
      }
    }
    int endColumn = position == start ? column : position - lineStart;
    return new Token(kind, start, position, startLine, column, line, endColumn);
  }

  private void skipBlanks() {
    for (; position < length; position++) {
      char character = text[position];
      if (character != ' ') {
        if (!isBlank(character)) {
          return;
        }
        countLine(position);
      }
    }
  }

  private static boolean isBlank(char character) {
    return character < 128
        ? character >= '\t' && character <= '\r'
        : Character.isSpaceChar(character);
  }

  private void countLine(int at) {
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
      line++;
      lineStart = at + 1;
    }
  }

  private TokenKind scan(char first) {
    if (isLetter(first)) {
      return word();
    }
    char second = text[position + 1];
    return switch (first) {
      case ',' -> take(1, COMMA);
      case '(' -> take(1, LEFT_PAREN);
      case ')' -> take(1, RIGHT_PAREN);
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> number();
      case '.' -> isDigit(second) ? number() : take(1, DOT);
      case '\'' -> quoted(first, dialect.has(Syntax.BACKSLASH_ESCAPES), STRING);
      case '"' ->
          quotesStrings(first)
              ? quoted(first, dialect.has(Syntax.BACKSLASH_ESCAPES), STRING)
              : quoted(first, false, QUOTED_NAME);
      case '`' ->
          quoting == Quoting.BACK_TICK || dialect.quoting == Quoting.BACK_TICK
              ? quoted(first, false, QUOTED_NAME)
              : take(1, ILLEGAL);
      case '[' -> quoting == Quoting.BRACKET ? quoted(']', false, QUOTED_NAME) : symbol();
      case '-' -> second == '-' ? restOfLine(COMMENT) : symbol();
      case '/' -> second == '*' ? comment() : symbol();
      case '*' -> inHint && second == '/' ? endOfHint() : symbol();
      case '$' -> dollars ? dollar() : take(1, ILLEGAL);
      case '\\' -> statement != null ? clientCommand() : take(1, ILLEGAL);
      case '?' -> question(second);
      default -> symbol();
    };
  }

  private TokenKind take(int characters, TokenKind kind) {
    position += characters;
    return kind;
  }

  private boolean quotesStrings(char quote) {
    return quote == '\''
        || (quote == '"'
            && quoting != Quoting.DOUBLE_QUOTE
            && dialect.has(Syntax.DOUBLE_QUOTED_STRINGS));
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private static boolean isLetter(char character) {
    return (character >= 'a' && character <= 'z')
        || (character >= 'A' && character <= 'Z')
        || character == '_'
        || (character >= 128
            && !Character.isIdentifierIgnorable(character)
            && (Character.isUnicodeIdentifierPart(character) || Character.isSurrogate(character)));
  }

  private int endOfWord(int from) {
    int end = from;
    while (isLetter(text[end]) || isDigit(text[end]) || (dollars && text[end] == '$')) {
      end++;
    }
    return end;
  }

  private TokenKind word() {
    int start = position;
    position = endOfWord(start);
    TokenKind prefixed =
        position == start + 1 ? prefixed(Character.toUpperCase(text[start])) : null;
    return prefixed != null ? prefixed : Spellings.find(text, start, position, WORD);
  }

  /** The string or name that a letter is the prefix of, if it is one. */
  private @Nullable TokenKind prefixed(char letter) {
    char quote = text[position];
    boolean standard = dialect.has(Syntax.STRING_PREFIXES);
    if (quotesStrings(quote)) {
      boolean known = letter == 'X' || (standard ? "ENB" : "R").indexOf(letter) >= 0;
      return known ? quoted(quote, letter == 'E', STRING) : null;
    }
    char after = text[position + 1];
    if (standard && letter == 'U' && quote == '&' && (after == '\'' || after == '"')) {
      position++;
      return quoted(after, false, after == '"' ? QUOTED_NAME : STRING);
    }
    return null;
  }

  private TokenKind quoted(char closer, boolean backslashes, TokenKind kind) {
    for (int i = position + 1; i < length; i++) {
      if (text[i] == closer && text[i + 1] != closer) {
        position = i + 1;
        return kind;
      } else if (text[i] == closer || (backslashes && text[i] == '\\')) {
        i++;
      }
    }
    return unclosed();
  }

  private TokenKind unclosed() {
    position = length;
    return UNCLOSED;
  }

  private TokenKind dollar() {
    int end = position + 1;
    if (isDigit(text[end])) {
      position = endOfDigits(end, false);
      return NUMBERED_PARAMETER;
    }
    while (isLetter(text[end]) || isDigit(text[end])) {
      end++;
    }
    if (text[end] != '$') {
      return take(1, ILLEGAL);
    }
    String tag = source.substring(position, end + 1);
    int closer = source.indexOf(tag, end + 1);
    return closer < 0 ? unclosed() : take(closer + tag.length() - position, STRING);
  }

  private int endOfDigits(int from, boolean underscores) {
    int end = from;
    while (isDigit(text[end])
        || (underscores && end > from && text[end] == '_' && isDigit(text[end + 1]))) {
      end++;
    }
    return end;
  }

  private TokenKind number() {
    int start = position;
    boolean bases = dialect.has(Syntax.NUMBER_BASES);
    if (bases && text[start] == '0' && "xXoObB".indexOf(text[start + 1]) >= 0) {
      position = endOfWord(start);
      return NUMBER;
    }
    int whole = endOfDigits(start, bases);
    int end = text[whole] == '.' ? endOfDigits(whole + 1, bases) : whole;
    if (text[end] == 'e' || text[end] == 'E') {
      int digits = text[end + 1] == '+' || text[end + 1] == '-' ? end + 2 : end + 1;
      end = isDigit(text[digits]) ? endOfDigits(digits, false) : end;
    }
    position = isLetter(text[end]) ? endOfWord(end) : end;
    if (position == end) {
      return NUMBER;
    } else if (!dialect.has(Syntax.NUMBER_SUFFIXES)) {
      return ILLEGAL;
    } else if (Literals.suffixType(source.substring(end, position), end == whole) != null) {
      return NUMBER;
    }
    return text[whole] == '.' ? ILLEGAL : WORD;
  }

  private TokenKind restOfLine(TokenKind kind) {
    position = endOfLine(position);
    return kind;
  }

  private int endOfLine(int from) {
    int end = from;
    while (end < length && text[end] != '\n' && text[end] != '\r') {
      end++;
    }
    return end;
  }

  private TokenKind comment() {
    if (text[position + 2] == '+'
        && (previous == SELECT || previous == HINT_END)
        && dialect.has(Syntax.HINTS)) {
      inHint = true;
      return take(3, HINT_START);
    }
    int depth = 0;
    for (int i = position; i < length; i++) {
      if (text[i] == '/' && text[i + 1] == '*') {
        depth++;
        i++;
      } else if (text[i] == '*' && text[i + 1] == '/') {
        i++;
        if (--depth == 0) {
          position = i + 1;
          return COMMENT;
        }
      }
    }
    return unclosed();
  }

  private TokenKind endOfHint() {
    inHint = false;
    return take(2, HINT_END);
  }

  /** {@code \g} and its kin send the statement, and {@code \copy} may have rows after it. */
  private TokenKind clientCommand() {
    int start = position;
    position = endOfLine(start);
    String command = source.substring(start, position).toLowerCase(Locale.ROOT);
    if (command.startsWith("\\copy ") && command.contains(" from stdin")) {
      position = endOfData(position);
    }
    return command.startsWith("\\g") && !command.startsWith("\\getenv")
        ? SEMICOLON
        : CLIENT_COMMAND;
  }

  /** After the line that is {@code \.}, or else after the last line that is not empty. */
  private int endOfData(int from) {
    int last = from;
    for (int end = endOfLine(from); end < length; ) {
      int start = end + 1;
      end = endOfLine(start);
      last = end > start ? end : last;
      if (end == start + 2 && text[start] == '\\' && text[start + 1] == '.') {
        break;
      }
    }
    return last;
  }

  /** A question mark is JDBC's parameter, so it joins an operator only in {@code ?| ?& ??}. */
  private TokenKind question(char second) {
    boolean joined = second == '?' || second == '&' || (second == '|' && text[position + 2] != '|');
    return joined && dialect.has(Syntax.FREE_OPERATORS) ? take(2, OPERATOR) : take(1, QUESTION);
  }

  private TokenKind symbol() {
    if (dialect.has(Syntax.FREE_OPERATORS) && OPERATOR_CHARACTERS.indexOf(text[position]) >= 0) {
      int end = endOfOperator();
      return take(end - position, Spellings.find(text, position, end, OPERATOR));
    }
    for (int size = text[position + 1] == ' ' ? 1 : LONGEST_SYMBOL; size > 0; size--) {
      TokenKind kind = Spellings.find(text, position, position + size, ILLEGAL);
      if (kind != ILLEGAL) {
        return take(size, kind);
      }
    }
    return take(1, ILLEGAL);
  }

  /** An operator of SQL's own characters does not end in a sign, so {@code a<-1} compares. */
  private int endOfOperator() {
    if (text[position] == '@' && text[position + 1] == '?') {
      return position + 2;
    }
    int end = position;
    boolean standard = true;
    while (end - position < LONGEST_OPERATOR
        && OPERATOR_CHARACTERS.indexOf(text[end]) >= 0
        && !source.startsWith("--", end)
        && !source.startsWith("/*", end)) {
      standard &= "+-*/<>=".indexOf(text[end++]) >= 0;
    }
    while (standard && end > position + 1 && (text[end - 1] == '+' || text[end - 1] == '-')) {
      end--;
    }
    return end;
  }
}
