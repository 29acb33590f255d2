package dev.aragonite.dialect.parser;

import static dev.aragonite.diagnostic.ErrorClass.PARSE_ERROR;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.FOR;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.IS;
import static dev.aragonite.dialect.parser.TokenKind.LATERAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ONLY;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ROWS;
import static dev.aragonite.dialect.parser.TokenKind.STAR;
import static dev.aragonite.dialect.parser.TokenKind.TABLE;
import static dev.aragonite.dialect.parser.TokenKind.TABLESAMPLE;
import static dev.aragonite.dialect.parser.TokenKind.UNNEST;
import static dev.aragonite.dialect.parser.TokenKind.VALUES;
import static dev.aragonite.dialect.parser.TokenKind.WITH;

import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSampleSpec;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;

/** One item of FROM: a table, a query, VALUES or a function, with its sample and alias. */
final class Relations {
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  private Relations() {}

  static SqlNode primary(Parser p) {
    Token start = p.token();
    boolean lateral = p.accept(LATERAL);
    if (p.has(Syntax.FUNCTIONS_IN_FROM) && atFunction(p)) {
      return functions(p, start);
    }
    SqlNode relation = unaliased(p);
    if (lateral && !(relation instanceof SqlIdentifier)) {
      relation = p.call(SqlStdOperatorTable.LATERAL, start, relation);
    }
    if (p.at(TABLESAMPLE)) {
      return aliased(p, start, sample(p, start, relation));
    }
    relation = aliased(p, start, relation);
    return p.at(TABLESAMPLE) ? sample(p, start, relation) : relation;
  }

  private static boolean atFunction(Parser p) {
    return p.at(ROWS, FROM)
        || (Names.atName(p) && !p.at(VALUES) && p.kind(p.kind(1) == DOT ? 3 : 1) == LEFT_PAREN);
  }

  /** A call or ROWS FROM, always under a name. What goes with a call becomes a call around it. */
  private static SqlNode functions(Parser p, Token start) {
    SqlCall call;
    SqlIdentifier name;
    if (p.accept(ROWS, FROM)) {
      SqlNodeList calls = p.parenthesized(Relations::plainCall);
      name = ((SqlCall) calls.get(0)).getOperator().getNameAsId();
      call =
          calls.size() == 1
              ? (SqlCall) calls.get(0)
              : Calls.internal(p, "rows from", start, calls.toArray(SqlNode[]::new));
    } else {
      call = plainCall(p);
      name = call.getOperator().getNameAsId();
    }
    boolean numbered = p.acceptWord("WITH", "ORDINALITY");
    SqlIdentifier alias = p.accept(AS, LEFT_PAREN) ? null : Names.alias(p);
    List<SqlNode> names = new ArrayList<>();
    if (p.previous().kind() == LEFT_PAREN || (alias != null && p.accept(LEFT_PAREN))) {
      if (p.kind(1) == COMMA || p.kind(1) == RIGHT_PAREN) {
        names.addAll(p.list(Names::simple));
      } else {
        List<SqlNode> operands = Nodes.concat(List.of(call), p.list(Relations::typedColumn));
        call = Calls.internal(p, "columns", start, operands.toArray(SqlNode[]::new));
      }
      p.expect(RIGHT_PAREN);
    }
    names.add(
        0,
        p.call(
            SqlStdOperatorTable.COLLECTION_TABLE,
            start,
            numbered ? Calls.internal(p, "ordinality", start, call) : call));
    names.add(
        1, alias != null ? alias : new SqlIdentifier(Util.last(name.names), start.position()));
    return p.call(SqlStdOperatorTable.AS, start, names);
  }

  /** A query among the arguments is a value. */
  private static SqlCall plainCall(Parser p) {
    Token start = p.token();
    if (p.atWord("PG_CATALOG")) {
      p.skip(2);
    }
    SqlIdentifier name = Names.qualified(p);
    List<SqlNode> arguments = new ArrayList<>();
    for (SqlNode argument :
        p.accept(LEFT_PAREN, RIGHT_PAREN) ? List.<SqlNode>of() : p.parenthesized(Calls::argument)) {
      arguments.add(
          argument.isA(SqlKind.QUERY) ? Calls.internal(p, "same", start, argument) : argument);
    }
    return p.call(
        Calls.function(name, SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION), start, arguments);
  }

  private static SqlNode typedColumn(Parser p) {
    Token start = p.token();
    SqlIdentifier name = Names.simple(p);
    SqlNode type =
        DataTypes.cast(
            p,
            SqlStdOperatorTable.CAST,
            start,
            SqlLiteral.createNull(start.position()),
            DataTypes.type(p));
    return p.call(SqlStdOperatorTable.AS, start, type, name);
  }

