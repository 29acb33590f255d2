package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ALL;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DISTINCT;
import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.EXCEPT;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.GROUP;
import static dev.aragonite.dialect.parser.TokenKind.HAVING;
import static dev.aragonite.dialect.parser.TokenKind.INTERSECT;
import static dev.aragonite.dialect.parser.TokenKind.INTO;
import static dev.aragonite.dialect.parser.TokenKind.LATERAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.QUALIFY;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ROW;
import static dev.aragonite.dialect.parser.TokenKind.SELECT;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.TABLE;
import static dev.aragonite.dialect.parser.TokenKind.UNION;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.WHERE;

import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** One SELECT, from its hints to its WINDOW clause. */
final class Selects {
  private static final Set<TokenKind> AFTER_LIST =
      EnumSet.of(FROM, WHERE, RIGHT_PAREN, SEMICOLON, END_OF_TEXT, UNION, INTERSECT, EXCEPT);

  private static final Set<String> LABELS_NEED_AS =
      Set.of(
          """
      ARRAY AS CREATE EXCEPT FETCH FOR FROM GRANT GROUP HAVING INTERSECT INTO LIMIT OFFSET ON ORDER \
      RETURNING TO UNION WHERE WINDOW WITH"""
              .split(" ", -1));

  private Selects() {}

  /** {@code SELECT * FROM relation}. */
  static SqlSelect all(SqlNode relation, SqlParserPos position) {
    return of(SqlNodeList.of(SqlIdentifier.star(position)), relation, position);
  }

  static SqlSelect of(SqlNodeList items, SqlNode relation, SqlParserPos position) {
    return new SqlSelect(
        position, null, items, relation, null, null, null, null, null, null, null, null, null);
  }

  /**
   * Reads a SELECT.
   *
   * @param input the relation, if it was written before SELECT
   */
  static SqlSelect select(Parser p, @Nullable SqlNode input) {
    Token start = p.expect(SELECT);
    SqlNodeList hints = Hints.hints(p);
    SqlNodeList keywords = null;
    SqlNode distinctOn = null;
    if (p.has(Syntax.ROW_CLAUSES) && p.accept(DISTINCT, ON)) {
      SqlNodeList keys = p.parenthesized(Expressions::expression);
      distinctOn = Construct.DISTINCT_ON.call(keys.getParserPosition(), keys);
    } else if (p.at(DISTINCT) || (p.at(ALL) && p.kind(1) != COMMA && p.kind(1) != FROM)) {
      SqlSelectKeyword keyword = p.at(ALL) ? SqlSelectKeyword.ALL : SqlSelectKeyword.DISTINCT;
      keywords = SqlNodeList.of(keyword.symbol(p.next().position()));
    }
    SqlNodeList items =
        p.has(Syntax.EMPTY_SELECT_LIST) && AFTER_LIST.contains(p.kind())
            ? SqlNodeList.of(Calls.internal(p, "an empty select list", start))
            : p.list(Selects::item);
    if (distinctOn != null) {
      items = SqlNodeList.of(items.getParserPosition(), Nodes.concat(List.of(distinctOn), items));
    }
    if (p.has(Syntax.WRITE_CLAUSES) && p.accept(INTO)) {
      boolean temporary = p.acceptWord("TEMP") || p.acceptWord("TEMPORARY");
      p.acceptWord("UNLOGGED");
      p.accept(TABLE);
      SqlNode name = Names.qualified(p);
      SqlParserPos at = name.getParserPosition();
      items =
          SqlNodeList.of(
              at,
              new ArrayList<>(
                  Nodes.concat(
                      items,
                      List.of(
                          Construct.INTO.call(
                              at, name, SqlLiteral.createBoolean(temporary, at))))));
    }
    SqlNode from = input == null && p.accept(FROM) ? Joins.from(p) : input;
    if (p.at(LATERAL) && p.has(Syntax.HIVE_CLAUSES)) {
      from = Joins.lateralViews(p, start, from);
    }
    SqlNode where = p.accept(WHERE) ? Expressions.expression(p) : null;
    SqlNodeList group = p.at(GROUP) ? Grouping.clause(p) : null;
    SqlNode having = p.accept(HAVING) ? having(p) : null;
    SqlNodeList windows = Windows.clause(p);
    SqlNode qualify = p.accept(QUALIFY) ? Expressions.expression(p) : null;
    windows = windows.isEmpty() ? Windows.clause(p) : windows;
    return new SqlSelect(
        p.span(start),
        keywords,
        items,
        from,
        where,
        group,
        having,
        windows,
        qualify,
        null,
        null,
        null,
        hints);
  }

