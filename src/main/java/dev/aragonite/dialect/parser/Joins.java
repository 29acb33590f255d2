package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ANTI;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.CROSS;
import static dev.aragonite.dialect.parser.TokenKind.FULL;
import static dev.aragonite.dialect.parser.TokenKind.INNER;
import static dev.aragonite.dialect.parser.TokenKind.JOIN;
import static dev.aragonite.dialect.parser.TokenKind.LATERAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NATURAL;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.OUTER;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT;
import static dev.aragonite.dialect.parser.TokenKind.SEMI;
import static dev.aragonite.dialect.parser.TokenKind.USING;

import dev.aragonite.calcite.syntax.Construct;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The FROM clause: its commas, joins and lateral views. */
public final class Joins {
  private Joins() {}

  /** What follows FROM. In the standard a comma binds more loosely than JOIN. */
  public static SqlNode from(Parser p) {
    Token start = p.token();
    SqlNode left = joined(p);
    while (p.accept(COMMA)) {
      left =
          p.has(Syntax.LOOSE_JOINS)
              ? joinedTo(p, start, cross(p, start, left, Relations.primary(p)))
              : cross(p, start, left, joined(p));
    }
    return p.at(LATERAL) && p.has(Syntax.HIVE_CLAUSES) ? lateralViews(p, start, left) : left;
  }

  /** A relation with all that is joined to it. */
  public static SqlNode joined(Parser p) {
    p.enter();
    Token start = p.token();
    SqlNode relation = joinedTo(p, start, Relations.primary(p));
    p.leave();
    return relation;
  }

  private static SqlNode joinedTo(Parser p, Token start, SqlNode first) {
    SqlNode left = first;
    for (SqlNode more = extended(p, start, left); more != null; more = extended(p, start, left)) {
      left = more;
    }
    return left;
  }

  /** The relation under the one join, pivot or lateral view that follows, or null if none does. */
  public static @Nullable SqlNode extended(Parser p, Token start, SqlNode left) {
    return switch (p.kind()) {
      case JOIN, INNER, CROSS, LEFT, RIGHT, FULL, NATURAL -> join(p, start, left);
      case SEMI, ANTI -> p.has(Syntax.LOOSE_JOINS) ? join(p, start, left) : null;
      case PIVOT -> p.has(Syntax.PIVOTS) ? Pivots.pivot(p, start, left) : null;
      case UNPIVOT -> p.has(Syntax.PIVOTS) ? Pivots.unpivot(p, start, left) : null;
      default -> null;
    };
  }

  private static SqlNode join(Parser p, Token start, SqlNode left) {
    Token keyword = p.token();
    boolean natural = p.accept(NATURAL);
    JoinType type = type(p);
    p.expect(JOIN);
    boolean loose = p.has(Syntax.LOOSE_JOINS);
    // In a JOIN b JOIN c ON x ON y, the first join waits for its condition.
    SqlNode right = loose || natural || type == JoinType.CROSS ? Relations.primary(p) : joined(p);
    JoinConditionType form = JoinConditionType.NONE;
    SqlNode condition = null;
    if (loose || (!natural && type != JoinType.CROSS)) {
      if (p.accept(ON)) {
        form = JoinConditionType.ON;
        condition = Expressions.expression(p);
      } else if (p.at(USING, LEFT_PAREN)) {
        p.next();
        form = JoinConditionType.USING;
        condition = Names.columns(p);
      } else if (!loose) {
        throw p.expected("ON or USING");
      } else if (!natural && type != JoinType.CROSS) {
        form = JoinConditionType.ON;
        condition = SqlLiteral.createBoolean(true, keyword.position());
      }
    }
    SqlParserPos at = keyword.position();
    return new SqlJoin(
        p.span(start),
        left,
        SqlLiteral.createBoolean(natural, at),
        (type == JoinType.CROSS && condition != null ? JoinType.INNER : type).symbol(at),
        right,
        form.symbol(at),
        condition);
  }

  private static JoinType type(Parser p) {
    if (p.has(Syntax.LOOSE_JOINS)) {
      if (p.accept(SEMI) || p.accept(LEFT, SEMI)) {
        return JoinType.LEFT_SEMI_JOIN;
      } else if (p.accept(ANTI) || p.accept(LEFT, ANTI)) {
        return JoinType.LEFT_ANTI_JOIN;
      }
    }
    if (p.at(LEFT) || p.at(RIGHT) || p.at(FULL)) {
      JoinType type = JoinType.valueOf(p.next().kind().name());
      p.accept(OUTER);
      return type;
    }
    return !p.accept(INNER) && p.accept(CROSS) ? JoinType.CROSS : JoinType.INNER;
  }

  private static SqlNode cross(Parser p, Token start, SqlNode left, SqlNode right) {
    SqlParserPos span = p.span(start);
    return new SqlJoin(
        span,
        left,
        SqlLiteral.createBoolean(false, span),
        JoinType.COMMA.symbol(span),
        right,
        JoinConditionType.NONE.symbol(span),
        null);
  }

  /** {@code LATERAL VIEW [OUTER] explode(a) t AS x, y}. */
  private static SqlNode lateralView(Parser p, Token start, @Nullable SqlNode input) {
    p.expectWord("LATERAL", "VIEW");
    boolean outer = p.kind(1) != LEFT_PAREN && p.accept(OUTER);
    Token first = p.token();
    SqlNode generator = Calls.withClauses(p, first, Names.qualified(p));
    SqlIdentifier table = p.at(AS) ? null : Names.simple(p);
    SqlNodeList columns =
        p.accept(AS) || Names.atBareAlias(p) ? p.list(Names::simple) : SqlNodeList.EMPTY;
    return (outer ? Construct.LATERAL_VIEW_OUTER : Construct.LATERAL_VIEW)
        .call(p.span(start), input, generator, table, columns);
  }

  /** A lateral view sees all of the relations before it, and joins and pivots may follow it. */
  public static SqlNode lateralViews(Parser p, Token start, @Nullable SqlNode input) {
    SqlNode relation = lateralView(p, start, input);
    for (SqlNode more = relation; more != null; ) {
      relation = more;
      more = p.at(LATERAL) ? lateralView(p, start, relation) : extended(p, start, relation);
    }
    return relation;
  }
}
