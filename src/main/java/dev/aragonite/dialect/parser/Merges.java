package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AND;
import static dev.aragonite.dialect.parser.TokenKind.DELETE;
import static dev.aragonite.dialect.parser.TokenKind.INSERT;
import static dev.aragonite.dialect.parser.TokenKind.INTO;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.MERGE;
import static dev.aragonite.dialect.parser.TokenKind.NOT;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.ONLY;
import static dev.aragonite.dialect.parser.TokenKind.SET;
import static dev.aragonite.dialect.parser.TokenKind.STAR;
import static dev.aragonite.dialect.parser.TokenKind.THEN;
import static dev.aragonite.dialect.parser.TokenKind.UPDATE;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.WHEN;

import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.write.UnresolvedColumnMatch;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlMerge;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * MERGE. Each clause becomes an ordinary write of the rows that it takes: those for which its
 * condition holds, and that of no earlier clause of its kind.
 */
final class Merges {
  /** Each clause repeats the conditions of those before it. */
  private static final int MOST_CLAUSES = 200;

  private enum Match {
    BOTH,
    ONLY_SOURCE,
    ONLY_TARGET
  }

  private final Parser parser;
  private final SqlIdentifier table;
  private final @Nullable SqlIdentifier alias;
  private final SqlNode target;
  private final SqlNode source;
  private final SqlNode on;
  private final List<SqlCommand.Part> writes = new ArrayList<>();

  /** For each kind of clause, the condition of the rows that are left; null once none are. */
  private final Map<Match, @Nullable SqlNode> left = new EnumMap<>(Match.class);

  // The clauses, as long as Calcite's node for MERGE can hold them all.
  private @Nullable SqlUpdate simpleUpdate;
  private @Nullable SqlInsert simpleInsert;
  private int clauses;

  private Merges(Parser p) {
    this.parser = p;
    Token start = p.token();
    this.table = Names.qualified(p);
    this.alias = Names.alias(p);
    this.target = alias == null ? table : p.call(SqlStdOperatorTable.AS, start, table, alias);
    p.expect(USING);
    this.source = Joins.joined(p);
    p.expect(ON);
    this.on = Expressions.expression(p);
  }

  static SqlNode merge(Parser p) {
    Token start = p.expect(MERGE);
    p.acceptWord("WITH", "SCHEMA", "EVOLUTION");
    p.expect(INTO);
    p.accept(ONLY);
    Merges merge = new Merges(p);
    do {
      merge.clause();
    } while (p.at(WHEN));
    return merge.build(start);
  }

  private SqlNode build(Token start) {
    CommandBuilder b = new CommandBuilder(parser, start);
    boolean isSimple = clauses == (simpleUpdate == null ? 0 : 1) + (simpleInsert == null ? 0 : 1);
    if (isSimple) {
      b.add(
          new SqlMerge(
              parser.span(start), table, on, source, simpleUpdate, simpleInsert, null, alias));
    }
    if (writes.isEmpty()) {
      writes.add(new SqlCommand.Joined(parser.span(start), join(never()), null));
    }
    writes.forEach(b::add);
    return b.build(new Action.Writes("MERGE", CommandBuilder.name(table), isSimple));
  }

  private SqlNode never() {
    return both(on, SqlLiteral.createBoolean(false, on.getParserPosition()));
  }

  private void clause() {
    Parser p = parser;
    Token start = p.expect(WHEN);
    Match match = p.accept(NOT) ? Match.ONLY_SOURCE : Match.BOTH;
    p.expectWord("MATCHED");
    if (match != Match.BOTH && !p.acceptWord("BY", "TARGET") && p.acceptWord("BY", "SOURCE")) {
      match = Match.ONLY_TARGET;
    }
    SqlNode own = p.accept(AND) ? Expressions.expression(p) : null;
    SqlNode rows = left.containsKey(match) ? left.get(match) : rowsOf(match);
    if (rows == null) {
      throw p.error(
          ErrorClass.PARSE_ERROR,
          start,
          "An earlier clause with no condition takes all these rows");
    } else if (++clauses > MOST_CLAUSES) {
      throw Parser.pastLimit(start.origin(), "The number of WHEN clauses", "" + MOST_CLAUSES);
    }
    left.put(match, own == null ? null : both(rows, call(SqlStdOperatorTable.IS_NOT_TRUE, own)));
    SqlNode condition = own == null ? rows : both(rows, own);
    p.expect(THEN);
    if (p.acceptWord("DO", "NOTHING")) {
      return;
    } else if (match == Match.ONLY_SOURCE) {
      insert(start, condition, own == null);
    } else if (match == Match.BOTH && p.at(UPDATE, SET) && p.kind(2) == STAR) {
      p.skip(3);
      writes.add(star(UnresolvedColumnMatch.Form.UPDATE_STAR, start, join(condition)));
    } else {
      change(start, match, condition, own == null);
    }
  }

