package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AND;
import static dev.aragonite.dialect.parser.TokenKind.BANG_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_BAR;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.GREATER;
import static dev.aragonite.dialect.parser.TokenKind.GREATER_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.LESS;
import static dev.aragonite.dialect.parser.TokenKind.LESS_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.NOT_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.OR;
import static dev.aragonite.dialect.parser.TokenKind.PERCENT;
import static dev.aragonite.dialect.parser.TokenKind.PLUS;
import static dev.aragonite.dialect.parser.TokenKind.SLASH;
import static dev.aragonite.dialect.parser.TokenKind.STAR;

import java.util.EnumMap;
import java.util.Map;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** A dialect's operators by precedence. */
final class Operators {
  /** Those that mean in every dialect what they mean to Calcite. The rest are calls by name. */
  private static final Map<TokenKind, SqlOperator> STANDARD =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(OR, SqlStdOperatorTable.OR),
              Map.entry(AND, SqlStdOperatorTable.AND),
              Map.entry(EQUALS, SqlStdOperatorTable.EQUALS),
              Map.entry(NOT_EQUALS, SqlStdOperatorTable.NOT_EQUALS),
              Map.entry(BANG_EQUALS, SqlStdOperatorTable.NOT_EQUALS),
              Map.entry(LESS, SqlStdOperatorTable.LESS_THAN),
              Map.entry(LESS_EQUALS, SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
              Map.entry(GREATER, SqlStdOperatorTable.GREATER_THAN),
              Map.entry(GREATER_EQUALS, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL),
              Map.entry(PLUS, SqlStdOperatorTable.PLUS),
              Map.entry(DASH, SqlStdOperatorTable.MINUS),
              Map.entry(STAR, SqlStdOperatorTable.MULTIPLY),
              Map.entry(SLASH, SqlStdOperatorTable.DIVIDE),
              Map.entry(PERCENT, SqlStdOperatorTable.PERCENT_REMAINDER),
              Map.entry(DOUBLE_BAR, SqlStdOperatorTable.CONCAT)));

  private final Map<TokenKind, Integer> infix = new EnumMap<>(TokenKind.class);
  private final Map<TokenKind, Integer> prefix = new EnumMap<>(TokenKind.class);
  private final Map<TokenKind, SqlOperator> meanings = new EnumMap<>(STANDARD);
  private int level;

  /** Adds operators that follow an operand, and bind tighter than all before. */
  Operators infix(TokenKind... kinds) {
    level++;
    for (TokenKind kind : kinds) {
      infix.put(kind, level);
    }
    return this;
  }

  /** Adds operators that precede an operand, and bind tighter than all before. */
  Operators prefix(TokenKind... kinds) {
    level++;
    for (TokenKind kind : kinds) {
      prefix.put(kind, level);
    }
    return this;
  }

  Operators meaning(TokenKind kind, SqlOperator operator) {
    meanings.put(kind, operator);
    return this;
  }

  /** From 1 for the loosest; 0 if the token is no such operator. */
  int infixLevel(TokenKind kind) {
    return infix.getOrDefault(kind, 0);
  }

  int prefixLevel(TokenKind kind) {
    return prefix.getOrDefault(kind, 0);
  }

  @Nullable SqlOperator meaningOf(TokenKind kind) {
    return meanings.get(kind);
  }
}
