package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.CONSTRAINT;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.DELETE;
import static dev.aragonite.dialect.parser.TokenKind.DO;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_BRACKET;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.ONLY;
import static dev.aragonite.dialect.parser.TokenKind.RETURNING;
import static dev.aragonite.dialect.parser.TokenKind.ROW;
import static dev.aragonite.dialect.parser.TokenKind.SET;
import static dev.aragonite.dialect.parser.TokenKind.UPDATE;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.WHERE;

import com.google.common.collect.Iterables;
import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** UPDATE and DELETE. */
public final class Writes {
  private Writes() {}

  /** The table that is written, with its alias. */
  record Target(SqlIdentifier table, @Nullable SqlIdentifier alias) {
    static Target read(Parser p) {
      if (p.has(Syntax.WRITE_CLAUSES)) {
        p.accept(ONLY);
      }
      return new Target(Names.qualified(p), Names.alias(p));
    }

    SqlNode relation() {
      SqlNode stored = Construct.TARGET.call(table.getParserPosition(), table);
      return alias == null
          ? stored
          : SqlStdOperatorTable.AS.createCall(table.getParserPosition(), stored, alias);
    }

    /** Joined to other rows, on a condition if there is one. */
    SqlNode after(SqlNode others, @Nullable SqlNode condition) {
      SqlParserPos at = others.getParserPosition();
      return new SqlJoin(
          at,
          others,
          SqlLiteral.createBoolean(false, at),
          JoinType.INNER.symbol(at),
          relation(),
          JoinConditionType.ON.symbol(at),
          condition == null ? SqlLiteral.createBoolean(true, at) : condition);
    }
  }

  public static SqlNode update(Parser p) {
    Token start = p.expect(UPDATE);
    Target target = Target.read(p);
    SqlUpdate set = assignments(p, start, target.table, target.alias);
    SqlNode from = p.has(Syntax.WRITE_CLAUSES) && p.accept(FROM) ? Joins.from(p) : null;
    SqlNode condition = where(p);
    SqlNode update =
        from != null
            ? joined(p, start, "UPDATE FROM", target, target.after(from, condition), set)
            : new SqlUpdate(
                p.span(start),
                target.table,
                set.getTargetColumnList(),
                set.getSourceExpressionList(),
                condition,
                null,
                target.alias);
    return returning(p, start, update, target, from);
  }

  private static SqlNode joined(
      Parser p, Token start, String name, Target target, SqlNode join, SqlUpdate set) {
    CommandBuilder b = new CommandBuilder(p, start);
    b.add(new SqlCommand.Joined(p.span(start), join, set));
    return b.build(new Action.Writes(name, CommandBuilder.name(target.table), false));
  }

  public static SqlNode delete(Parser p) {
    Token start = p.expect(DELETE);
    p.expect(FROM);
    Target target = Target.read(p);
    SqlNode using = p.has(Syntax.WRITE_CLAUSES) && p.accept(USING) ? Joins.from(p) : null;
    SqlNode condition = where(p);
    if (using != null) {
      SqlSelect partners =
          Selects.of(
              SqlNodeList.of(SqlLiteral.createBoolean(true, p.span(start))), using, p.span(start));
      partners.setWhere(condition);
      condition = p.call(SqlStdOperatorTable.EXISTS, start, partners);
    }
    return returning(
        p,
        start,
        new SqlDelete(p.span(start), target.table, condition, null, target.alias),
        target,
        using);
  }

  /**
   * A write as a definition of WITH, which is checked and traced, and refused by the clause's name
   * when run.
   */
  private static SqlNode beside(String clause, SqlNode write, SqlNode body, SqlParserPos span) {
    SqlNode item =
        new SqlWithItem(
            span,
            new SqlIdentifier("$" + clause, span),
            null,
            write,
            SqlLiteral.createBoolean(false, span));
    return new SqlWith(span, SqlNodeList.of(item), body);
  }

  /** RETURNING is a query of the table, and of any others that the write reads. */
  static SqlNode returning(
      Parser p, Token start, SqlNode write, Target target, @Nullable SqlNode others) {
    if (!p.has(Syntax.WRITE_CLAUSES) || !p.accept(RETURNING)) {
      return write;
    }
    SqlNodeList items = p.list(Selects::item);
    SqlParserPos span = p.span(start);
    SqlNode rows =
        others == null
            ? target.relation()
            : new SqlJoin(
                span,
                target.relation(),
                SqlLiteral.createBoolean(false, span),
                JoinType.COMMA.symbol(span),
                others,
                JoinConditionType.NONE.symbol(span),
                null);
    return beside("RETURNING", write, Selects.of(items, rows, span), span);
  }

