package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ALL;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.DELETE;
import static dev.aragonite.dialect.parser.TokenKind.DISTINCT;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_COLON;
import static dev.aragonite.dialect.parser.TokenKind.EXCEPT;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.INSERT;
import static dev.aragonite.dialect.parser.TokenKind.INTERSECT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.MINUS;
import static dev.aragonite.dialect.parser.TokenKind.RECURSIVE;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.SELECT;
import static dev.aragonite.dialect.parser.TokenKind.SET;
import static dev.aragonite.dialect.parser.TokenKind.TABLE;
import static dev.aragonite.dialect.parser.TokenKind.TO;
import static dev.aragonite.dialect.parser.TokenKind.UNION;
import static dev.aragonite.dialect.parser.TokenKind.UPDATE;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.VALUES;
import static dev.aragonite.dialect.parser.TokenKind.WITH;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** WITH, set operations, VALUES and TABLE. */
public final class Queries {
  private Queries() {}

  public static boolean atQuery(Parser p) {
    return switch (p.kind()) {
      case SELECT, WITH, VALUES, TABLE -> true;
      case FROM -> p.has(Syntax.HIVE_CLAUSES);
      default -> p.opensQuery(0);
    };
  }

  public static SqlNode query(Parser p) {
    Token start = p.token();
    return query(p, start, p.at(WITH) ? definitions(p) : null);
  }

  /** The rest of a query whose WITH clause, if it has one, has been read. */
  public static SqlNode query(Parser p, Token start, @Nullable SqlNodeList definitions) {
    p.enter();
    Token first = p.token();
    SqlNode body = Ordering.after(p, first, union(p));
    body = p.has(Syntax.PIPES) ? Pipes.after(p, first, body) : body;
    p.leave();
    if (definitions == null) {
      return body;
    }
    SqlParserPos span = p.span(start);
    // Calcite's parser puts ORDER BY round the WITH.
    return body instanceof SqlOrderBy order
        ? new SqlOrderBy(
            span,
            new SqlWith(span, definitions, order.query),
            order.orderList,
            order.offset,
            order.fetch)
        : new SqlWith(span, definitions, body);
  }

  public static SqlNode parenthesized(Parser p) {
    p.expect(LEFT_PAREN);
    SqlNode query = query(p);
    p.expect(RIGHT_PAREN);
    return query;
  }

  /** The WITH clause. */
  public static SqlNodeList definitions(Parser p) {
    p.enter();
    Token with = p.expect(WITH);
    boolean recursive = p.kind(1) != AS && p.accept(RECURSIVE);
    SqlNodeList items =
        p.list(same -> definition(p, SqlLiteral.createBoolean(recursive, with.position())));
    p.leave();
    return items;
  }

  private static SqlNode definition(Parser p, SqlLiteral recursive) {
    Token start = p.token();
    SqlIdentifier name = Names.simple(p);
    SqlNodeList columns = p.at(LEFT_PAREN) && !p.opensQuery(0) ? Names.columns(p) : null;
    if (!p.has(Syntax.HIVE_CLAUSES)) {
      p.expect(AS);
    } else {
      if (p.acceptWord("MAX", "RECURSION", "LEVEL")) {
        Literals.integer(p);
      }
      p.accept(AS);
    }
    if (!p.acceptWord("MATERIALIZED")) {
      p.acceptWord("NOT", "MATERIALIZED");
    }
    SqlNode query;
    if (p.has(Syntax.WRITE_CLAUSES) && p.accept(LEFT_PAREN)) {
      boolean writes = p.at(INSERT) || p.at(UPDATE) || p.at(DELETE);
      query = writes ? Statements.statement(p) : query(p);
      p.expect(RIGHT_PAREN);
    } else {
      query = parenthesized(p);
    }
    SqlWithItem item = new SqlWithItem(p.span(start), name, columns, query, recursive);
    return recursive.booleanValue() && (p.atWord("SEARCH") || p.atWord("CYCLE"))
        ? searched(p, item)
        : item;
  }