  private SqlNode rowsOf(Match match) {
    if (match == Match.BOTH) {
      return on;
    }
    SqlSelect partners =
        Selects.all(match == Match.ONLY_SOURCE ? target : source, on.getParserPosition());
    partners.setWhere(on);
    return call(SqlStdOperatorTable.NOT, call(SqlStdOperatorTable.EXISTS, partners));
  }

  private void change(Token start, Match match, SqlNode condition, boolean isPlain) {
    Parser p = parser;
    SqlUpdate set = null;
    if (p.accept(UPDATE)) {
      set = Writes.assignments(p, start, table, alias);
      simpleUpdate = isPlain && match == Match.BOTH ? set : simpleUpdate;
    } else if (!p.accept(DELETE)) {
      throw p.expected("UPDATE or DELETE");
    }
    SqlParserPos span = p.span(start);
    if (match == Match.BOTH) {
      writes.add(new SqlCommand.Joined(span, join(condition), set));
    } else {
      writes.add(
          new SqlCommand.Plain(
              set == null
                  ? new SqlDelete(span, table, condition, null, alias)
                  : new SqlUpdate(
                      span,
                      table,
                      set.getTargetColumnList(),
                      set.getSourceExpressionList(),
                      condition,
                      null,
                      alias)));
    }
  }

  private void insert(Token start, SqlNode condition, boolean isPlain) {
    Parser p = parser;
    p.expect(INSERT);
    SqlSelect rows = Selects.all(source, p.span(start));
    rows.setWhere(condition);
    if (p.accept(STAR)) {
      writes.add(star(UnresolvedColumnMatch.Form.INSERT_STAR, start, rows));
      return;
    }
    SqlNodeList columns = p.at(LEFT_PAREN) ? p.parenthesized(Names::qualified) : null;
    SqlCall values = (SqlCall) Queries.values(p);
    SqlParserPos span = p.span(start);
    if (values.operandCount() > 1) {
      throw p.error(
          ErrorClass.PARSE_ERROR, start, "MERGE inserts one row for each of the source's");
    }
    simpleInsert = isPlain ? new SqlInsert(span, SqlNodeList.EMPTY, table, values, columns) : null;
    List<SqlNode> cells = values.<SqlCall>operand(0).getOperandList();
    List<SqlNode> given = new ArrayList<>();
    List<SqlNode> names = new ArrayList<>();
    boolean isListed = columns != null && columns.size() == cells.size();
    for (int i = 0; i < cells.size(); i++) {
      if (!isListed || cells.get(i).getKind() != SqlKind.DEFAULT) {
        given.add(cells.get(i));
        if (columns != null && isListed) {
          SqlIdentifier name = (SqlIdentifier) columns.get(i);
          names.add(name.getComponent(name.names.size() - 1));
        }
      }
    }
    rows.setSelectList(SqlNodeList.of(span, given));
    writes.add(
        new SqlCommand.Plain(
            new SqlInsert(
                span,
                SqlNodeList.EMPTY,
                table,
                rows,
                isListed ? SqlNodeList.of(span, names) : columns)));
  }

  private SqlCommand.Part star(UnresolvedColumnMatch.Form form, Token start, SqlNode rows) {
    return new SqlCommand.Matched(form, parser.span(start), table, List.of(), List.of(), rows);
  }

  private SqlNode join(SqlNode condition) {
    SqlParserPos at = on.getParserPosition();
    return new SqlJoin(
        at,
        source,
        SqlLiteral.createBoolean(false, at),
        JoinType.INNER.symbol(at),
        target,
        JoinConditionType.ON.symbol(at),
        condition);
  }

  private static SqlNode call(SqlOperator operator, SqlNode operand) {
    return operator.createCall(operand.getParserPosition(), operand);
  }

  static SqlNode both(@Nullable SqlNode first, SqlNode second) {
    return first == null
        ? second
        : SqlStdOperatorTable.AND.createCall(second.getParserPosition(), first, second);
  }
}
