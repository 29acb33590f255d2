package dev.aragonite.calcite.typing;

import com.google.common.collect.Sets;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlAbstractGroupFunction;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Optionality;
import org.apache.calcite.util.Util;

/**
 * Types aggregate and window functions, checks their clauses, and writes those that only abbreviate
 * another as that one, so that each maps to Calcite's form field by field.
 */
final class AggregateTyper {
  /** The functions for which a NULL argument is the same as no row. */
  private static final Set<SqlKind> SKIP_NULLS =
      Sets.immutableEnumSet(
          SqlKind.COUNT,
          SqlKind.SUM,
          SqlKind.SUM0,
          SqlKind.MIN,
          SqlKind.MAX,
          SqlKind.AVG,
          SqlKind.STDDEV_POP,
          SqlKind.STDDEV_SAMP,
          SqlKind.VAR_POP,
          SqlKind.VAR_SAMP,
          SqlKind.COVAR_POP,
          SqlKind.COVAR_SAMP,
          SqlKind.REGR_COUNT,
          SqlKind.REGR_SXX,
          SqlKind.REGR_SYY,
          SqlKind.BIT_AND,
          SqlKind.BIT_OR,
          SqlKind.BIT_XOR,
          SqlKind.LISTAGG);

  private final CalciteTyping typing;
  private final CallTyper typer;

  AggregateTyper(CalciteTyping typing, CallTyper typer) {
    this.typing = typing;
    this.typer = typer;
  }

  Expression type(UnresolvedFunction call, boolean emptyGroup) {
    List<Expression> arguments = CallClause.argumentsOf(call);
    List<Expression> clauses = call.children().subList(arguments.size(), call.children().size());
    SqlOperator declared = typing.registry().aggregateOf(call);
    if (declared == SqlStdOperatorTable.COUNT && arguments.isEmpty()) {
      RelDataType count = typing.types().of(SqlTypeName.BIGINT);
      return finish(call, SqlStdOperatorTable.COUNT, arguments, clauses, count);
    } else if (declared instanceof SqlAggFunction function && function.isPercentile()) {
      checkOrder(call, function);
    }
    boolean filtered = !CallClause.operandsOf(call, CallClause.Role.FILTER).isEmpty();
    Signatures.Match match = typer.signatures().match(call, arguments, emptyGroup || filtered);
    Signature signature = match.signature();
    if (!(signature.operator() instanceof SqlAggFunction function)) {
      return typer.bySignature(call);
    }
    List<Expression> typed = signature.operands(match.written(), call.origin(), typer);
    RelDataType type = signature.type();
    if (SqlTypeUtil.isNull(type)
        && !function.requiresOver()
        && !arguments.isEmpty()
        && SqlTypeUtil.isNull(arguments.get(0).dataType())) {
      return type(withTypedNull(call, function), emptyGroup);
    }
    if (!type.isNullable() && givesNullAllTheSame(function, typed, emptyGroup || filtered)) {
      // Calcite infers the type again, so the operand that it takes the type from must change too.
      type = typing.types().withNullability(type, true);
      if (function.isPercentile() && !clauses.isEmpty()) {
        clauses = Nodes.map(clauses, this::withNullableKey);
      } else {
        typed = Nodes.concat(List.of(nullable(typed.get(0))), Util.skip(typed));
      }
    }
    return finish(call, function, JsonValues.markNested(function, typed, typing), clauses, type);
  }

  /** The table is shown the call as the only item of a select list. */
  boolean takesRolledUp(AggregateCall call, Table table, String column) {
    SqlParserPos nowhere = SqlParserPos.ZERO;
    SqlLiteral quantifier =
        call.modifiers().distinct() ? SqlSelectKeyword.DISTINCT.symbol(nowhere) : null;
    SqlCall written =
        call.function().createCall(quantifier, nowhere, new SqlIdentifier(column, nowhere));
    SqlNode select =
        new SqlSelect(
            nowhere,
            null,
            SqlNodeList.of(written),
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null);
    return table.rolledUpColumnValidInsideAgg(
        column, written, select, typing.catalog().getConfig());
  }

