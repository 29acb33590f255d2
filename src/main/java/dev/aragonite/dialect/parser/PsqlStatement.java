package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COPY;
import static dev.aragonite.dialect.parser.TokenKind.COPY_DATA;
import static dev.aragonite.dialect.parser.TokenKind.CREATE;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.INNER_SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

/** Follows a script's tokens to tell, as psql does, what each semicolon means. */
final class PsqlStatement {
  private TokenKind first = SEMICOLON;
  private boolean readsRows;
  private boolean isRule;
  private int openBlocks;
  private int openParentheses;

  /** The kind that a token has at this place. */
  TokenKind see(TokenKind kind, TokenKind previous) {
    first = previous == SEMICOLON ? kind : first;
    switch (kind) {
      case STDIN -> readsRows |= first == COPY && previous == FROM;
      case RULE -> isRule |= first == CREATE && openParentheses == 0;
      case ATOMIC ->
          openBlocks += first == CREATE && previous == WORD && openParentheses == 0 ? 1 : 0;
      case CASE -> openBlocks += openBlocks > 0 ? 1 : 0;
      case END -> openBlocks -= openBlocks > 0 ? 1 : 0;
      case LEFT_PAREN -> openParentheses++;
      case RIGHT_PAREN -> openParentheses--;
      case SEMICOLON -> {
        if (openBlocks > 0 || (isRule && openParentheses > 0)) {
          return INNER_SEMICOLON;
        }
        TokenKind end = readsRows ? COPY_DATA : SEMICOLON;
        readsRows = false;
        isRule = false;
        openParentheses = 0;
        return end;
      }
      default -> {}
    }
    return kind;
  }
}
