package dev.aragonite.calcite.parse;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.Locale;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.parser.SqlParser;
import org.jspecify.annotations.Nullable;

/**
 * Refuses, in one quick pass, text that would cost Calcite's parser minutes or the whole heap. The
 * parser holds every token, and is slow on a long chain of operators outside brackets.
 */
public final class TextLimits {
  public static final int MAX_CHARACTERS = 4_000_000;
  public static final int MAX_TOKENS = 1_000_000;
  public static final int MAX_BRACKET_DEPTH = 1_000;
  public static final int MAX_CASE_DEPTH = 10_000;

  /** The most operators in one chain, after {@link ChainGrouping}. */
  public static final int MAX_CHAINED_OPERATORS = 40_000;

  /** The most in one chain of those on which the parser is cubic, such as LIKE and {@code [ ]}. */
  public static final int MAX_CHAINED_SPECIAL_OPERATORS = 500;

  private static final int CHAIN_WORTH_GROUPING = 200;

  private enum Chain {
    OPERATORS("A chain of operators", MAX_CHAINED_OPERATORS),
    SPECIAL_OPERATORS(
        "A chain of LIKE, BETWEEN, [ ] and field operators", MAX_CHAINED_SPECIAL_OPERATORS),
    SET_OPERATORS("A chain of set operators", MAX_CHAINED_OPERATORS);

    private final String description;
    private final int limit;

    Chain(String description, int limit) {
      this.description = description;
      this.limit = limit;
    }
  }

  private final String text;
  private final boolean bracketsQuote;
  private final int[][] chainLengths = new int[Chain.values().length][MAX_BRACKET_DEPTH + 1];
  private int depth;
  private int openCases;
  private boolean hasLongChain;
  private @Nullable AnalysisException overlongChain;

  private TextLimits(String text, Quoting quoting) {
    this.text = text;
    this.bracketsQuote = quoting == Quoting.BRACKET;
  }

  /** The text to give to the parser, with its long chains grouped; throws if it is past a limit. */
  static String prepare(String text, SqlParser.Config config) {
    if (text.length() > MAX_CHARACTERS) {
      throw exceeded(Origin.NONE, "The statement's length", MAX_CHARACTERS, "characters");
    }
    if (text.length() <= MAX_BRACKET_DEPTH) {
      return text;
    }
    TextLimits scanned = new TextLimits(text, config.quoting()).scan();
    if (scanned.hasLongChain) {
      scanned = new TextLimits(ChainGrouping.apply(text, config), config.quoting()).scan();
    }
    if (scanned.overlongChain != null) {
      throw scanned.overlongChain;
    }
    return scanned.text;
  }

  static AnalysisException tooDeep(Origin origin) {
    return exceeded(origin, "The statement's nesting", MAX_BRACKET_DEPTH, "levels");
  }

  private static AnalysisException exceeded(Origin origin, String what, int limit, String unit) {
    return ErrorClass.LIMIT_EXCEEDED
        .at(origin, what, String.format(Locale.ROOT, "%,d %s", limit, unit))
        .toException();
  }

  private TextLimits scan() {
    int tokens = 0;
    int offset = 0;
    while (offset < text.length()) {
      if (Character.isWhitespace(text.charAt(offset))) {
        offset++;
      } else if (++tokens > MAX_TOKENS) {
        throw exceeded(Origin.NONE, "The statement's length", MAX_TOKENS, "tokens");
      } else {
        offset = token(offset);
      }
    }
    return this;
  }

  /** Accounts for the token at an offset, and returns the offset after it. */
  private int token(int start) {
    char first = text.charAt(start);
    if (text.startsWith("--", start) || text.startsWith("//", start)) {
      return after("\n", start);
    } else if (text.startsWith("/*", start)) {
      return after("*/", start + 2);
    } else if (first == '\'' || first == '"' || first == '`') {
      return after(String.valueOf(first), start + 1);
    } else if (first == '[' && bracketsQuote) {
      return after("]", start);
    } else if (Character.isJavaIdentifierPart(first)) {
      return word(start);
    }
    switch (first) {
      case '(' -> open(start);
      case '[' -> {
        count(Chain.SPECIAL_OPERATORS, start);
        open(start);
      }
      case ')', ']' -> {
        depth = Math.max(0, depth - 1);
        if (text.startsWith(".", start + 1)) {
          count(Chain.SPECIAL_OPERATORS, start);
        }
      }
      case ',' -> startExpression();
      case '.' -> {
        // Part of a qualified name or a number.
      }
      default -> count(Chain.OPERATORS, start);
    }
    return start + 1;
  }

  private int word(int start) {
    int end = start;
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    switch (text.substring(start, end).toUpperCase(Locale.ROOT)) {
      case "AND", "OR", "NOT", "IS", "IN" -> count(Chain.OPERATORS, start);
      case "LIKE", "ILIKE", "RLIKE", "SIMILAR", "BETWEEN" -> count(Chain.SPECIAL_OPERATORS, start);
      case "UNION", "INTERSECT", "EXCEPT", "MINUS" -> count(Chain.SET_OPERATORS, start);
      case "SELECT", "WHERE", "WHEN", "THEN", "ON" -> startExpression();
      case "CASE" -> {
        if (++openCases > MAX_CASE_DEPTH) {
          throw exceeded(Origin.NONE, "The nesting of CASE", MAX_CASE_DEPTH, "levels");
        }
      }
      case "END" -> openCases = Math.max(0, openCases - 1);
      default -> {
        // An operand, or a keyword that costs nothing.
      }
    }
    return end;
  }

  private void startExpression() {
    chainLengths[Chain.OPERATORS.ordinal()][depth] = 0;
    chainLengths[Chain.SPECIAL_OPERATORS.ordinal()][depth] = 0;
  }

  private void open(int offset) {
    if (++depth > MAX_BRACKET_DEPTH) {
      throw tooDeep(new LineIndex(text).origin(offset));
    }
    for (int[] lengths : chainLengths) {
      lengths[depth] = 0;
    }
  }

  private void count(Chain chain, int offset) {
    int length = ++chainLengths[chain.ordinal()][depth];
    hasLongChain |= length > CHAIN_WORTH_GROUPING && chain != Chain.SET_OPERATORS;
    if (length > chain.limit && overlongChain == null) {
      overlongChain =
          exceeded(
              new LineIndex(text).origin(offset),
              chain.description,
              chain.limit,
              "outside brackets");
    }
  }

  private int after(String terminator, int from) {
    int found = text.indexOf(terminator, from);
    return found < 0 ? text.length() : found + terminator.length();
  }
}