  /** Calcite generates no code for an accumulator of type NULL, as in {@code SUM(NULL)}. */
  private UnresolvedFunction withTypedNull(UnresolvedFunction call, SqlAggFunction function) {
    boolean logical = function.getOperandTypeChecker() == OperandTypes.BOOLEAN;
    RelDataType type = typing.types().of(logical ? SqlTypeName.BOOLEAN : SqlTypeName.INTEGER);
    List<Expression> operands = new ArrayList<>(call.children());
    operands.set(0, Literal.nullOf(type, typing.types()));
    return (UnresolvedFunction) call.withNewChildren(operands);
  }

  /** Where Calcite infers NOT NULL for a result that can be NULL, and would return 0 for it. */
  private static boolean givesNullAllTheSame(
      SqlAggFunction function, List<Expression> arguments, boolean emptyGroup) {
    return switch (function.getKind()) {
      case VAR_SAMP, COVAR_SAMP, NTH_VALUE -> true;
      case COVAR_POP, REGR_SXX, REGR_SYY, ARG_MIN, ARG_MAX, LEAD, LAG ->
          arguments.stream().anyMatch(Expression::nullable);
      case LISTAGG, STRING_AGG, GROUP_CONCAT -> emptyGroup;
      case PERCENTILE_CONT, PERCENTILE_DISC -> emptyGroup || arguments.get(0).nullable();
      default -> false;
    };
  }

  private Expression withNullableKey(Expression clause) {
    return ((CallClause) clause).role() == CallClause.Role.WITHIN_GROUP
        ? clause.mapChildren(order -> order.mapChildren(this::nullable))
        : clause;
  }

  private Expression nullable(Expression value) {
    return typer.coercion().convert(value, typing.types().withNullability(value.dataType(), true));
  }

  private Expression finish(
      UnresolvedFunction call,
      SqlAggFunction written,
      List<Expression> writtenArguments,
      List<Expression> writtenClauses,
      RelDataType type) {
    check(call, written);
    SqlAggFunction function = written;
    List<Expression> arguments = writtenArguments;
    CallModifiers modifiers = call.modifiers();
    List<Expression> filters = CallClause.operandsOf(call, CallClause.Role.FILTER);
    if (function.getKind() == SqlKind.COUNTIF) {
      function = SqlStdOperatorTable.COUNT;
      filters = Nodes.concat(filters, arguments);
      // The only distinct value that it counts is TRUE.
      arguments = modifiers.distinct() ? arguments : List.of();
    } else if (function.getKind() == SqlKind.STRING_AGG
        || function.getKind() == SqlKind.GROUP_CONCAT) {
      function = SqlStdOperatorTable.LISTAGG;
    } else if (function == SqlStdOperatorTable.APPROX_COUNT_DISTINCT) {
      function = SqlStdOperatorTable.COUNT;
      modifiers = new CallModifiers(true, true, modifiers.ignoreNulls(), modifiers.windowed());
    } else if (function.getKind() == SqlKind.AGGREGATE_FN) {
      function = SqlInternalOperators.AGG_M2V;
    }
    if (filters.isEmpty() && writtenClauses.isEmpty()) {
      return new AggregateCall(call.origin(), function, arguments, modifiers, type);
    }
    List<Expression> operands = new ArrayList<>(arguments);
    if (!filters.isEmpty()) {
      Expression filter = filter(call.origin(), filters);
      if (modifiers.windowed()) {
        filterFirstArgument(call, function, operands, filter);
      } else {
        operands.add(new CallClause(CallClause.Role.FILTER, filter));
      }
    }
    for (Expression clause : writtenClauses) {
      CallClause.Role role = ((CallClause) clause).role();
      boolean ignored =
          role == CallClause.Role.WITHIN_GROUP
              && written.requiresGroupOrder() == Optionality.IGNORED;
      if (role != CallClause.Role.FILTER && !ignored) {
        if (modifiers.windowed()) {
          throw unsupportedWithOver(call, role.name().replace('_', ' '));
        }
        operands.add(clause);
      }
    }
    return new AggregateCall(call.origin(), function, operands, modifiers, type);
  }

