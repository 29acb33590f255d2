package dev.aragonite.calcite.typing;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.IntervalSqlType;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Types aggregate and window functions. */
final class AggregateTyper {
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
      checkKey(call, function);
      UnresolvedFunction wider =
          function.getKind() == SqlKind.PERCENTILE_CONT ? withFractions(call) : call;
      if (wider != call) {
        return type(wider, emptyGroup);
      }
    } else if (declared == SqlStdOperatorTable.AVG
        && arguments.size() == 1
        && arguments.get(0).dataType().getSqlTypeName() == SqlTypeName.BIGINT
        && SqlTypeUtil.isDecimal(meanOf(arguments.get(0)))) {
      // The sum for a mean must not overflow.
      RelDataType exact = typing.types().factory().decimalOf(arguments.get(0).dataType());
      Expression operand = typer.coerce(arguments.get(0), exact);
      return type(
          (UnresolvedFunction) call.withNewChildren(Nodes.concat(List.of(operand), clauses)),
          emptyGroup);
    }
    List<Expression> converted =
        declared == null
                || declared.getKind() == SqlKind.GROUPING
                || declared.getKind() == SqlKind.GROUPING_ID
            ? arguments
            : Operands.converted(
                call, declared, Nodes.map(arguments, Operands::asNullLiteral), typing);
    if (converted != arguments) {
      return type(
          (UnresolvedFunction) call.withNewChildren(Nodes.concat(converted, clauses)), emptyGroup);
    }
    boolean filtered = !CallClause.operandsOf(call, CallClause.Role.FILTER).isEmpty();
    if ((declared == SqlStdOperatorTable.SUM || declared == SqlStdOperatorTable.AVG)
        && arguments.size() == 1
        && arguments.get(0).dataType() instanceof IntervalSqlType) {
      // The standard adds up intervals, and only Calcite's check of the operand does not.
      Expression interval = arguments.get(0);
      RelDataType total =
          typing
              .types()
              .withNullability(interval.dataType(), interval.nullable() || emptyGroup || filtered);
      return finish(call, (SqlAggFunction) declared, arguments, clauses, total);
    }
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

  /** The table is shown the call as the only operand of its operator, or item of a select list. */
  boolean takesRolledUp(
      AggregateCall call, @Nullable SqlOperator around, Table table, String column) {
    SqlParserPos nowhere = SqlParserPos.ZERO;
    SqlLiteral quantifier =
        call.modifiers().distinct() ? SqlSelectKeyword.DISTINCT.symbol(nowhere) : null;
    SqlCall written =
        call.function().createCall(quantifier, nowhere, new SqlIdentifier(column, nowhere));
    SqlNode parent =
        around != null
            ? new SqlBasicCall(around, List.of(written), nowhere)
            : new SqlSelect(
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
        column, written, parent, typing.catalog().getConfig());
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
      SqlAggFunction function,
      List<Expression> arguments,
      List<Expression> clauses,
      RelDataType type) {
    List<Expression> operands =
        clauses.isEmpty()
            ? arguments
            : Nodes.concat(arguments, Nodes.map(clauses, this::withCondition));
    return AggregateCall.written(call, function, operands, type);
  }

  private Expression withCondition(Expression clause) {
    return ((CallClause) clause).role() == CallClause.Role.FILTER
        ? clause.mapChildren(filter -> typer.conditions().condition(filter, "FILTER"))
        : clause;
  }

  private RelDataType meanOf(Expression value) {
    RelDataTypeFactory factory = typing.types().factory();
    return factory.getTypeSystem().deriveAvgAggType(factory, value.dataType());
  }

  /** A value between two keys needs the type of their mean. */
  private UnresolvedFunction withFractions(UnresolvedFunction call) {
    return (UnresolvedFunction)
        call.mapChildren(
            operand ->
                operand instanceof CallClause clause
                        && clause.role() == CallClause.Role.WITHIN_GROUP
                    ? clause.mapChildren(
                        order -> order.mapChildren(key -> typer.coerce(key, meanOf(key))))
                    : operand);
  }

  /** A percentile takes its type from its key. */
  private static void checkKey(UnresolvedFunction call, SqlAggFunction function) {
    List<Expression> order = CallClause.operandsOf(call, CallClause.Role.WITHIN_GROUP);
    if (order.isEmpty()) {
      throw CallTyper.invalid(call, "needs a WITHIN GROUP clause");
    }
    SqlTypeFamily family = order.get(0).dataType().getSqlTypeName().getFamily();
    if (order.size() > 1) {
      throw CallTyper.invalid(call, "needs exactly one key in WITHIN GROUP");
    } else if (family == null
        || (function.getKind() == SqlKind.PERCENTILE_CONT
            && family.allowableDifferenceTypes().isEmpty())) {
      throw CallTyper.invalid(call, "cannot order by " + order.get(0).dataType());
    }
  }
}