  private static SqlNode unaliased(Parser p) {
    Token start = p.token();
    if (p.opensQuery(0)) {
      return Queries.parenthesized(p);
    } else if (p.accept(LEFT_PAREN)) {
      SqlNode joined = Joins.joined(p);
      p.expect(RIGHT_PAREN);
      return joined;
    } else if (p.at(VALUES) && p.has(Syntax.BARE_VALUES) && p.kind(1) != DOT) {
      return Queries.values(p);
    } else if (p.at(UNNEST, LEFT_PAREN)) {
      p.next();
      SqlNodeList collections = p.parenthesized(Expressions::expression);
      boolean numbered = p.acceptWord("WITH", "ORDINALITY");
      return p.call(
          numbered ? SqlStdOperatorTable.UNNEST_WITH_ORDINALITY : SqlStdOperatorTable.UNNEST,
          start,
          collections);
    } else if (p.accept(TABLE, LEFT_PAREN)) {
      SqlNode call = function(p, p.token(), Names.qualified(p));
      p.expect(RIGHT_PAREN);
      return p.call(SqlStdOperatorTable.COLLECTION_TABLE, start, call);
    }
    if (p.dialect.reserved.contains(ONLY)) {
      p.accept(ONLY);
    }
    if (!Names.atName(p)) {
      throw p.expected("a table or a query");
    }
    SqlIdentifier name = Names.qualified(p);
    if (p.at(LEFT_PAREN)) {
      return p.call(SqlStdOperatorTable.COLLECTION_TABLE, start, function(p, start, name));
    }
    if (p.dialect.reserved.contains(ONLY)) {
      p.accept(STAR);
    }
    return p.has(Syntax.TABLE_OPTIONS) ? withOptions(p, start, name) : name;
  }

  /** Options are for a table's source, and bear on no name or type. */
  private static SqlNode withOptions(Parser p, Token start, SqlIdentifier name) {
    SqlNode table = name;
    int unit = p.at(FOR) ? 1 : 0;
    if (p.kind(unit + 1) == AS && p.isWord(unit + 2, "OF") && p.skip(unit + 3)) {
      SqlSelect version = Selects.all(name, p.span(start));
      version.setWhere(
          Calls.internal(p, "a read of an earlier version", start, Expressions.tighterThan(p, IS)));
      table = Construct.PIPED.call(p.span(start), version);
    }
    if (p.at(WITH, LEFT_PAREN)) {
      p.skip(p.afterParentheses(1));
    }
    return table;
  }

  private static SqlNode function(Parser p, Token start, SqlIdentifier name) {
    List<SqlNode> arguments =
        p.accept(LEFT_PAREN, RIGHT_PAREN)
            ? List.of()
            : p.parenthesized(same -> Calls.argument(p, Relations::argument));
    return p.call(
        Calls.function(name, SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION), start, arguments);
  }

  /** A value, or {@code TABLE t}, {@code TABLE(t)} or {@code TABLE(query)}. */
  private static SqlNode argument(Parser p) {
    Token start = p.token();
    if (p.kind(1) == DOT || !p.accept(TABLE)) {
      return Expressions.expression(p);
    } else if (p.opensQuery(0)) {
      return Queries.parenthesized(p);
    }
    boolean wrapped = p.accept(LEFT_PAREN);
    SqlIdentifier name = Names.qualified(p);
    if (wrapped) {
      p.expect(RIGHT_PAREN);
    }
    return p.call(SqlStdOperatorTable.EXPLICIT_TABLE, start, name);
  }

  /** The relation under {@code [AS] name [(columns)]}, if that follows. */
  static SqlNode aliased(Parser p, Token start, SqlNode relation) {
    SqlIdentifier alias = Names.alias(p);
    if (alias == null) {
      return relation;
    }
    List<SqlNode> operands = new ArrayList<>(List.of(relation, alias));
    if (p.at(LEFT_PAREN)) {
      operands.addAll(Names.columns(p));
    }
    return p.call(SqlStdOperatorTable.AS, start, operands);
  }

  /** {@code TABLESAMPLE BERNOULLI (10)}, or {@code (10 PERCENT)}, {@code (3 ROWS)} and buckets. */
  static SqlNode sample(Parser p, Token start, SqlNode relation) {
    p.expect(TABLESAMPLE);
    boolean system = p.acceptWord("SYSTEM");
    boolean standard = system || p.acceptWord("BERNOULLI");
    p.expect(LEFT_PAREN);
    BigDecimal rate;
    if (p.acceptWord("BUCKET")) {
      BigDecimal bucket = BigDecimal.valueOf(Literals.integer(p));
      p.expectWord("OUT", "OF");
      rate =
          bucket.divide(
              BigDecimal.valueOf(Math.max(1, Literals.integer(p))), MathContext.DECIMAL64);
    } else {
      Token first = p.token();
      SqlNode amount = Expressions.expression(p);
      if (p.accept(ROWS)) {
        p.expect(RIGHT_PAREN);
        SqlParserPos span = p.span(start);
        return Construct.PIPED.call(
            span,
            new SqlOrderBy(span, Selects.all(relation, span), SqlNodeList.EMPTY, null, amount));
      } else if (!p.acceptWord("PERCENT") && !standard) {
        throw p.expected("PERCENT or ROWS");
      } else if (!(amount instanceof SqlNumericLiteral)) {
        throw p.error(PARSE_ERROR, first, "The size of a sample must be a number");
      }
      rate =
          ((SqlNumericLiteral) amount)
              .getValueAs(BigDecimal.class)
              .divide(HUNDRED, MathContext.DECIMAL64);
    }
    p.expect(RIGHT_PAREN);
    SqlSampleSpec sample = SqlSampleSpec.createTableSample(!system, rate);
    if (p.acceptWord("REPEATABLE")) {
      p.expect(LEFT_PAREN);
      sample = SqlSampleSpec.createTableSample(!system, rate, Literals.integer(p));
      p.expect(RIGHT_PAREN);
    }
    return p.call(
        SqlStdOperatorTable.TABLESAMPLE,
        start,
        relation,
        SqlLiteral.createSample(sample, p.span(start)));
  }
}
