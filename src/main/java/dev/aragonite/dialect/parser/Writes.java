package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.DELETE;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.SET;
import static dev.aragonite.dialect.parser.TokenKind.UPDATE;
import static dev.aragonite.dialect.parser.TokenKind.WHERE;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** UPDATE and DELETE. */
public final class Writes {
  private Writes() {}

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
