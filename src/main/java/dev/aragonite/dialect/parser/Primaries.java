package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ARRAY;
import static dev.aragonite.dialect.parser.TokenKind.ARROW;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.CASE;
import static dev.aragonite.dialect.parser.TokenKind.COLON;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_COLON;
import static dev.aragonite.dialect.parser.TokenKind.ELSE;
import static dev.aragonite.dialect.parser.TokenKind.END;
import static dev.aragonite.dialect.parser.TokenKind.EXCEPT;
import static dev.aragonite.dialect.parser.TokenKind.FALSE;
import static dev.aragonite.dialect.parser.TokenKind.INTERVAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_BRACE;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_BRACKET;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NULL;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.NUMBERED_PARAMETER;
import static dev.aragonite.dialect.parser.TokenKind.QUESTION;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_BRACE;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_BRACKET;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.STAR;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.THEN;
import static dev.aragonite.dialect.parser.TokenKind.TRUE;
import static dev.aragonite.dialect.parser.TokenKind.WHEN;

import dev.aragonite.calcite.syntax.Construct;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJdbcFunctionCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLambda;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The operands of operators: names, literals, CASE, and what is in brackets. */
final class Primaries {
  private Primaries() {}

  /** With any {@code [index]}, {@code .field} and {@code ::type} after it. */
  static SqlNode withSuffixes(Parser p) {
    Token start = p.token();
    SqlNode value = primary(p);
    while (true) {
      if (p.accept(DOUBLE_COLON)) {
        value = DataTypes.cast(p, SqlStdOperatorTable.CAST, start, value, DataTypes.type(p));
      } else if (p.accept(LEFT_BRACKET)) {
        value = subscript(p, start, value);
      } else if (p.has(Syntax.COLONS) && p.accept(COLON)) {
        value = path(p, start, value);
      } else if (p.has(Syntax.FUNCTIONS_IN_FROM) && p.accept(DOT, STAR)) {
        value = Calls.internal(p, "fields", start, value);
      } else if (p.accept(DOT)) {
        SqlIdentifier field = p.at(STAR) ? SqlIdentifier.star(p.next().position()) : Names.label(p);
        value = p.call(SqlStdOperatorTable.DOT, start, value, field);
      } else {
        return value;
      }
    }
  }

  private static SqlNode path(Parser p, Token start, SqlNode variant) {
    StringBuilder path = new StringBuilder("$");
    do {
      if (!p.accept(LEFT_BRACKET)) {
        path.append("['").append(Names.label(p).getSimple()).append("']");
      } else {
        path.append(
            p.at(STRING) ? "['" + Strings.string(p) + "']" : "[" + Literals.integer(p) + "]");
        p.expect(RIGHT_BRACKET);
      }
    } while (p.accept(DOT) || p.at(LEFT_BRACKET));
    return p.call(
        Calls.function("variant_get", start),
        start,
        variant,
        SqlLiteral.createCharString(path.toString(), p.span(start)));
  }

  static SqlNode subscript(Parser p, Token start, SqlNode array) {
    boolean slices = p.has(Syntax.ARRAY_BRACKETS);
    SqlNode index = slices && p.at(COLON) ? null : Expressions.expression(p);
    if (index != null && !(slices && p.at(COLON))) {
      p.expect(RIGHT_BRACKET);
      return p.call(SqlStdOperatorTable.ITEM, start, array, index);
    }
    p.expect(COLON);
    SqlNode upper = p.at(RIGHT_BRACKET) ? null : Expressions.expression(p);
    p.expect(RIGHT_BRACKET);
    return Construct.SLICE.call(p.span(start), array, index, upper);
  }