  /** One condition that is never NULL, as Calcite requires of an aggregate's filter. */
  private Expression filter(Origin origin, List<Expression> conditions) {
    ConditionTyper checker = typer.conditions();
    Expression all =
        checker.connective(
            origin,
            SqlStdOperatorTable.AND,
            Nodes.map(conditions, condition -> checker.condition(condition, "FILTER")));
    return all.nullable()
        ? typer.call(all.origin(), SqlStdOperatorTable.IS_TRUE, List.of(all))
        : all;
  }

  /** Calcite's windows have no filter, so the rows that fail it get a NULL argument. */
  private void filterFirstArgument(
      UnresolvedFunction call,
      SqlAggFunction function,
      List<Expression> arguments,
      Expression filter) {
    if (!SKIP_NULLS.contains(function.getKind())) {
      throw unsupportedWithOver(call, "FILTER");
    } else if (arguments.isEmpty()) {
      arguments.add(Literal.of(1, typing.types()));
    }
    Expression value = arguments.get(0);
    Expression absent = Literal.nullOf(value.dataType(), typing.types());
    arguments.set(
        0, typer.call(value.origin(), SqlStdOperatorTable.CASE, List.of(filter, value, absent)));
  }

  private static AnalysisException unsupportedWithOver(UnresolvedFunction call, String clause) {
    String feature = String.join(".", call.name()) + " with both " + clause + " and OVER";
    return ErrorClass.UNSUPPORTED_FEATURE.at(call.origin(), feature).toException();
  }

  private static void check(UnresolvedFunction call, SqlAggFunction function) {
    CallModifiers modifiers = call.modifiers();
    if (function.requiresOver() && !modifiers.windowed()) {
      throw CallTyper.invalid(call, "needs an OVER clause");
    } else if (modifiers.windowed() && function instanceof SqlAbstractGroupFunction) {
      throw CallTyper.invalid(call, "cannot have OVER");
    } else if (modifiers.distinct() && !function.isQuantifierAllowed()) {
      throw CallTyper.invalid(call, "cannot have DISTINCT");
    } else if (modifiers.ignoreNulls() != null && !function.allowsNullTreatment()) {
      throw CallTyper.invalid(call, "cannot have IGNORE NULLS or RESPECT NULLS");
    } else if (!function.allowsFilter()
        && !CallClause.operandsOf(call, CallClause.Role.FILTER).isEmpty()) {
      throw CallTyper.invalid(call, "cannot have FILTER");
    }
    checkOrder(call, function);
  }

  private static void checkOrder(UnresolvedFunction call, SqlAggFunction function) {
    List<Expression> order = CallClause.operandsOf(call, CallClause.Role.WITHIN_GROUP);
    Optionality need = function.requiresGroupOrder();
    if (order.isEmpty()) {
      if (need == Optionality.MANDATORY) {
        throw CallTyper.invalid(call, "needs a WITHIN GROUP clause");
      }
    } else if (need == Optionality.FORBIDDEN
        && function.getSyntax() != SqlSyntax.ORDERED_FUNCTION) {
      throw CallTyper.invalid(call, "cannot have WITHIN GROUP");
    } else if (function.isPercentile()) {
      SqlTypeFamily family = order.get(0).dataType().getSqlTypeName().getFamily();
      if (order.size() > 1) {
        throw CallTyper.invalid(call, "needs exactly one key in WITHIN GROUP");
      } else if (family == null || family.allowableDifferenceTypes().isEmpty()) {
        throw CallTyper.invalid(call, "cannot order by " + order.get(0).dataType());
      }
    }
  }
}
