package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.CLUSTER;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DISTRIBUTE;
import static dev.aragonite.dialect.parser.TokenKind.EXCEPT;
import static dev.aragonite.dialect.parser.TokenKind.FETCH;
import static dev.aragonite.dialect.parser.TokenKind.FOR;
import static dev.aragonite.dialect.parser.TokenKind.IN;
import static dev.aragonite.dialect.parser.TokenKind.INTERSECT;
import static dev.aragonite.dialect.parser.TokenKind.IS;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.LIMIT;
import static dev.aragonite.dialect.parser.TokenKind.MINUS;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.OFFSET;
import static dev.aragonite.dialect.parser.TokenKind.ORDER;
import static dev.aragonite.dialect.parser.TokenKind.PIPE;
import static dev.aragonite.dialect.parser.TokenKind.QUOTED_NAME;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.SORT;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.UNION;

import dev.aragonite.calcite.parse.TextLimits;
import java.util.EnumSet;
import java.util.Set;

/**
 * Pairs parentheses and marks those that hold a query, in one pass from the end. So the grammar
 * tells {@code ((SELECT 1) + 2)} from {@code ((SELECT 1) UNION SELECT 2)} without trying both.
 */
final class Brackets {
  private static final Set<TokenKind> AFTER_QUERY =
      EnumSet.of(
          RIGHT_PAREN,
          UNION,
          INTERSECT,
          EXCEPT,
          MINUS,
          ORDER,
          LIMIT,
          OFFSET,
          FETCH,
          FOR,
          SORT,
          CLUSTER,
          DISTRIBUTE,
          PIPE);

  /** For an opening parenthesis, the index of its partner; negated if it holds a query. */
  private final int[] closers;

  Brackets(Token[] tokens, int count) {
    closers = new int[count];
    // The closing parentheses that wait for a partner are a stack, linked through their own slots.
    int waiting = count - 1;
    int depth = 0;
    for (int i = count - 2; i >= 0; i--) {
      if (tokens[i].kind() == RIGHT_PAREN) {
        closers[i] = waiting;
        waiting = i;
        depth++;
      } else if (tokens[i].kind() == LEFT_PAREN) {
        if (depth > TextLimits.MAX_BRACKET_DEPTH) {
          throw Parser.pastLimit(
              tokens[i].origin(),
              "The nesting of brackets",
              TextLimits.MAX_BRACKET_DEPTH + " levels");
        }
        closers[i] = startsQuery(tokens, i + 1, count - 1) ? -waiting : waiting;
        if (depth > 0) {
          waiting = closers[waiting];
          depth--;
        }
      }
    }
  }

  private boolean startsQuery(Token[] tokens, int first, int last) {
    TokenKind second = tokens[Math.min(first + 1, last)].kind();
    return switch (tokens[first].kind()) {
      case SELECT -> true;
      case WITH, TABLE, FROM -> second.isWord() || second == QUOTED_NAME || second == LEFT_PAREN;
      case VALUES ->
          second == LEFT_PAREN
              || second == NUMBER
              || second == STRING
              || second == DASH
              || (second.isWord() && second != AS && second != IS && second != IN);
      case LEFT_PAREN ->
          holdsQuery(first)
              && (closer(first) == last || AFTER_QUERY.contains(tokens[closer(first) + 1].kind()));
      default -> false;
    };
  }

  /** The end of the text, if the parenthesis is not closed. */
  int closer(int opener) {
    return Math.abs(closers[opener]);
  }

  boolean holdsQuery(int token) {
    return closers[token] < 0;
  }
}