  /** A statement whose first SELECT has INTO makes a table. */
  static SqlNode into(Parser p, Token start, SqlNode query) {
    SqlNode first = query;
    while (p.has(Syntax.WRITE_CLAUSES)
        && (first instanceof SqlWith
            || first instanceof SqlOrderBy
            || first.isA(SqlKind.SET_QUERY))) {
      first = first instanceof SqlWith with ? with.body : ((SqlCall) first).operand(0);
    }
    if (!(first instanceof SqlSelect select)
        || select.getSelectList().isEmpty()
        || Construct.of(Util.last(select.getSelectList())) != Construct.INTO) {
      return query;
    }
    SqlCall into = (SqlCall) select.getSelectList().remove(select.getSelectList().size() - 1);
    Action.Lifetime lifetime =
        into.<SqlLiteral>operand(1).booleanValue()
            ? Action.Lifetime.TEMPORARY
            : Action.Lifetime.LASTING;
    CommandBuilder b = new CommandBuilder(p, start);
    b.add(query);
    return b.build(
        new Action.CreateRelation(
            new Action.Head(
                ObjectKind.TABLE,
                CommandBuilder.name(into.operand(0)),
                Action.IfExists.FAIL,
                lifetime),
            List.of(),
            List.of(),
            true));
  }

  static SqlNode item(Parser p) {
    Token start = p.token();
    if (p.has(Syntax.HIVE_CLAUSES)
        && p.kind(1) == LEFT_PAREN
        && p.atWord("TRANSFORM")
        && (p.kind(p.afterParentheses(1)) == USING || p.kind(p.afterParentheses(1)) == ROW)) {
      throw p.error(ErrorClass.UNSUPPORTED_FEATURE, p.next(), "TRANSFORM with a script");
    }
    SqlNode value = Expressions.expression(p);
    if (p.has(Syntax.HIVE_CLAUSES) && (p.at(LEFT_PAREN) || p.at(AS, LEFT_PAREN))) {
      p.accept(AS);
      SqlNodeList names = Names.columns(p);
      return Construct.COLUMN_NAMES.call(p.span(start), value, names);
    }
    if (value instanceof SqlIdentifier name && name.isStar()) {
      return value;
    }
    boolean isLabel =
        p.has(Syntax.KEYWORD_LABELS)
            && p.dialect.reserved.contains(p.kind())
            && (p.kind(1) == COMMA || AFTER_LIST.contains(p.kind(1)))
            && !LABELS_NEED_AS.contains(p.upperText(p.token()));
    return isLabel
        ? p.call(SqlStdOperatorTable.AS, start, value, Names.label(p))
        : Names.aliased(p, start, value);
  }

  private static SqlNode having(Parser p) {
    Token start = p.token();
    SqlNode condition = Expressions.expression(p);
    return p.has(Syntax.HIVE_CLAUSES)
            && (condition.isA(SqlKind.BINARY_ARITHMETIC)
                || condition.getKind() == SqlKind.OTHER_FUNCTION
                || condition instanceof SqlNumericLiteral)
        ? p.call(SqlStdOperatorTable.CAST, start, condition, p.dialect.parseType("boolean"))
        : condition;
  }
}
