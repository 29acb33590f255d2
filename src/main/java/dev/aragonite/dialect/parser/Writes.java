package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.DELETE;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.INSERT;
import static dev.aragonite.dialect.parser.TokenKind.INTO;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.MERGE;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.SET;
import static dev.aragonite.dialect.parser.TokenKind.UPDATE;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.WHEN;
import static dev.aragonite.dialect.parser.TokenKind.WHERE;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlMerge;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE, DELETE and MERGE. */
public final class Writes {
  private Writes() {}

  /**
   * Reads an INSERT.
   *
   * @param definitions the WITH clause before it, which goes round its query
   */
  public static SqlNode insert(Parser p, Token start, @Nullable SqlNodeList definitions) {
    p.expect(INSERT);
    p.expect(INTO);
    SqlIdentifier table = Names.qualified(p);
    SqlNodeList columns = p.at(LEFT_PAREN) && !p.opensQuery(0) ? Names.columns(p) : null;
    SqlNode source = Queries.query(p);
    source = definitions == null ? source : new SqlWith(p.span(start), definitions, source);
    return new SqlInsert(p.span(start), SqlNodeList.EMPTY, table, source, columns);
  }

  public static SqlNode update(Parser p) {
    Token start = p.expect(UPDATE);
    SqlIdentifier table = Names.qualified(p);
    SqlIdentifier alias = Names.alias(p);
    SqlUpdate set = assignments(p, start, table, alias);
    SqlNode condition = where(p);
    return new SqlUpdate(
        p.span(start),
        table,
        set.getTargetColumnList(),
        set.getSourceExpressionList(),
        condition,
        null,
        alias);
  }

  public static SqlNode delete(Parser p) {
    Token start = p.expect(DELETE);
    p.expect(FROM);
    SqlIdentifier table = Names.qualified(p);
    SqlIdentifier alias = Names.alias(p);
    SqlNode condition = where(p);
    return new SqlDelete(p.span(start), table, condition, null, alias);
  }

  public static SqlNode merge(Parser p) {
    Token start = p.expect(MERGE);
    p.expect(INTO);
    SqlIdentifier table = Names.qualified(p);
    SqlIdentifier alias = Names.alias(p);
    p.expect(USING);
    SqlNode source = Joins.joined(p);
    p.expect(ON);
    SqlNode condition = Expressions.expression(p);
    Token clause = p.token();
    SqlUpdate update =
        p.acceptWord("WHEN", "MATCHED", "THEN", "UPDATE")
            ? assignments(p, clause, table, alias)
            : null;
    SqlInsert insert = null;
    clause = p.token();
    if (update == null || p.at(WHEN)) {
      p.expectWord("WHEN", "NOT", "MATCHED", "THEN", "INSERT");
      SqlNodeList columns = p.at(LEFT_PAREN) ? p.parenthesized(Names::qualified) : null;
      SqlNode values = Queries.values(p);
      insert = new SqlInsert(p.span(clause), SqlNodeList.EMPTY, table, values, columns);
    }
    return new SqlMerge(p.span(start), table, condition, source, update, insert, null, alias);
  }

  /** {@code SET a = 1, b = 2}. */
  public static SqlUpdate assignments(
      Parser p, Token start, SqlIdentifier table, @Nullable SqlIdentifier alias) {
    Token set = p.expect(SET);
    List<SqlNode> columns = new ArrayList<>();
    List<SqlNode> values = new ArrayList<>();
    do {
      columns.add(Names.qualified(p));
      p.expect(EQUALS);
      values.add(valueOrDefault(p));
    } while (p.accept(COMMA));
    SqlParserPos span = p.span(set);
    return new SqlUpdate(
        p.span(start),
        table,
        SqlNodeList.of(span, columns),
        SqlNodeList.of(span, values),
        null,
        null,
        alias);
  }

  public static SqlNode valueOrDefault(Parser p) {
    return p.at(DEFAULT) && p.kind(1) != DOT
        ? p.call(SqlStdOperatorTable.DEFAULT, p.next())
        : Expressions.expression(p);
  }

  public static @Nullable SqlNode where(Parser p) {
    return p.accept(WHERE) ? Expressions.expression(p) : null;
  }
}