  private static SqlNode primary(Parser p) {
    Token start = p.token();
    return switch (start.kind()) {
      case NUMBER, DASH -> Literals.number(p);
      case STRING -> Literals.string(p);
      case QUESTION, NUMBERED_PARAMETER -> Literals.parameter(p);
      case NULL -> SqlLiteral.createNull(p.next().position());
      case TRUE, FALSE -> SqlLiteral.createBoolean(p.at(TRUE), p.next().position());
      case STAR -> star(p, start, SqlIdentifier.star(p.next().position()));
      case LEFT_PAREN -> parenthesized(p);
      case LEFT_BRACE -> jdbcEscape(p);
      case CASE -> Names.cannotBeKeyword(p) ? name(p) : caseWhen(p);
      case COLON ->
          p.has(Syntax.NAMED_PARAMETERS)
              ? Literals.named(p, p.next())
              : p.has(Syntax.COLONS) && p.kind(1).isWord() ? Literals.parameter(p) : name(p);
      case OPERATOR -> Literals.atMarkedName(p) ? Literals.named(p, p.next()) : name(p);
      case INTERVAL -> Intervals.atLiteral(p) ? Intervals.literal(p) : name(p);
      case ARRAY -> p.kind(1) == LEFT_BRACKET ? array(p) : name(p);
      default -> name(p);
    };
  }

  /** Whatever starts with a word. */
  private static SqlNode name(Parser p) {
    Token start = p.token();
    if (p.kind(1) == STRING && p.atWord("X") && !p.has(Syntax.ANY_TYPED_LITERAL)) {
      return Literals.string(p);
    } else if (start.kind().isWord() && Literals.atTyped(p)) {
      return Literals.typed(p);
    } else if (p.kind(3) == LEFT_PAREN && p.atWord("SQLC") && p.has(Syntax.NAMED_PARAMETERS)) {
      return macro(p);
    }
    boolean isCall = p.kind(1) == LEFT_PAREN;
    SqlNode special = isCall ? SpecialCalls.call(p) : null;
    if (special != null) {
      return special;
    } else if (!Names.atName(p) && !(isCall && (p.at(LEFT) || p.at(RIGHT)))) {
      throw p.expected(
          start.kind().isWord()
              ? "an expression. This is a keyword: quote it if it is meant as a name"
              : "an expression");
    }
    if (p.atWord("GROUPING__ID") && p.has(Syntax.HIVE_CLAUSES)) {
      return p.call(Calls.function("grouping_id", start), p.next());
    }
    if (p.kind(5) == DOT
        && p.kind(3) == DOT
        && p.kind(1) == DOT
        && p.has(Syntax.HIVE_CLAUSES)
        && p.atWord("SPARK_CATALOG")) {
      // The one catalog is no part of a table's name.
      p.skip(2);
    }
    SqlIdentifier name = Names.dotted(p, true);
    if (name.isStar()) {
      return star(p, start, name);
    } else if (p.at(LEFT_PAREN)) {
      return Calls.withClauses(p, start, name);
    } else if (p.at(ARROW) && p.has(Syntax.LAMBDAS) && name.isSimple()) {
      return lambda(p, start, SqlNodeList.of(name));
    }
    return name;
  }

  /** {@code sqlc.embed(t)} is the columns of a table, and sqlc's other macros are parameters. */
  private static SqlNode macro(Parser p) {
    Token start = p.token();
    boolean embeds = p.isWord(2, "EMBED");
    p.skip(4);
    SqlNode value = embeds ? Names.qualified(p).plusStar() : Literals.named(p, start);
    p.expect(RIGHT_PAREN);
    return value;
  }

  private static SqlNode star(Parser p, Token start, SqlIdentifier star) {
    if (!p.has(Syntax.STAR_EXCEPT) || p.kind(1) != LEFT_PAREN || p.opensQuery(1)) {
      return star;
    } else if (p.accept(EXCEPT) || p.acceptWord("EXCLUDE")) {
      SqlNodeList names = p.parenthesized(Names::qualified);
      return Construct.STAR_EXCEPT.call(p.span(start), star, names);
    } else if (p.acceptWord("REPLACE")) {
      SqlNodeList values = p.parenthesized(Primaries::replacement);
      return Construct.STAR_REPLACE.call(p.span(start), star, values);
    }
    return star;
  }

  private static SqlNode replacement(Parser p) {
    Token start = p.token();
    SqlNode value = Expressions.expression(p);
    p.expect(AS);
    return p.call(SqlStdOperatorTable.AS, start, value, Names.label(p));
  }

