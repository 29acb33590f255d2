package dev.aragonite.dialect.parser;

import static dev.aragonite.diagnostic.ErrorClass.PARSE_ERROR;
import static dev.aragonite.dialect.parser.TokenKind.CLIENT_COMMAND;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.COMMENT;
import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.GREATER;
import static dev.aragonite.dialect.parser.TokenKind.ILLEGAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.SHIFT_RIGHT;
import static dev.aragonite.dialect.parser.TokenKind.UNCLOSED;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.calcite.parse.TextLimits;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * The tokens of a text and the place in them. The grammar is static methods that take a parser. It
 * decides by looking ahead, and never goes back, so its time is linear.
 */
public final class Parser {
  /** Of expressions, queries, joins and types within one another. */
  static final int MAX_DEPTH = 10_000;

  private static final int LONGEST_QUOTED_TOKEN = 40;

  final Dialect dialect;
  final Casing unquotedCasing;
  final Casing quotedCasing;

  /** How many question marks have been read. */
  int parameters;

  final Map<String, Integer> namedParameters = new HashMap<>();

  private final String text;
  private final Token[] tokens;
  private final int last;
  private final Brackets brackets;
  private int index;
  private Token current;
  private int depth;

  private Parser(
      String text, Dialect dialect, Quoting quoting, Casing unquotedCasing, Casing quotedCasing) {
    // The rows of a COPY are one token, however many they are.
    if (text.length() > TextLimits.MAX_CHARACTERS && !text.regionMatches(true, 0, "COPY ", 0, 5)) {
      throw pastLimit(
          Origin.NONE, "The statement's length", TextLimits.MAX_CHARACTERS + " characters");
    }
    this.text = text;
    this.dialect = dialect;
    this.unquotedCasing = unquotedCasing;
    this.quotedCasing = quotedCasing;
    Lexer lexer = new Lexer(text, dialect, quoting);
    Token[] read = new Token[Math.min(text.length() / 4, TextLimits.MAX_TOKENS) + 8];
    int count = 0;
    Token token;
    do {
      token = lexer.next();
      if (token.kind() != COMMENT && token.kind() != CLIENT_COMMAND) {
        read = count < read.length ? read : Arrays.copyOf(read, count * 2);
        read[count++] = token;
      }
      if (count > TextLimits.MAX_TOKENS) {
        throw pastLimit(Origin.NONE, "The statement's length", TextLimits.MAX_TOKENS + " tokens");
      }
    } while (token.kind() != END_OF_TEXT);
    this.tokens = read;
    this.last = count - 1;
    this.current = read[0];
    this.brackets = new Brackets(read, count);
  }

  /** Reads the whole text as one thing, on a larger stack if need be. */
  public static <T> T run(
      String text,
      Dialect dialect,
      Quoting quoting,
      Casing unquotedCasing,
      Casing quotedCasing,
      Function<Parser, T> grammar) {
    return DeepStack.runPure(
        () -> {
          Parser parser = new Parser(text, dialect, quoting, unquotedCasing, quotedCasing);
          T result = grammar.apply(parser);
          if (!parser.at(END_OF_TEXT)) {
            throw parser.expected("the end of the text");
          }
          return result;
        });
  }

  public boolean has(Syntax syntax) {
    return dialect.has(syntax);
  }

  // Looking

  public Token token() {
    return current;
  }

  public Token token(int ahead) {
    return tokens[Math.min(index + ahead, last)];
  }

  /** The token last taken. */
  public Token previous() {
    return tokens[Math.max(0, index - 1)];
  }

  public TokenKind kind() {
    return current.kind();
  }

  public TokenKind kind(int ahead) {
    return token(ahead).kind();
  }

  public boolean at(TokenKind kind) {
    return current.kind() == kind;
  }

  public boolean at(TokenKind kind, TokenKind next) {
    return at(kind) && kind(1) == next;
  }

  public boolean atEndOfStatement() {
    return at(END_OF_TEXT) || at(SEMICOLON);
  }

  public boolean atWord(String word) {
    return isWord(0, word);
  }

  /** Whether a token is this unquoted word, in any case. */
  public boolean isWord(int ahead, String word) {
    Token token = token(ahead);
    return token.end() - token.start() == word.length()
        && token.kind().isWord()
        && text.regionMatches(true, token.start(), word, 0, word.length());
  }

  /** How far ahead the token is that follows the partner of an opening parenthesis. */
  public int afterParentheses(int ahead) {
    return brackets.closer(Math.min(index + ahead, last)) + 1 - index;
  }

  /** Whether a token is a parenthesis that holds a query and nothing else. */
  public boolean opensQuery(int ahead) {
    return brackets.holdsQuery(Math.min(index + ahead, last));
  }

  // Taking

  public Token next() {
    Token taken = current;
    if (index < last) {
      current = tokens[++index];
    }
    return taken;
  }

  public boolean accept(TokenKind kind) {
    return at(kind) && skip(1);
  }

  /** Takes both or neither. */
  public boolean accept(TokenKind kind, TokenKind next) {
    return at(kind, next) && skip(2);
  }

