package dev.aragonite.calcite.parse;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.avatica.util.Quoting;

/**
 * Refuses, in one quick pass, text that would cost Calcite's parser minutes or the whole heap. The
 * parser holds every token, and is quadratic in the length of a chain of operators.
 */
public final class TextLimits {
  public static final int MAX_CHARACTERS = 4_000_000;
  public static final int MAX_TOKENS = 1_000_000;
  public static final int MAX_BRACKET_DEPTH = 1_000;

  /** The most operators in one expression, or set operators in one query, outside brackets. */
  public static final int MAX_CHAINED_OPERATORS = 40_000;

  private static final Set<String> OPERATOR_WORDS = Set.of("AND", "OR", "NOT", "IS", "IN", "LIKE");
  private static final Set<String> SET_OPERATORS = Set.of("UNION", "INTERSECT", "EXCEPT", "MINUS");
  private static final Set<String> EXPRESSION_STARTS = Set.of("SELECT", "WHEN", "THEN", "ON");

  private final String text;
  private final boolean bracketsQuote;
  private final int[] operators = new int[MAX_BRACKET_DEPTH + 1];
  private final int[] setOperators = new int[MAX_BRACKET_DEPTH + 1];
  private int depth;

  private TextLimits(String text, Quoting quoting) {
    this.text = text;
    this.bracketsQuote = quoting == Quoting.BRACKET;
  }

  static void check(String text, Quoting quoting) {
    if (text.length() > MAX_CHARACTERS) {
      throw exceeded(Origin.NONE, "The statement's length", MAX_CHARACTERS, "characters");
    }
    if (text.length() > MAX_BRACKET_DEPTH) {
      new TextLimits(text, quoting).scan();
    }
  }

  static AnalysisException tooDeep(Origin origin) {
    return exceeded(origin, "The statement's nesting", MAX_BRACKET_DEPTH, "levels");
  }

  private static AnalysisException exceeded(Origin origin, String what, int limit, String unit) {
    return ErrorClass.LIMIT_EXCEEDED
        .at(origin, what, String.format(Locale.ROOT, "%,d %s", limit, unit))
        .toException();
  }

  private void scan() {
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
      case '(', '[' -> open(start);
      case ')', ']' -> depth = Math.max(0, depth - 1);
      case ',' -> operators[depth] = 0;
      default -> count(operators, start);
    }
    return start + 1;
  }

  private int word(int start) {
    int end = start;
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    // Only a text this long can hold too long a chain.
    if (text.length() > MAX_CHAINED_OPERATORS) {
      String word = text.substring(start, end).toUpperCase(Locale.ROOT);
      if (OPERATOR_WORDS.contains(word)) {
        count(operators, start);
      } else if (SET_OPERATORS.contains(word)) {
        count(setOperators, start);
      } else if (EXPRESSION_STARTS.contains(word)) {
        operators[depth] = 0;
      }
    }
    // The dot of a qualified name or a number is no operator.
    return text.startsWith(".", end) ? end + 1 : end;
  }

  private void open(int offset) {
    if (++depth > MAX_BRACKET_DEPTH) {
      throw tooDeep(SyntaxErrors.originAt(text, offset));
    }
    operators[depth] = 0;
    setOperators[depth] = 0;
  }

  private void count(int[] chains, int offset) {
    if (++chains[depth] > MAX_CHAINED_OPERATORS) {
      Origin origin = SyntaxErrors.originAt(text, offset);
      throw exceeded(origin, "A chain of operators", MAX_CHAINED_OPERATORS, "outside brackets");
    }
  }

  private int after(String terminator, int from) {
    int found = text.indexOf(terminator, from);
    return found < 0 ? text.length() : found + terminator.length();
  }
}
