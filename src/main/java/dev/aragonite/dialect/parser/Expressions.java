package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AT;
import static dev.aragonite.dialect.parser.TokenKind.BANG;
import static dev.aragonite.dialect.parser.TokenKind.BAR;
import static dev.aragonite.dialect.parser.TokenKind.BETWEEN;
import static dev.aragonite.dialect.parser.TokenKind.COLLATE;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DIV;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_COLON;
import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.ILIKE;
import static dev.aragonite.dialect.parser.TokenKind.IN;
import static dev.aragonite.dialect.parser.TokenKind.IS;
import static dev.aragonite.dialect.parser.TokenKind.ISNULL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.LIKE;
import static dev.aragonite.dialect.parser.TokenKind.NOT;
import static dev.aragonite.dialect.parser.TokenKind.NOTNULL;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.OPERATOR;
import static dev.aragonite.dialect.parser.TokenKind.PLUS;
import static dev.aragonite.dialect.parser.TokenKind.REGEXP;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.RLIKE;
import static dev.aragonite.dialect.parser.TokenKind.SIMILAR;
import static dev.aragonite.dialect.parser.TokenKind.TIME;
import static dev.aragonite.dialect.parser.TokenKind.TO;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import dev.aragonite.calcite.syntax.Construct;
import java.util.Locale;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Operators, by precedence climbing. A chain of them is a loop, however long. */
public final class Expressions {
  private Expressions() {}

  public static SqlNode expression(Parser p) {
    return above(p, 0);
  }

  /** An expression with the alias that follows it, if one does. */
  public static SqlNode named(Parser p) {
    Token start = p.token();
    return Names.aliased(p, start, expression(p));
  }

  /** An expression that stops before an operator of the same level as this one, or a looser. */
  public static SqlNode tighterThan(Parser p, TokenKind operator) {
    return above(p, p.dialect.operators.infixLevel(operator));
  }

  public static SqlNode above(Parser p, int floor) {
    p.enter();
    Token start = p.token();
    SqlNode left = prefixed(p);
    for (int level = infixLevel(p); level > floor; level = infixLevel(p)) {
      left = infix(p, start, left, level);
    }
    p.leave();
    return left;
  }

  private static SqlNode prefixed(Parser p) {
    int level = p.dialect.operators.prefixLevel(p.kind());
    if (level == 0
        || Literals.atMarkedName(p)
        || (p.at(DASH, NUMBER) && (p.kind(2) != DOUBLE_COLON || p.has(Syntax.NUMBER_SUFFIXES)))) {
      return Primaries.withSuffixes(p);
    }
    Token operator = p.next();
    SqlNode operand = above(p, level);
    return switch (operator.kind()) {
      case NOT, BANG -> p.call(SqlStdOperatorTable.NOT, operator, operand);
      case DASH -> p.call(SqlStdOperatorTable.UNARY_MINUS, operator, operand);
      case PLUS -> p.call(SqlStdOperatorTable.UNARY_PLUS, operator, operand);
      default -> p.call(byName(p, operator), operator, operand);
    };
  }

  /** The level of the operator that is next, or 0. A word may be an alias instead. */
  private static int infixLevel(Parser p) {
    TokenKind kind = p.kind();
    if (kind == NOT || kind == BANG) {
      return Predicates.isNegatable(p.kind(1)) ? p.dialect.operators.infixLevel(p.kind(1)) : 0;
    }
    int level = p.dialect.operators.infixLevel(kind);
    if (level == 0) {
      return p.kind(1) == LEFT_PAREN && p.atWord("OPERATOR")
          ? p.dialect.operators.infixLevel(OPERATOR)
          : 0;
    }
    boolean isOperator =
        switch (kind) {
          case AT -> p.kind(1) == TIME;
          case SIMILAR -> p.kind(1) == TO;
          case BAR -> !Pipes.atOperator(p);
          case DIV, RLIKE, REGEXP, COLLATE ->
              p.kind(1) != COMMA
                  && p.kind(1) != FROM
                  && p.kind(1) != RIGHT_PAREN
                  && p.kind(1) != END_OF_TEXT;
          default -> true;
        };
    return isOperator ? level : 0;
  }

  private static SqlNode infix(Parser p, Token start, SqlNode left, int level) {
    return switch (p.kind()) {
      case NOT, BANG, IN, BETWEEN, LIKE, ILIKE, RLIKE, REGEXP, SIMILAR ->
          Predicates.negatable(p, start, left, level);
      case IS, ISNULL, NOTNULL -> Predicates.is(p, start, left, level);
      case AT -> {
        p.expectWord("AT", "TIME", "ZONE");
        yield p.call(Calls.function("timezone", p.previous()), start, above(p, level), left);
      }
      case COLLATE -> {
        p.next();
        SqlIdentifier collation = Names.dotted(p, false);
        yield p.has(Syntax.ROW_CLAUSES)
            ? Calls.internal(p, "a collation", start, left)
            : Construct.COLLATE.call(p.span(start), left, collation);
      }
      default -> {
        SqlOperator operator = binaryOperator(p);
        if (Predicates.atQuantifier(p, operator)) {
          yield Predicates.quantified(p, start, left, operator);
        }
        SqlNode right = above(p, level);
        yield left.getKind() == SqlKind.ROW
                && p.has(Syntax.ROW_CLAUSES)
                && right.isA(SqlKind.QUERY)
                && ((SqlCall) left).operandCount() > 1
            ? Calls.internal(
                p,
                "a row compared with a subquery",
                start,
                p.call(SqlStdOperatorTable.IN, start, left, right))
            : p.call(operator, start, left, right);
      }
    };
  }

  /** An operator, which may be written {@code OPERATOR(schema.+)}. */
  private static SqlOperator binaryOperator(Parser p) {
    boolean wrapped = p.accept(WORD, LEFT_PAREN);
    if (wrapped && p.kind(1) == DOT) {
      p.skip(2);
    }
    if (wrapped && p.dialect.operators.infixLevel(p.kind()) == 0) {
      throw p.expected("an operator");
    }
    Token token = p.next();
    if (wrapped) {
      p.expect(RIGHT_PAREN);
    }
    SqlOperator operator = p.dialect.operators.meaningOf(token.kind());
    return operator != null ? operator : byName(p, token);
  }

  /** JDBC's drivers write the operator {@code ?} twice. */
  private static SqlOperator byName(Parser p, Token operator) {
    return Calls.function(p.text(operator).toLowerCase(Locale.ROOT).replace("??", "?"), operator);
  }
}
