package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AND;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.BETWEEN;
import static dev.aragonite.dialect.parser.TokenKind.BY;
import static dev.aragonite.dialect.parser.TokenKind.CLUSTER;
import static dev.aragonite.dialect.parser.TokenKind.CURRENT;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DISTRIBUTE;
import static dev.aragonite.dialect.parser.TokenKind.FOLLOWING;
import static dev.aragonite.dialect.parser.TokenKind.GROUP;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.ORDER;
import static dev.aragonite.dialect.parser.TokenKind.PARTITION;
import static dev.aragonite.dialect.parser.TokenKind.PRECEDING;
import static dev.aragonite.dialect.parser.TokenKind.RANGE;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ROW;
import static dev.aragonite.dialect.parser.TokenKind.ROWS;
import static dev.aragonite.dialect.parser.TokenKind.SORT;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.UNBOUNDED;
import static dev.aragonite.dialect.parser.TokenKind.WINDOW;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Nodes;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Window specifications, and the WINDOW clause. */
final class Windows {
  private Windows() {}

  /** The WINDOW clause; empty if there is none. */
  static SqlNodeList clause(Parser p) {
    return p.at(WINDOW) && p.kind(2) == AS && p.skip(1)
        ? p.list(Windows::definition)
        : new SqlNodeList(SqlParserPos.ZERO);
  }

  private static SqlNode definition(Parser p) {
    SqlIdentifier name = Names.simple(p);
    p.expect(AS);
    if (p.at(LEFT_PAREN)) {
      return specification(p, name);
    }
    SqlIdentifier base = Names.simple(p);
    return SqlWindow.create(
        name,
        base,
        SqlNodeList.EMPTY,
        SqlNodeList.EMPTY,
        null,
        null,
        null,
        null,
        base.getParserPosition());
  }

  static SqlWindow specification(Parser p, @Nullable SqlIdentifier name) {
    Token start = p.expect(LEFT_PAREN);
    SqlIdentifier base = Names.atName(p) && p.kind(1) != BY && !atFrame(p) ? Names.simple(p) : null;
    boolean hive = p.has(Syntax.HIVE_CLAUSES);
    SqlNodeList partition =
        p.accept(PARTITION, BY) || (hive && (p.accept(DISTRIBUTE, BY) || p.accept(CLUSTER, BY)))
            ? p.list(Expressions::expression)
            : SqlNodeList.EMPTY;
    SqlNodeList order =
        p.accept(ORDER, BY) || (hive && p.accept(SORT, BY))
            ? p.list(Ordering::key)
            : SqlNodeList.EMPTY;
    SqlLiteral rows = SqlLiteral.createBoolean(p.at(ROWS), p.token().position());
    SqlNode lower = null;
    SqlNode upper = null;
    if (atFrame(p)) {
      Token unit = p.next();
      if (unit.kind() == WORD && p.has(Syntax.ROW_CLAUSES)) {
        rows = SqlLiteral.createBoolean(true, unit.position());
        partition =
            SqlNodeList.of(
                p.span(start),
                Nodes.concat(partition, List.of(Calls.internal(p, "a frame of groups", unit))));
      } else if (unit.kind() == WORD) {
        throw p.error(ErrorClass.UNSUPPORTED_FEATURE, unit, "A frame of GROUPS");
      }
      boolean between = p.accept(BETWEEN);
      lower = bound(p);
      if (between) {
        p.expect(AND);
        upper = bound(p);
      }
    }
    SqlLiteral exclusion = exclusion(p);
    p.expect(RIGHT_PAREN);
    return SqlWindow.create(
        name, base, partition, order, rows, lower, upper, null, exclusion, p.span(start));
  }

  private static boolean atFrame(Parser p) {
    return (p.at(ROWS) || p.at(RANGE) || p.atWord("GROUPS")) && p.kind(1) != RIGHT_PAREN;
  }

  private static SqlNode bound(Parser p) {
    Token start = p.token();
    if (p.accept(CURRENT, ROW)) {
      return SqlWindow.createCurrentRow(p.span(start));
    } else if (p.accept(UNBOUNDED, PRECEDING)) {
      return SqlWindow.createUnboundedPreceding(p.span(start));
    } else if (p.accept(UNBOUNDED, FOLLOWING)) {
      return SqlWindow.createUnboundedFollowing(p.span(start));
    }
    // Where a number has a sign of its own, -1 FOLLOWING is 1 PRECEDING.
    boolean reversed =
        p.has(Syntax.NUMBER_SUFFIXES)
            && p.kind(1) == NUMBER
            && (p.kind(2) == PRECEDING || p.kind(2) == FOLLOWING)
            && p.accept(DASH);
    SqlNode offset =
        p.has(Syntax.ROW_CLAUSES)
                && p.at(STRING)
                && (p.kind(1) == PRECEDING || p.kind(1) == FOLLOWING)
            ? SqlLiteral.createUnknown("INTERVAL", Strings.string(p), start.position())
            : Expressions.expression(p);
    if (!p.at(PRECEDING) && !p.at(FOLLOWING)) {
      throw p.expected("PRECEDING or FOLLOWING");
    }
    boolean precedes = (p.next().kind() == PRECEDING) != reversed;
    return p.call(
        precedes ? SqlWindow.PRECEDING_OPERATOR : SqlWindow.FOLLOWING_OPERATOR, start, offset);
  }

  private static SqlLiteral exclusion(Parser p) {
    SqlParserPos position = p.token().position();
    if (!p.acceptWord("EXCLUDE") || p.acceptWord("NO", "OTHERS")) {
      return SqlWindow.createExcludeNoOthers(position);
    } else if (p.accept(CURRENT, ROW)) {
      return SqlWindow.createExcludeCurrentRow(position);
    } else if (p.accept(GROUP)) {
      return SqlWindow.createExcludeGroup(position);
    } else if (p.acceptWord("TIES")) {
      return SqlWindow.createExcludeTies(position);
    }
    throw p.expected("CURRENT ROW, GROUP, TIES or NO OTHERS");
  }
}