  /** SEARCH and CYCLE are only checked, as further columns of a query around the recursion. */
  private static SqlNode searched(Parser p, SqlWithItem item) {
    Token start = p.token();
    CommandBuilder b = new CommandBuilder(p, start);
    List<SqlNode> items = new ArrayList<>(List.of(SqlIdentifier.star(start.position())));
    while (b.accepts("SEARCH DEPTH FIRST BY", "SEARCH BREADTH FIRST BY", "CYCLE")) {
      SqlNode value =
          Calls.internal(
              p, "a search or cycle clause", start, p.list(Names::simple).toArray(SqlNode[]::new));
      p.expect(SET);
      do {
        items.add(p.call(SqlStdOperatorTable.AS, start, value, Names.simple(p)));
        while (p.accept(TO) || p.accept(DEFAULT)) {
          Expressions.expression(p);
        }
      } while (p.accept(USING));
    }
    SqlParserPos span = p.span(start);
    SqlNode rows =
        new SqlWith(
            span, SqlNodeList.of(item), Selects.of(SqlNodeList.of(span, items), item.name, span));
    return new SqlWithItem(
        item.getParserPosition(), item.name, null, rows, SqlLiteral.createBoolean(false, span));
  }

  private static SqlNode union(Parser p) {
    Token start = p.token();
    SqlNode left = intersection(p);
    while (p.at(UNION) || p.at(EXCEPT) || (p.at(MINUS) && p.has(Syntax.HIVE_CLAUSES))) {
      left = p.call(setOperator(p), start, left, intersection(p));
    }
    return left;
  }

  private static SqlNode intersection(Parser p) {
    Token start = p.token();
    SqlNode left = primary(p);
    while (p.at(INTERSECT)) {
      left = p.call(setOperator(p), start, left, primary(p));
    }
    return left;
  }

  public static SqlOperator setOperator(Parser p) {
    TokenKind kind = p.next().kind();
    boolean all = !p.accept(DISTINCT) && p.accept(ALL);
    return switch (kind) {
      case UNION -> all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
      case INTERSECT -> all ? SqlStdOperatorTable.INTERSECT_ALL : SqlStdOperatorTable.INTERSECT;
      default -> all ? SqlStdOperatorTable.EXCEPT_ALL : SqlStdOperatorTable.EXCEPT;
    };
  }

  public static SqlNode primary(Parser p) {
    Token start = p.token();
    if (p.at(SELECT)) {
      return Selects.select(p, null);
    } else if (p.at(LEFT_PAREN)) {
      return parenthesized(p);
    } else if (p.accept(TABLE)) {
      return p.call(SqlStdOperatorTable.EXPLICIT_TABLE, start, Names.qualified(p));
    } else if (p.at(VALUES)) {
      SqlNode values = values(p);
      SqlNode named = p.has(Syntax.BARE_VALUES) ? Relations.aliased(p, start, values) : values;
      return named == values ? values : Selects.all(named, p.span(start));
    } else if (p.has(Syntax.HIVE_CLAUSES) && p.accept(FROM)) {
      SqlNode from = Joins.from(p);
      return p.at(SELECT) ? Selects.select(p, from) : Selects.all(from, p.span(start));
    }
    throw p.expected("a query");
  }

  public static SqlNode values(Parser p) {
    Token start = p.expect(VALUES);
    return p.call(SqlStdOperatorTable.VALUES, start, p.list(Queries::row));
  }

  private static SqlNode row(Parser p) {
    Token start = p.token();
    boolean isList =
        p.at(LEFT_PAREN)
            && !p.opensQuery(0)
            && p.dialect.operators.infixLevel(p.kind(p.afterParentheses(0))) == 0
            && p.kind(p.afterParentheses(0)) != DOUBLE_COLON;
    List<SqlNode> cells =
        isList || !p.has(Syntax.BARE_VALUES)
            ? p.parenthesized(Queries::cell)
            : List.of(Expressions.expression(p));
    // A struct that stands alone is the row.
    if (p.has(Syntax.BARE_VALUES)
        && cells.size() == 1
        && cells.get(0) instanceof SqlBasicCall call
        && call.operandCount() > 0
        && call.getOperator().getName().equalsIgnoreCase("STRUCT")) {
      cells = call.getOperandList();
    }
    return p.call(SqlStdOperatorTable.ROW, start, cells);
  }

  private static SqlNode cell(Parser p) {
    return p.at(DEFAULT) ? Writes.valueOrDefault(p) : Primaries.field(p);
  }
}