  /** Takes all of the words or none. */
  public boolean acceptWord(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!isWord(i, words[i])) {
        return false;
      }
    }
    return skip(words.length);
  }

  /** Always true, to end a condition. */
  public boolean skip(int count) {
    index = Math.min(index + count, last);
    current = tokens[index];
    return true;
  }

  /** Passes over what is left of the statement, from any depth. */
  public void skipStatement() {
    while (!atEndOfStatement()) {
      next();
    }
    depth = 0;
  }

  public Token expect(TokenKind kind) {
    if (!at(kind)) {
      String spelling = kind.spelling();
      throw expected(
          spelling == null
              ? "a " + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ')
              : kind.isWord() ? spelling : "'" + spelling + "'");
    }
    return next();
  }

  public void expectWord(String... words) {
    for (String word : words) {
      if (!acceptWord(word)) {
        throw expected(word);
      }
    }
  }

  /** Takes one {@code >}, though the lexer has joined it to the next. */
  public void expectClosingAngle() {
    TokenKind rest =
        switch (kind()) {
          case SHIFT_RIGHT -> GREATER;
          case SHIFT_RIGHT_UNSIGNED -> SHIFT_RIGHT;
          case GREATER_EQUALS -> EQUALS;
          default -> null;
        };
    if (rest == null) {
      expect(GREATER);
      return;
    }
    int line = current.line();
    int column = current.column();
    tokens[index - 1] =
        new Token(GREATER, current.start(), current.start() + 1, line, column, line, column);
    current =
        new Token(
            rest, current.start() + 1, current.end(), line, column + 1, line, current.endColumn());
    tokens[index] = current;
  }

  /** One or more, with commas between. */
  public SqlNodeList list(Function<Parser, ? extends SqlNode> item) {
    Token start = current;
    List<SqlNode> items = new ArrayList<>();
    do {
      items.add(item.apply(this));
    } while (accept(COMMA));
    return SqlNodeList.of(span(start), items);
  }

  /** One or more, with commas between, in parentheses. */
  public SqlNodeList parenthesized(Function<Parser, ? extends SqlNode> item) {
    Token start = expect(LEFT_PAREN);
    List<SqlNode> items = new ArrayList<>();
    do {
      items.add(item.apply(this));
    } while (accept(COMMA));
    if (!accept(RIGHT_PAREN)) {
      throw expected("',' or ')'");
    }
    return SqlNodeList.of(span(start), items);
  }

  /** Around each rule that can come back to itself. */
  public void enter() {
    if (++depth > MAX_DEPTH) {
      throw pastLimit(current.origin(), "The nesting of the statement", MAX_DEPTH + " levels");
    }
  }

  public void leave() {
    depth--;
  }

  // Making

  public String text(Token token) {
    return text.substring(token.start(), token.end());
  }

  public char firstCharacter(Token token) {
    return text.charAt(token.start());
  }

  public String upperText(Token token) {
    return text(token).toUpperCase(Locale.ROOT);
  }

  /** The text from a token to the last one taken, as it was written. */
  public String textFrom(Token start) {
    return text.substring(start.start(), Math.max(start.start(), previous().end()));
  }

  /** From a token to the last one taken. */
  public SqlParserPos span(Token start) {
    Token end = previous();
    return end.start() < start.start()
        ? start.position()
        : new SqlParserPos(start.line(), start.column(), end.endLine(), end.endColumn());
  }

  /** A call that spans from a token to the last one taken. */
  public SqlCall call(SqlOperator operator, Token start, SqlNode... operands) {
    return new SqlBasicCall(operator, ImmutableList.copyOf(operands), span(start));
  }

  public SqlCall call(SqlOperator operator, Token start, List<SqlNode> operands) {
    return new SqlBasicCall(operator, ImmutableList.copyOf(operands), span(start));
  }

  // Failing

  /** The error for the current token, where something else was wanted. */
  public AnalysisException expected(String wanted) {
    String found = text(current).lines().findFirst().orElse("");
    found = found.substring(0, Math.min(found.length(), LONGEST_QUOTED_TOKEN));
    Diagnostic error =
        switch (kind()) {
          case END_OF_TEXT, SEMICOLON ->
              PARSE_ERROR.at(previous().origin(), "Unexpected end of the statement");
          case UNCLOSED ->
              PARSE_ERROR.at(
                  new Origin(current.line(), current.column(), current.line(), current.column()),
                  (found.startsWith("/*") ? "This comment" : "This quote") + " is not closed");
          // A string may be a password.
          case STRING -> PARSE_ERROR.at(current.origin(), "Unexpected string");
          default -> PARSE_ERROR.at(current.origin(), "Unexpected '" + found + "'");
        };
    String help = "Expected " + wanted;
    if (at(ILLEGAL) && (found.charAt(0) < ' ' || found.charAt(0) > '~')) {
      help =
          "It is U+%04X, %s".formatted((int) found.charAt(0), Character.getName(found.charAt(0)));
    }
    return (at(UNCLOSED) ? error : error.withHelp(help)).toException();
  }

  /** An error in what was read from a token on. */
  public AnalysisException error(ErrorClass errorClass, Token start, Object... arguments) {
    SqlParserPos span = span(start);
    Origin origin =
        new Origin(start.line(), start.column(), span.getEndLineNum(), span.getEndColumnNum());
    return errorClass.at(origin, arguments).toException();
  }

  public static AnalysisException pastLimit(Origin origin, String what, String limit) {
    return ErrorClass.LIMIT_EXCEEDED.at(origin, what, limit).toException();
  }
}
