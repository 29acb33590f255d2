package dev.aragonite.calcite.translate;

import dev.aragonite.calcite.typing.ParsedWords;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.MeasureOperand;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlJdbcFunctionCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.util.Util;

/** Translates calls of functions and operators, with the clauses of aggregates folded in. */
final class CallTranslator {
  private final Translation translation;
  private final ExpressionTranslator expressions;

  CallTranslator(Translation translation, ExpressionTranslator expressions) {
    this.translation = translation;
    this.expressions = expressions;
  }

  Expression function(SqlCall call, Origin origin) {
    return call.getOperator() instanceof SqlJdbcFunctionCall escape
        ? jdbcEscape(escape, call, origin)
        : function(call, origin, CallModifiers.NONE, FixedList.of());
  }

  /** A call inside any of FILTER, WITHIN GROUP, WITHIN DISTINCT and a treatment of NULLs. */
  Expression aggregate(SqlNode outermost, boolean windowed) {
    List<Expression> clauses = new ArrayList<>();
    Boolean ignoreNulls = null;
    SqlNode node = outermost;
    while (node instanceof SqlCall call) {
      switch (call.getKind()) {
        case FILTER ->
            clauses.add(
                new CallClause(CallClause.Role.FILTER, expressions.translate(call.operand(1))));
        case WITHIN_GROUP -> addOrder(call.operand(1), clauses);
        case WITHIN_DISTINCT -> {
          for (Expression key : expressions.all(call.<SqlNodeList>operand(1))) {
            clauses.add(new CallClause(CallClause.Role.WITHIN_DISTINCT, key));
          }
        }
        case IGNORE_NULLS, RESPECT_NULLS -> ignoreNulls = call.getKind() == SqlKind.IGNORE_NULLS;
        default -> {
          CallModifiers modifiers = new CallModifiers(false, false, ignoreNulls, windowed);
          return function(call, translation.origin(call), modifiers, clauses);
        }
      }
      node = call.operand(0);
    }
    return new Malformed(
        ErrorClass.INVALID_CALL.at(translation.origin(node), node, "is not an aggregate function"));
  }

  private void addOrder(SqlNodeList keys, List<Expression> clauses) {
    for (SqlNode key : keys) {
      clauses.add(new CallClause(CallClause.Role.WITHIN_GROUP, expressions.sortOrder(key)));
    }
  }

  private Expression function(
      SqlCall call, Origin origin, CallModifiers outerModifiers, List<Expression> outerClauses) {
    SqlOperator operator = call.getOperator();
    SqlLiteral quantifier = call.getFunctionQuantifier();
    CallModifiers modifiers =
        quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT
            ? outerModifiers.withDistinct(true)
            : outerModifiers;
    List<SqlNode> written = call.getOperandList();
    if (!(operator instanceof SqlFunction function)) {
      List<Expression> operands = operands(call, written, outerClauses);
      return new UnresolvedFunction(origin, null, operator, operands, modifiers);
    }
    SqlIdentifier identifier = function.getSqlIdentifier();
    List<String> name = identifier == null ? null : identifier.names;
    if (function.getName().equalsIgnoreCase("COUNT")) {
      if (written.isEmpty()) {
        return new Malformed(
            ErrorClass.INVALID_CALL.at(origin, function.getName(), "needs an argument, or *"));
      } else if (written.size() == 1
          && !modifiers.distinct()
          && written.get(0) instanceof SqlIdentifier star
          && star.isStar()
          && star.names.size() == 1) {
        written = List.of();
      }
    }
    boolean byName =
        name != null
            && function instanceof SqlUnresolvedFunction
            && function.getFunctionType() != SqlFunctionCategory.USER_DEFINED_CONSTRUCTOR;
    List<Expression> operands = operands(call, written, outerClauses);
    if (written.size() == 1 && function.getName().equalsIgnoreCase("AGGREGATE")) {
      operands =
          Nodes.concat(List.of(new MeasureOperand(operands.get(0), false)), Util.skip(operands));
    }
    return new UnresolvedFunction(origin, name, byName ? null : function, operands, modifiers);
  }

  private List<Expression> operands(SqlCall call, List<SqlNode> written, List<Expression> clauses) {
    int values = valueCount(call.getOperator(), written.size());
    Expression[] operands = new Expression[written.size()];
    int count = 0;
    List<Expression> allClauses = clauses;
    for (int i = 0; i < operands.length; i++) {
      SqlNode operand = written.get(i);
      if (operand == null) {
        operands[count++] = new SyntaxOperand(Origin.NONE, ParsedWords.ABSENT, translation.types());
      } else if (operand instanceof SqlNodeList keys && call.getOperator() instanceof SqlFunction) {
        allClauses = new ArrayList<>(allClauses);
        addOrder(keys, allClauses);
      } else if (operand instanceof SqlBasicCall part && part.getKind() == SqlKind.SEPARATOR) {
        operands[count++] = expressions.translate(part.operand(0));
      } else if (i == 1 && call.getKind() == SqlKind.DATE_TRUNC && isTimeFrame(operand)) {
        operands[count++] =
            expressions.syntax(
                new SqlIntervalQualifier(operand.toString(), operand.getParserPosition()));
      } else {
        boolean isName = i >= values && operand instanceof SqlIdentifier;
        operands[count++] = isName ? expressions.syntax(operand) : expressions.translate(operand);
      }
    }
    List<Expression> arguments =
        FixedList.wrap(count == operands.length ? operands : Arrays.copyOf(operands, count));
    return allClauses.isEmpty() ? arguments : Nodes.concat(arguments, allClauses);
  }

  /** In DATE_TRUNC the parser takes some time frames, such as ISOWEEK, for columns. */
  private boolean isTimeFrame(SqlNode operand) {
    return operand instanceof SqlIdentifier name
        && name.isSimple()
        && translation
                .types()
                .factory()
                .getTypeSystem()
                .deriveTimeFrameSet(TimeFrames.CORE)
                .getOpt(name.getSimple())
            != null;
  }

  /** How many operands are values; a name after them is a character set's or a sequence's. */
  private static int valueCount(SqlOperator operator, int all) {
    return switch (operator.getKind()) {
      case CONVERT, CONVERT_ORACLE, TRANSLATE -> 1;
      case NEXT_VALUE, CURRENT_VALUE -> 0;
      default -> all;
    };
  }

  private Expression jdbcEscape(SqlJdbcFunctionCall escape, SqlCall written, Origin origin) {
    // Calcite knows the names in upper case only, whatever the casing of identifiers.
    String name = escape.getName().replace("{fn ", "").replace("}", "").toUpperCase(Locale.ROOT);
    SqlJdbcFunctionCall known = new SqlJdbcFunctionCall(name);
    known.createCall(written.getParserPosition(), written.getOperandList());
    SqlCall meant;
    try {
      meant = known.getLookupCall();
    } catch (RuntimeException | AssertionError e) {
      return new Malformed(
          ErrorClass.INVALID_CALL.at(
              origin, escape.getName(), "is not a JDBC function that takes these arguments"));
    }
    Expression translated = expressions.translate(meant);
    return translated instanceof UnresolvedFunction call && call.operator() != null
        ? new UnresolvedFunction(
            origin, List.of(escape.getName()), call.operator(), call.children(), call.modifiers())
        : translated.withOrigin(origin);
  }
}
