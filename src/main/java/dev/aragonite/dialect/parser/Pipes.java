package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.BAR;
import static dev.aragonite.dialect.parser.TokenKind.BY;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.EXCEPT;
import static dev.aragonite.dialect.parser.TokenKind.GROUP;
import static dev.aragonite.dialect.parser.TokenKind.INTERSECT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.MINUS;
import static dev.aragonite.dialect.parser.TokenKind.ORDER;
import static dev.aragonite.dialect.parser.TokenKind.PIPE;
import static dev.aragonite.dialect.parser.TokenKind.SELECT;
import static dev.aragonite.dialect.parser.TokenKind.SET;
import static dev.aragonite.dialect.parser.TokenKind.TABLESAMPLE;
import static dev.aragonite.dialect.parser.TokenKind.UNION;
import static dev.aragonite.dialect.parser.TokenKind.WHERE;

import dev.aragonite.calcite.syntax.Construct;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Pipe operators. Each is the SELECT that does the same, from the query before it. */
final class Pipes {
  private Pipes() {}

  /** A bare bar is also an operator on bits, so what follows it decides. */
  static boolean atOperator(Parser p) {
    if (p.at(PIPE)) {
      return true;
    } else if (!p.at(BAR) || !p.has(Syntax.PIPES)) {
      return false;
    }
    return switch (p.kind(1)) {
      case SELECT,
          WHERE,
          AS,
          JOIN,
          INNER,
          CROSS,
          FULL,
          NATURAL,
          SEMI,
          ANTI,
          UNION,
          INTERSECT,
          EXCEPT,
          MINUS,
          LIMIT,
          OFFSET,
          SET,
          PIVOT,
          UNPIVOT,
          TABLESAMPLE ->
          true;
      case LEFT, RIGHT -> p.kind(2) != LEFT_PAREN;
      case ORDER, SORT, CLUSTER, DISTRIBUTE -> p.kind(2) == BY;
      default ->
          p.isWord(1, "EXTEND")
              || p.isWord(1, "DROP")
              || (p.isWord(1, "AGGREGATE") && p.kind(2) != LEFT_PAREN);
    };
  }

  static SqlNode after(Parser p, Token start, SqlNode first) {
    SqlNode query = first;
    while (atOperator(p)) {
      p.next();
      query = operator(p, start, query);
    }
    return query;
  }

  private static SqlNode operator(Parser p, Token start, SqlNode query) {
    Token keyword = p.token();
    SqlNode input = Construct.PIPED.call(query.getParserPosition(), query);
    if (p.at(SELECT)) {
      return Ordering.after(p, keyword, Selects.select(p, input));
    } else if (p.at(UNION) || p.at(INTERSECT) || p.at(EXCEPT) || p.at(MINUS)) {
      return p.call(Queries.setOperator(p), start, query, Queries.primary(p));
    } else if (p.accept(WHERE)) {
      SqlNode condition = Expressions.expression(p);
      SqlSelect select = Selects.all(input, p.span(keyword));
      select.setWhere(condition);
      return select;
    } else if (p.acceptWord("EXTEND")) {
      SqlNodeList items = p.list(Selects::item);
      items.add(0, SqlIdentifier.star(keyword.position()));
      SqlSelect select = Selects.of(items, input, p.span(keyword));
      select.getWindowList().addAll(Windows.clause(p));
      return select;
    } else if (p.acceptWord("DROP")) {
      SqlNodeList names = p.list(Names::qualified);
      SqlParserPos span = p.span(keyword);
      return Selects.of(
          SqlNodeList.of(Construct.STAR_EXCEPT.call(span, SqlIdentifier.star(span), names)),
          input,
          span);
    } else if (p.accept(SET)) {
      return set(p, query);
    } else if (p.acceptWord("AGGREGATE")) {
      return aggregate(p, keyword, input);
    }
    SqlNode relation =
        p.at(AS)
            ? Relations.aliased(p, keyword, query)
            : p.at(TABLESAMPLE)
                ? Relations.sample(p, keyword, input)
                : Joins.extended(p, keyword, input);
    if (relation != null) {
      return Selects.all(relation, p.span(keyword));
    }
    SqlNode ordered = Ordering.after(p, keyword, Selects.all(input, keyword.position()));
    if (p.token().equals(keyword)) {
      throw p.expected("a pipe operator, such as SELECT, WHERE, EXTEND or AGGREGATE");
    }
    return p.at(ORDER, BY) ? Ordering.after(p, p.token(), ordered) : ordered;
  }

  /** Each assignment sees those before it. */
  private static SqlNode set(Parser p, SqlNode first) {
    SqlNode query = first;
    do {
      Token start = p.token();
      SqlIdentifier column = Names.simple(p);
      p.expect(EQUALS);
      SqlNode value = p.call(SqlStdOperatorTable.AS, start, Expressions.expression(p), column);
      SqlParserPos span = p.span(start);
      SqlNode star =
          Construct.STAR_REPLACE.call(span, SqlIdentifier.star(span), SqlNodeList.of(value));
      query = Selects.of(SqlNodeList.of(star), Construct.PIPED.call(span, query), span);
    } while (p.accept(COMMA));
    return query;
  }

  /** The keys come first in the result. */
  private static SqlNode aggregate(Parser p, Token keyword, SqlNode input) {
    List<SqlNode> aggregates = p.at(GROUP, BY) ? List.of() : p.list(Selects::item);
    List<SqlNode> items = new ArrayList<>();
    List<SqlNode> keys = new ArrayList<>();
    if (p.accept(GROUP, BY)) {
      for (SqlNode key : p.list(Expressions::named)) {
        SqlNode item =
            key instanceof SqlNumericLiteral number && number.isInteger()
                ? Construct.INPUT_COLUMN.call(key.getParserPosition(), key)
                : key;
        items.add(item);
        keys.add(
            SqlLiteral.createExactNumeric(String.valueOf(items.size()), key.getParserPosition()));
      }
    }
    items.addAll(aggregates);
    SqlParserPos span = p.span(keyword);
    SqlSelect select = Selects.of(SqlNodeList.of(span, items), input, span);
    select.setGroupBy(SqlNodeList.of(span, keys));
    return select;
  }
}
