package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ALL;
import static dev.aragonite.dialect.parser.TokenKind.BY;
import static dev.aragonite.dialect.parser.TokenKind.COLON_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DISTINCT;
import static dev.aragonite.dialect.parser.TokenKind.FAT_ARROW;
import static dev.aragonite.dialect.parser.TokenKind.FILTER;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.GROUP;
import static dev.aragonite.dialect.parser.TokenKind.IGNORE;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NULLS;
import static dev.aragonite.dialect.parser.TokenKind.ORDER;
import static dev.aragonite.dialect.parser.TokenKind.OVER;
import static dev.aragonite.dialect.parser.TokenKind.RESPECT;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.VARIADIC;
import static dev.aragonite.dialect.parser.TokenKind.WHERE;
import static dev.aragonite.dialect.parser.TokenKind.WITHIN;

import com.google.common.collect.ImmutableList;
import java.util.function.Function;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Calls by name, with the clauses of aggregates and windows. */
final class Calls {
  private Calls() {}

  /** The function of a name that the grammar supplies, or of an operator's symbol. */
  static SqlOperator function(String name, Token at) {
    return function(
        new SqlIdentifier(name, at.position()), SqlFunctionCategory.USER_DEFINED_FUNCTION);
  }

  static SqlOperator function(SqlIdentifier name, SqlFunctionCategory category) {
    return new SqlUnresolvedFunction(name, null, null, null, null, category);
  }

  /** What follows a function's name. */
  static SqlNode withClauses(Parser p, Token start, SqlIdentifier name) {
    p.expect(LEFT_PAREN);
    SqlLiteral quantifier = null;
    if (p.at(DISTINCT) || (p.at(ALL) && p.kind(1) != RIGHT_PAREN && p.kind(1) != COMMA)) {
      quantifier =
          (p.at(ALL) ? SqlSelectKeyword.ALL : SqlSelectKeyword.DISTINCT)
              .symbol(p.next().position());
    }
    ImmutableList.Builder<SqlNode> arguments = ImmutableList.builder();
    if (!p.at(RIGHT_PAREN) || quantifier != null) {
      boolean isStruct = name.isSimple() && name.getSimple().equalsIgnoreCase("STRUCT");
      do {
        arguments.add(isStruct ? Primaries.field(p) : argument(p));
      } while (p.accept(COMMA));
    }
    SqlOperator nulls = nullTreatment(p);
    if (p.accept(ORDER, BY)) {
      arguments.add(p.list(Ordering::key));
    }
    if (!p.accept(RIGHT_PAREN)) {
      throw p.expected("',' or ')'");
    }
    SqlNode call =
        new SqlBasicCall(
            function(name, SqlFunctionCategory.USER_DEFINED_FUNCTION),
            arguments.build(),
            p.span(start),
            quantifier);
    return clauses(p, start, nulls == null ? call : p.call(nulls, start, call));
  }

  /** A call of a line of the dialect's table that stands for a piece of syntax. */
  static SqlCall internal(Parser p, String name, Token start, SqlNode... operands) {
    return p.call(function("$" + name, start), start, operands);
  }

  /** A value, which may have the name of its parameter before it. */
  static SqlNode argument(Parser p) {
    if (p.dialect.reserved.contains(VARIADIC) && p.at(VARIADIC)) {
      return internal(p, "a variadic array", p.next(), Expressions.expression(p));
    }
    return argument(p, Expressions::expression);
  }

  static SqlNode argument(Parser p, Function<Parser, SqlNode> value) {
    if (p.kind(1) != FAT_ARROW && p.kind(1) != COLON_EQUALS) {
      return value.apply(p);
    }
    Token start = p.token();
    SqlIdentifier name = Names.label(p);
    p.next();
    return p.call(SqlStdOperatorTable.ARGUMENT_ASSIGNMENT, start, value.apply(p), name);
  }

  private static @Nullable SqlOperator nullTreatment(Parser p) {
    if (!p.has(Syntax.HIVE_CLAUSES)) {
      return null;
    } else if (p.accept(IGNORE, NULLS)) {
      return SqlStdOperatorTable.IGNORE_NULLS;
    }
    return p.accept(RESPECT, NULLS) ? SqlStdOperatorTable.RESPECT_NULLS : null;
  }

  private static SqlNode clauses(Parser p, Token start, SqlNode function) {
    SqlNode call = function;
    if (p.accept(WITHIN, GROUP)) {
      p.expect(LEFT_PAREN);
      p.expect(ORDER);
      p.expect(BY);
      SqlNodeList keys = p.list(Ordering::key);
      p.expect(RIGHT_PAREN);
      call = p.call(SqlStdOperatorTable.WITHIN_GROUP, start, call, keys);
    }
    if (p.accept(FILTER, LEFT_PAREN)) {
      p.expect(WHERE);
      SqlNode condition = Expressions.expression(p);
      p.expect(RIGHT_PAREN);
      call = p.call(SqlStdOperatorTable.FILTER, start, call, condition);
    }
    SqlOperator nulls = nullTreatment(p);
    call = nulls == null ? call : p.call(nulls, start, call);
    if (p.at(OVER)
        && (p.kind(1) == LEFT_PAREN || (Names.isWordOrQuoted(p.kind(1)) && p.kind(1) != FROM))) {
      p.next();
      SqlNode window = p.at(LEFT_PAREN) ? Windows.specification(p, null) : Names.simple(p);
      call = p.call(SqlStdOperatorTable.OVER, start, call, window);
    }
    return call;
  }
}