  private static SqlNode lambda(Parser p, Token start, SqlNodeList parameters) {
    p.expect(ARROW);
    SqlNode body = Expressions.expression(p);
    return new SqlLambda(p.span(start), parameters, body);
  }

  private static SqlNode parenthesized(Parser p) {
    Token start = p.token();
    if (p.opensQuery(0)) {
      return Queries.parenthesized(p);
    } else if (p.has(Syntax.LAMBDAS) && p.kind(p.afterParentheses(0)) == ARROW) {
      return lambda(p, start, Names.columns(p));
    }
    SqlNodeList items = p.parenthesized(Primaries::field);
    return items.size() == 1 && items.get(0).getKind() != SqlKind.AS
        ? items.get(0)
        : p.call(
            p.has(Syntax.NAMED_FIELDS) ? struct(start) : SqlStdOperatorTable.ROW, start, items);
  }

  /** A call of {@code struct}, but still a row in VALUES, in GROUP BY and before IN (query). */
  private static SqlOperator struct(Token at) {
    return new SqlUnresolvedFunction(
        new SqlIdentifier("struct", at.position()),
        null,
        null,
        null,
        null,
        SqlFunctionCategory.USER_DEFINED_FUNCTION) {
      @Override
      public SqlKind getKind() {
        return SqlKind.ROW;
      }
    };
  }

  /** A field of a row or a struct. */
  static SqlNode field(Parser p) {
    return p.has(Syntax.NAMED_FIELDS) ? Expressions.named(p) : Expressions.expression(p);
  }

  /** {@code ARRAY[1, 2]}, or {@code [1, 2]} within one. */
  private static SqlNode array(Parser p) {
    p.enter();
    Token start = p.token();
    p.accept(ARRAY);
    p.expect(LEFT_BRACKET);
    List<SqlNode> elements =
        p.at(RIGHT_BRACKET)
            ? List.of()
            : p.list(p.at(LEFT_BRACKET) ? Primaries::array : Expressions::expression);
    p.expect(RIGHT_BRACKET);
    p.leave();
    return p.call(SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, start, elements);
  }

  private static SqlNode caseWhen(Parser p) {
    Token start = p.expect(CASE);
    SqlNode value = p.at(WHEN) ? null : Expressions.expression(p);
    List<SqlNode> conditions = new ArrayList<>();
    List<SqlNode> results = new ArrayList<>();
    do {
      p.expect(WHEN);
      conditions.add(Expressions.expression(p));
      p.expect(THEN);
      results.add(Expressions.expression(p));
    } while (p.at(WHEN));
    SqlNode otherwise = p.accept(ELSE) ? Expressions.expression(p) : null;
    if (!p.accept(END)) {
      throw p.expected(otherwise == null ? "WHEN, ELSE or END" : "END");
    }
    SqlParserPos span = p.span(start);
    return SqlCase.createSwitched(
        span, value, SqlNodeList.of(span, conditions), SqlNodeList.of(span, results), otherwise);
  }

  /** {@code {d '2020-01-02'}}, {@code {t ...}}, {@code {ts ...}} and {@code {fn f(x)}}. */
  private static SqlNode jdbcEscape(Parser p) {
    Token start = p.expect(LEFT_BRACE);
    if (p.acceptWord("FN")) {
      SqlOperator function = new SqlJdbcFunctionCall(Names.label(p).getSimple());
      List<SqlNode> arguments =
          p.accept(LEFT_PAREN, RIGHT_PAREN) ? List.of() : p.parenthesized(Expressions::expression);
      p.expect(RIGHT_BRACE);
      return p.call(function, start, arguments);
    }
    String type =
        p.atWord("D") ? "DATE" : p.atWord("T") ? "TIME" : p.atWord("TS") ? "TIMESTAMP" : null;
    if (type == null) {
      throw p.expected("d, t, ts or fn");
    }
    p.next();
    String value = Strings.string(p);
    p.expect(RIGHT_BRACE);
    return SqlLiteral.createUnknown(type, value, p.span(start));
  }
}
