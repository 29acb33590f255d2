package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ALL;
import static dev.aragonite.dialect.parser.TokenKind.BY;
import static dev.aragonite.dialect.parser.TokenKind.CUBE;
import static dev.aragonite.dialect.parser.TokenKind.DISTINCT;
import static dev.aragonite.dialect.parser.TokenKind.GROUP;
import static dev.aragonite.dialect.parser.TokenKind.GROUPING;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ROLLUP;
import static dev.aragonite.dialect.parser.TokenKind.WITH;

import dev.aragonite.calcite.syntax.Construct;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** GROUP BY. {@code ALL} is left as a name, since a column may have it. */
final class Grouping {
  private Grouping() {}

  static SqlNodeList clause(Parser p) {
    Token start = p.expect(GROUP);
    p.expect(BY);
    boolean distinct = p.accept(DISTINCT);
    if (p.dialect.reserved.contains(ALL)) {
      p.accept(ALL);
    }
    List<SqlNode> keys = p.list(Grouping::element);
    if (distinct) {
      keys = List.of(p.call(SqlInternalOperators.GROUP_BY_DISTINCT, start, keys));
    } else if (p.has(Syntax.HIVE_CLAUSES)) {
      if (p.accept(WITH, ROLLUP)) {
        keys = List.of(p.call(SqlStdOperatorTable.ROLLUP, start, keys));
      } else if (p.accept(WITH, CUBE)) {
        keys = List.of(p.call(SqlStdOperatorTable.CUBE, start, keys));
      } else if (p.at(GROUPING) && p.isWord(1, "SETS")) {
        SqlNode sets = element(p);
        keys =
            List.of(
                Construct.KEYS_AND_SETS.call(
                    p.span(start), SqlNodeList.of(p.span(start), keys), sets));
      }
    }
    return new SqlNodeList(keys, p.span(start));
  }

  private static SqlNode element(Parser p) {
    Token start = p.token();
    SqlOperator operator;
    if (p.accept(LEFT_PAREN, RIGHT_PAREN)) {
      return new SqlNodeList(p.span(start));
    } else if (p.at(ROLLUP, LEFT_PAREN) || p.at(CUBE, LEFT_PAREN)) {
      operator = p.next().kind() == ROLLUP ? SqlStdOperatorTable.ROLLUP : SqlStdOperatorTable.CUBE;
    } else if (p.at(GROUPING) && p.acceptWord("GROUPING", "SETS")) {
      operator = SqlStdOperatorTable.GROUPING_SETS;
    } else {
      return Expressions.expression(p);
    }
    p.enter();
    SqlNodeList elements = p.parenthesized(Grouping::element);
    p.leave();
    return p.call(operator, start, elements);
  }
}
