package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ALL;
import static dev.aragonite.dialect.parser.TokenKind.ASC;
import static dev.aragonite.dialect.parser.TokenKind.BY;
import static dev.aragonite.dialect.parser.TokenKind.CLUSTER;
import static dev.aragonite.dialect.parser.TokenKind.DESC;
import static dev.aragonite.dialect.parser.TokenKind.DISTRIBUTE;
import static dev.aragonite.dialect.parser.TokenKind.FETCH;
import static dev.aragonite.dialect.parser.TokenKind.FOR;
import static dev.aragonite.dialect.parser.TokenKind.GREATER;
import static dev.aragonite.dialect.parser.TokenKind.LESS;
import static dev.aragonite.dialect.parser.TokenKind.LIMIT;
import static dev.aragonite.dialect.parser.TokenKind.NULLS;
import static dev.aragonite.dialect.parser.TokenKind.OFFSET;
import static dev.aragonite.dialect.parser.TokenKind.ONLY;
import static dev.aragonite.dialect.parser.TokenKind.ORDER;
import static dev.aragonite.dialect.parser.TokenKind.ROW;
import static dev.aragonite.dialect.parser.TokenKind.ROWS;
import static dev.aragonite.dialect.parser.TokenKind.SORT;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.WINDOW;

import dev.aragonite.diagnostic.ErrorClass;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** What follows a query: ORDER BY and its kin, LIMIT, OFFSET and FETCH. */
final class Ordering {
  private Ordering() {}

  /** The query, under whichever of the clauses follow it. */
  static SqlNode after(Parser p, Token start, SqlNode query) {
    SqlNodeList keys = p.accept(ORDER, BY) ? p.list(Ordering::key) : partitionOrder(p);
    if (query instanceof SqlSelect select && select.getWindowList().isEmpty() && p.at(WINDOW)) {
      select.getWindowList().addAll(Windows.clause(p));
    }
    List<SqlNode> onlyChecked = new ArrayList<>(0);
    locks(p, onlyChecked);
    SqlNode offset = offset(p);
    SqlNode fetch = limit(p, onlyChecked);
    offset = offset == null ? offset(p) : offset;
    locks(p, onlyChecked);
    if (p.has(Syntax.ROW_CLAUSES)) {
      offset = count(p, start, offset, onlyChecked);
      fetch = count(p, start, fetch, onlyChecked);
    }
    SqlNode ordered =
        keys.isEmpty() && offset == null && fetch == null
            ? query
            : new SqlOrderBy(p.span(start), query, keys, offset, fetch);
    for (SqlNode clause : onlyChecked) {
      SqlSelect filtered = Selects.all(ordered, p.span(start));
      filtered.setWhere(clause);
      ordered = filtered;
    }
    return ordered;
  }

  private static void locks(Parser p, List<SqlNode> onlyChecked) {
    while (p.has(Syntax.ROW_CLAUSES) && p.at(FOR)) {
      Token start = p.next();
      CommandBuilder words = new CommandBuilder(p, start);
      if (!words.accepts("UPDATE", "NO KEY UPDATE", "SHARE", "KEY SHARE")) {
        throw p.expected("UPDATE or SHARE");
      } else if (p.acceptWord("OF")) {
        p.list(Names::simple);
      }
      words.accepts("NOWAIT", "SKIP LOCKED");
      onlyChecked.add(Calls.internal(p, "a query that locks rows", start));
    }
  }

  /** A count that is a number or a parameter; NULL is none, and any other value is only checked. */
  private static @Nullable SqlNode count(
      Parser p, Token start, @Nullable SqlNode written, List<SqlNode> onlyChecked) {
    if (written == null || SqlUtil.isNullLiteral(written, true)) {
      return null;
    } else if (written instanceof SqlDynamicParam || written instanceof SqlNumericLiteral) {
      return written;
    } else if (written instanceof SqlCall cast
        && cast.getKind() == SqlKind.CAST
        && cast.operand(0) instanceof SqlDynamicParam parameter) {
      return parameter;
    }
    onlyChecked.add(Calls.internal(p, "a computed limit or offset", start, written));
    return null;
  }

  /**
   * CLUSTER BY, DISTRIBUTE BY and SORT BY. They promise an order within each partition, and one
   * order of all rows keeps that promise.
   */
  private static SqlNodeList partitionOrder(Parser p) {
    if (p.kind(1) != BY || !p.has(Syntax.HIVE_CLAUSES)) {
      return SqlNodeList.EMPTY;
    }
    Token start = p.token();
    List<SqlNode> spread =
        p.accept(CLUSTER, BY) || p.accept(DISTRIBUTE, BY)
            ? p.list(Expressions::expression)
            : List.of();
    List<SqlNode> keys = new ArrayList<>(p.accept(SORT, BY) ? p.list(Ordering::key) : List.of());
    // A number among these is not a position.
    spread.stream().filter(key -> !(key instanceof SqlLiteral)).forEach(keys::add);
    return SqlNodeList.of(p.span(start), keys);
  }

  static SqlNode key(Parser p) {
    Token start = p.token();
    SqlNode key = Expressions.expression(p);
    if (!p.accept(ASC) && !p.accept(USING, LESS) && (p.accept(DESC) || p.accept(USING, GREATER))) {
      key = p.call(SqlStdOperatorTable.DESC, start, key);
    }
    if (!p.accept(NULLS)) {
      return key;
    } else if (p.acceptWord("FIRST")) {
      return p.call(SqlStdOperatorTable.NULLS_FIRST, start, key);
    } else if (p.acceptWord("LAST")) {
      return p.call(SqlStdOperatorTable.NULLS_LAST, start, key);
    }
    throw p.expected("FIRST or LAST");
  }

  private static @Nullable SqlNode offset(Parser p) {
    if (!p.accept(OFFSET)) {
      return null;
    }
    SqlNode count = Expressions.expression(p);
    acceptRows(p);
    return count;
  }

  private static @Nullable SqlNode limit(Parser p, List<SqlNode> onlyChecked) {
    if (p.accept(LIMIT)) {
      return p.accept(ALL) ? null : Expressions.expression(p);
    } else if (!p.at(FETCH)) {
      return null;
    }
    Token start = p.next();
    if (!p.acceptWord("FIRST") && !p.acceptWord("NEXT")) {
      throw p.expected("FIRST or NEXT");
    }
    SqlNode count =
        p.at(ROW) || p.at(ROWS)
            ? SqlLiteral.createExactNumeric("1", p.span(start))
            : Expressions.expression(p);
    if (!acceptRows(p)) {
      throw p.expected("ROW or ROWS");
    } else if (p.acceptWord("WITH", "TIES")) {
      if (!p.has(Syntax.ROW_CLAUSES)) {
        throw p.error(ErrorClass.UNSUPPORTED_FEATURE, start, "FETCH WITH TIES");
      }
      onlyChecked.add(Calls.internal(p, "a limit with ties", start));
    } else {
      p.expect(ONLY);
    }
    return count;
  }

  private static boolean acceptRows(Parser p) {
    return p.accept(ROWS) || p.accept(ROW);
  }
}
