package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ALL;
import static dev.aragonite.dialect.parser.TokenKind.AND;
import static dev.aragonite.dialect.parser.TokenKind.ANY;
import static dev.aragonite.dialect.parser.TokenKind.ASYMMETRIC;
import static dev.aragonite.dialect.parser.TokenKind.BANG;
import static dev.aragonite.dialect.parser.TokenKind.BETWEEN;
import static dev.aragonite.dialect.parser.TokenKind.DISTINCT;
import static dev.aragonite.dialect.parser.TokenKind.ESCAPE;
import static dev.aragonite.dialect.parser.TokenKind.FALSE;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.ILIKE;
import static dev.aragonite.dialect.parser.TokenKind.IN;
import static dev.aragonite.dialect.parser.TokenKind.IS;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.LIKE;
import static dev.aragonite.dialect.parser.TokenKind.NOT;
import static dev.aragonite.dialect.parser.TokenKind.NOTNULL;
import static dev.aragonite.dialect.parser.TokenKind.NULL;
import static dev.aragonite.dialect.parser.TokenKind.REGEXP;
import static dev.aragonite.dialect.parser.TokenKind.RLIKE;
import static dev.aragonite.dialect.parser.TokenKind.SIMILAR;
import static dev.aragonite.dialect.parser.TokenKind.SOME;
import static dev.aragonite.dialect.parser.TokenKind.SYMMETRIC;
import static dev.aragonite.dialect.parser.TokenKind.TO;
import static dev.aragonite.dialect.parser.TokenKind.TRUE;

import dev.aragonite.calcite.syntax.Construct;
import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** IS, IN, BETWEEN, LIKE and its kin, and comparisons with ANY or ALL. */
final class Predicates {
  private static final Set<TokenKind> NEGATABLE =
      EnumSet.of(IN, BETWEEN, LIKE, ILIKE, RLIKE, REGEXP, SIMILAR);

  private Predicates() {}

  static boolean isNegatable(TokenKind kind) {
    return NEGATABLE.contains(kind);
  }

  static SqlNode negatable(Parser p, Token start, SqlNode left, int level) {
    boolean not = p.accept(NOT) || p.accept(BANG);
    TokenKind kind = p.next().kind();
    if (kind == IN) {
      return p.call(
          not ? SqlStdOperatorTable.NOT_IN : SqlStdOperatorTable.IN, start, left, queryOrList(p));
    } else if (kind == BETWEEN) {
      SqlOperator operator = not ? SqlStdOperatorTable.NOT_BETWEEN : SqlStdOperatorTable.BETWEEN;
      if (!p.accept(ASYMMETRIC) && p.accept(SYMMETRIC)) {
        operator =
            not ? SqlStdOperatorTable.SYMMETRIC_NOT_BETWEEN : SqlStdOperatorTable.SYMMETRIC_BETWEEN;
      }
      SqlNode low = Expressions.above(p, level);
      p.expect(AND);
      return p.call(operator, start, left, low, Expressions.above(p, level));
    }
    SqlOperator operator =
        switch (kind) {
          case LIKE -> not ? SqlStdOperatorTable.NOT_LIKE : SqlStdOperatorTable.LIKE;
          case ILIKE -> not ? SqlLibraryOperators.NOT_ILIKE : SqlLibraryOperators.ILIKE;
          case SIMILAR -> {
            p.expect(TO);
            yield not ? SqlStdOperatorTable.NOT_SIMILAR_TO : SqlStdOperatorTable.SIMILAR_TO;
          }
          default -> not ? SqlLibraryOperators.NOT_RLIKE : SqlLibraryOperators.RLIKE;
        };
    if (atQuantifier(p, operator)) {
      return quantified(p, start, left, operator);
    }
    SqlNode pattern = Expressions.above(p, level);
    return p.accept(ESCAPE)
        ? p.call(operator, start, left, pattern, Expressions.above(p, level))
        : p.call(operator, start, left, pattern);
  }

  private static SqlNode queryOrList(Parser p) {
    return p.opensQuery(0) ? Queries.parenthesized(p) : p.parenthesized(Expressions::expression);
  }

  /** Where ANY is not reserved it is also an aggregate, so only a query or LIKE makes it this. */
  static boolean atQuantifier(Parser p, SqlOperator operator) {
    return (p.at(ANY) || p.at(SOME) || p.at(ALL))
        && p.kind(1) == LEFT_PAREN
        && operator.getKind() != SqlKind.AND
        && operator.getKind() != SqlKind.OR
        && (p.dialect.reserved.contains(ANY)
            || p.opensQuery(1)
            || operator.getKind() == SqlKind.LIKE);
  }

  static SqlNode quantified(Parser p, Token start, SqlNode left, SqlOperator operator) {
    boolean all = p.next().kind() == ALL;
    SqlNode right = queryOrList(p);
    SqlKind kind = operator.getKind();
    if (SqlKind.BINARY_COMPARISON.contains(kind) && kind != SqlKind.IS_NOT_DISTINCT_FROM) {
      return p.call(
          all ? SqlStdOperatorTable.all(kind) : SqlStdOperatorTable.some(kind), start, left, right);
    }
    if (p.has(Syntax.ARRAY_BRACKETS) && right instanceof SqlNodeList list && list.size() == 1) {
      right = list.get(0);
      if (right instanceof SqlLiteral || right instanceof SqlDynamicParam) {
        right = p.call(SqlStdOperatorTable.CAST, start, right, p.dialect.parseType("unknown[]"));
      }
    }
    return (all ? Construct.FOR_ALL : Construct.FOR_ANY)
        .call(p.span(start), p.call(operator, start, left, right));
  }

  static SqlNode is(Parser p, Token start, SqlNode left, int level) {
    TokenKind first = p.next().kind();
    boolean not = first == NOTNULL || (first == IS && (p.accept(NOT) || p.accept(BANG)));
    SqlOperator operator;
    if (first != IS || p.accept(NULL)) {
      operator = not ? SqlStdOperatorTable.IS_NOT_NULL : SqlStdOperatorTable.IS_NULL;
    } else if (p.accept(TRUE)) {
      operator = not ? SqlStdOperatorTable.IS_NOT_TRUE : SqlStdOperatorTable.IS_TRUE;
    } else if (p.accept(FALSE)) {
      operator = not ? SqlStdOperatorTable.IS_NOT_FALSE : SqlStdOperatorTable.IS_FALSE;
    } else if (p.acceptWord("UNKNOWN")) {
      operator = not ? SqlStdOperatorTable.IS_NOT_UNKNOWN : SqlStdOperatorTable.IS_UNKNOWN;
    } else if (p.accept(DISTINCT)) {
      p.expect(FROM);
      operator =
          not ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM : SqlStdOperatorTable.IS_DISTINCT_FROM;
      return p.call(operator, start, left, Expressions.above(p, level));
    } else if (p.has(Syntax.ANY_TYPED_LITERAL) && acceptsForm(new CommandBuilder(p, start))) {
      return Calls.internal(p, "a test of the form of a text", start, left);
    } else {
      throw p.expected("NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM");
    }
    return p.call(operator, start, left);
  }

  private static boolean acceptsForm(CommandBuilder b) {
    b.accepts("NFC", "NFD", "NFKC", "NFKD");
    return b.accepts(
        "NORMALIZED", "DOCUMENT", "JSON VALUE", "JSON SCALAR", "JSON ARRAY", "JSON OBJECT", "JSON");
  }
}