  /** The keys of ON CONFLICT pick rows of the table, which its update joins to those proposed. */
  static SqlNode onConflict(Parser p, Token start, SqlNode insert, Target target) {
    if (!p.acceptWord("ON", "CONFLICT")) {
      return insert;
    }
    List<SqlNode> keys = new ArrayList<>();
    SqlNode condition = null;
    boolean named = p.accept(ON, CONSTRAINT);
    if (named) {
      Names.simple(p);
    } else if (p.at(LEFT_PAREN)) {
      keys.addAll(p.parenthesized(Writes::conflictKey));
      condition = where(p);
    }
    for (SqlNode key : keys) {
      condition =
          Merges.both(
              condition, SqlStdOperatorTable.IS_NOT_NULL.createCall(key.getParserPosition(), key));
    }
    Token action = p.expect(DO);
    SqlNode rest = insert;
    if (!p.acceptWord("NOTHING")) {
      p.expect(UPDATE);
      if (!named && keys.isEmpty()) {
        throw p.error(
            ErrorClass.PARSE_ERROR,
            action,
            "DO UPDATE needs the columns or the constraint of the conflict");
      }
      SqlUpdate set = assignments(p, action, target.table, target.alias);
      SqlParserPos span = p.span(action);
      SqlNode proposed =
          SqlStdOperatorTable.AS.createCall(
              span,
              Construct.PROPOSED_ROWS.call(span, insert),
              new SqlIdentifier("excluded", span));
      SqlNode update =
          joined(p, action, "ON CONFLICT", target, target.after(proposed, where(p)), set);
      rest = beside("ON CONFLICT", update, insert, p.span(start));
    }
    return beside(
        "ON CONFLICT",
        new SqlDelete(p.span(start), target.table, condition, null, target.alias),
        rest,
        p.span(start));
  }

  private static SqlNode conflictKey(Parser p) {
    SqlNode key = Expressions.expression(p);
    if (Names.atName(p)) {
      // The operator class of the index.
      Names.qualified(p);
    }
    return key;
  }

  /** {@code SET a = 1, b = 2}. */
  public static SqlUpdate assignments(
      Parser p, Token start, SqlIdentifier table, @Nullable SqlIdentifier alias) {
    Token set = p.expect(SET);
    List<SqlNode> columns = new ArrayList<>();
    List<SqlNode> values = new ArrayList<>();
    do {
      if (p.has(Syntax.WRITE_CLAUSES) && p.at(LEFT_PAREN)) {
        SqlNodeList names = Names.columns(p);
        columns.addAll(names);
        values.addAll(row(p, names));
        continue;
      }
      Token first = p.token();
      SqlIdentifier name = Names.qualified(p);
      String owner = alias == null ? Util.last(table.names) : alias.getSimple();
      int length =
          p.has(Syntax.WRITE_CLAUSES)
              ? 1
              : Math.min(
                  name.names.size(), Iterables.indexOf(name.names, owner::equalsIgnoreCase) + 2);
      SqlIdentifier column = name.getComponent(0, length);
      // Another name for the table may be in sight, so the column is read through this one.
      SqlIdentifier old =
          new SqlIdentifier(List.of(owner, Util.last(column.names)), column.getParserPosition());
      SqlNode part = old;
      for (int i = length; i < name.names.size(); i++) {
        part = p.call(SqlStdOperatorTable.DOT, first, part, name.getComponent(i));
      }
      while (p.has(Syntax.WRITE_CLAUSES) && p.accept(LEFT_BRACKET)) {
        part = Primaries.subscript(p, first, part);
      }
      p.expect(EQUALS);
      SqlNode value = valueOrDefault(p);
      int earlier =
          part == old
              ? -1
              : Iterables.indexOf(
                  columns,
                  each -> Util.last(((SqlIdentifier) each).names).equals(old.names.get(1)));
      if (earlier >= 0) {
        columns.remove(earlier);
      }
      columns.add(column);
      values.add(
          part == old
              ? value
              : Calls.internal(
                  p,
                  "setting a part of a value",
                  first,
                  earlier < 0 ? old : values.remove(earlier),
                  part,
                  value));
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

  /** The values of {@code (a, b) = (1, 2)} or {@code (a, b) = (query)}. */
  private static List<SqlNode> row(Parser p, SqlNodeList names) {
    p.expect(EQUALS);
    Token start = p.token();
    if (p.opensQuery(0)) {
      List<SqlNode> alias =
          List.of(Queries.parenthesized(p), new SqlIdentifier("$row", p.span(start)));
      SqlNode rows = p.call(SqlStdOperatorTable.AS, start, Nodes.concat(alias, names));
      return names.stream()
          .<SqlNode>map(name -> Selects.of(SqlNodeList.of(name), rows, p.span(start)))
          .toList();
    }
    p.accept(ROW);
    SqlNodeList values = p.parenthesized(Writes::valueOrDefault);
    if (values.size() != names.size()) {
      throw ErrorClass.COLUMN_COUNT_MISMATCH
          .at(start.origin(), "SET", names.size(), values.size())
          .toException();
    }
    return values;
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
