package dev.aragonite.calcite.parse;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.parser.impl.SqlParserImpl;
import org.apache.calcite.sql.parser.impl.SqlParserImplConstants;
import org.apache.calcite.sql.parser.impl.Token;
import org.apache.calcite.sql.parser.impl.TokenMgrError;

/**
 * Puts brackets round runs of terms in long chains of AND or OR, which changes no meaning.
 *
 * <pre>
 * a OR b OR c OR d OR e OR f   =>   a OR(b OR c)OR(d OR e)OR f
 * </pre>
 *
 * <p>Calcite's parser is quadratic in the length of a chain, and cubic if its terms use LIKE,
 * BETWEEN or {@code [ ]}: a thousand of those take seconds. Each bracket takes the place of a blank
 * or ends a line, so every token keeps its line and column.
 */
final class ChainGrouping {
  private static final int TERMS_IN_GROUP = 32;
  private static final int NONE = -1;

  /** The tokens that can stand between two expressions with no bracket between them. */
  private static final Set<String> SEPARATORS =
      Set.of(
          ",",
          ";",
          ":",
          "->",
          "=>",
          "SELECT",
          "FROM",
          "WHERE",
          "HAVING",
          "QUALIFY",
          "ON",
          "BY",
          "AS",
          "SET",
          "VALUE",
          "VALUES",
          "WHEN",
          "THEN",
          "ELSE",
          "FOR",
          "MATCH_CONDITION");

  /** A run of terms that may become a group. */
  private static final class Run {
    int start = NONE;
    int terms;
  }

  /** The inside of brackets, or of CASE and END. */
  private static final class Level {
    final boolean isCase;
    final Run disjuncts = new Run();
    final Run conjuncts = new Run();
    int openBetweens;

    Level(boolean isCase) {
      this.isCase = isCase;
    }
  }

  private final String text;
  private final LineIndex lines;
  private final Map<Integer, Character> brackets = new TreeMap<>();
  private final Deque<Level> outerLevels = new ArrayDeque<>();
  private Level level = new Level(false);

  private ChainGrouping(String text) {
    this.text = text;
    this.lines = new LineIndex(text);
  }

  /** The text with groups, or as it is if its tokens cannot be told for certain. */
  static String apply(String text, SqlParser.Config config) {
    if (config.parserFactory() != SqlParserImpl.FACTORY
        && config.parserFactory() != SqlBabelParserImpl.FACTORY) {
      return text;
    }
    SqlParserImpl lexer = new SqlParserImpl(new StringReader(text));
    lexer.setTabSize(1);
    lexer.switchTo(SqlAbstractParserImpl.LexicalState.forConfig(config));
    ChainGrouping grouping = new ChainGrouping(text);
    try {
      Token previous = null;
      for (Token token = lexer.token_source.getNextToken();
          token.kind != SqlParserImplConstants.EOF;
          token = lexer.token_source.getNextToken()) {
        grouping.read(previous == null ? token : previous, token);
        previous = token;
      }
    } catch (TokenMgrError leftToTheParser) {
      return text;
    }
    return grouping.result();
  }

  private void read(Token previous, Token token) {
    if (previous.image.equals(".")) {
      return;
    }
    String word = token.image.toUpperCase(Locale.ROOT);
    switch (word) {
      case "(", "[", "{", "CASE" -> {
        outerLevels.push(level);
        level = new Level(word.equals("CASE"));
      }
      case ")", "]", "}", "END" -> {
        if (!outerLevels.isEmpty() && level.isCase == word.equals("END")) {
          level = outerLevels.pop();
        }
      }
      case "BETWEEN" -> level.openBetweens++;
      case "AND" -> {
        if (level.openBetweens > 0) {
          level.openBetweens--;
        } else {
          endTerm(level.conjuncts, previous, token);
        }
      }
      case "OR" -> {
        level.conjuncts.start = NONE;
        endTerm(level.disjuncts, previous, token);
      }
      default -> {
        if (SEPARATORS.contains(word)) {
          level.conjuncts.start = NONE;
          level.disjuncts.start = NONE;
        }
      }
    }
  }

  private void endTerm(Run run, Token last, Token connective) {
    if (run.start != NONE && ++run.terms >= TERMS_IN_GROUP && blankAfter(last) != NONE) {
      brackets.put(run.start, '(');
      brackets.put(blankAfter(last), ')');
      run.start = NONE;
    }
    if (run.start == NONE) {
      run.start = blankAfter(connective);
      run.terms = 0;
    }
  }

  private int blankAfter(Token token) {
    int offset = lines.offset(token.endLine, token.endColumn) + 1;
    return offset < text.length() && " \t\r\n".indexOf(text.charAt(offset)) >= 0 ? offset : NONE;
  }

  private String result() {
    StringBuilder out = new StringBuilder(text.length() + brackets.size());
    int copied = 0;
    for (Map.Entry<Integer, Character> bracket : brackets.entrySet()) {
      int offset = bracket.getKey();
      out.append(text, copied, offset).append(bracket.getValue().charValue());
      boolean lineBreak = text.charAt(offset) == '\r' || text.charAt(offset) == '\n';
      copied = lineBreak ? offset : offset + 1;
    }
    return out.append(text, copied, text.length()).toString();
  }
}
