package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.SwitchOperator;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/** Types CASE and COALESCE, whose branches are all cast to the type of the result. */
final class BranchTyper {
  private final CalciteTyping typing;
  private final CallTyper typer;

  BranchTyper(CalciteTyping typing, CallTyper typer) {
    this.typing = typing;
    this.typer = typer;
  }

  Expression caseWhen(UnresolvedFunction call) {
    Expression[] operands = call.children().toArray(new Expression[0]);
    for (int i = 0; i < operands.length - 1; i += 2) {
      operands[i] = typer.conditions().condition(operands[i], "WHEN");
    }
    return withResults(call, SqlStdOperatorTable.CASE, operands, 1);
  }

  /** The value is compared with the WHENs as it would be with an IN list of them. */
  Expression switchOn(UnresolvedFunction call) {
    Expression[] operands = call.children().toArray(new Expression[0]);
    List<Expression> compared = new ArrayList<>(List.of(operands[0]));
    for (int i = 1; i < operands.length - 1; i += 2) {
      compared.add(operands[i]);
    }
    Iterator<Expression> typed = typer.conditions().comparable(call, compared).iterator();
    operands[0] = typed.next();
    for (int i = 1; i < operands.length - 1; i += 2) {
      operands[i] = typed.next();
    }
    return withResults(call, SwitchOperator.INSTANCE, operands, 2);
  }

  private Expression withResults(
      UnresolvedFunction call, SqlOperator operator, Expression[] operands, int firstResult) {
    int last = operands.length - 1;
    List<RelDataType> results = new ArrayList<>(last / 2 + 1);
    for (int i = firstResult; i < last; i += 2) {
      results.add(
          firstResult == 1 ? typeUnder(operands[i - 1], operands[i]) : operands[i].dataType());
    }
    results.add(operands[last].dataType());
    RelDataType type = resultType(call, "CASE", results);
    for (int i = firstResult; i < last; i += 2) {
      operands[i] = typer.coercion().coerceOperand(operands[i], type);
    }
    operands[last] = typer.coercion().coerceOperand(operands[last], type);
    return new Call(call.origin(), operator, FixedList.wrap(operands), type, typing.scope());
  }

  /** {@code WHEN x IS NOT NULL THEN x} is not nullable. */
  private RelDataType typeUnder(Expression condition, Expression result) {
    boolean guarded =
        OperatorCall.isA(condition, SqlKind.IS_NOT_NULL)
            && condition.children().get(0).semanticEquals(Cast.stripImplicit(result));
    return guarded ? whenPresent(result) : result.dataType();
  }

  private RelDataType whenPresent(Expression value) {
    return value instanceof Literal
        ? value.dataType()
        : typing.types().withNullability(value.dataType(), false);
  }

  Expression coalesce(UnresolvedFunction call) {
    List<Expression> operands = call.children();
    if (operands.size() == 1) {
      return operands.get(0);
    }
    List<RelDataType> results = new ArrayList<>(operands.size());
    for (Expression operand : Util.skipLast(operands)) {
      // Calcite counts a bare NULL only where it writes COALESCE as a CASE.
      if (typing.config().callRewrite() || !SqlTypeUtil.isNull(operand.dataType())) {
        results.add(typing.types().withNullability(operand.dataType(), false));
      }
    }
    results.add(Util.last(operands).dataType());
    RelDataType type = resultType(call, "COALESCE", results);
    return new Call(
        call.origin(),
        SqlStdOperatorTable.COALESCE,
        Nodes.map(operands, operand -> typer.coercion().coerceOperand(operand, type)),
        type,
        typing.scope());
  }

  private RelDataType resultType(UnresolvedFunction call, String name, List<RelDataType> results) {
    RelDataType type = typer.commonType(results);
    if (type == null) {
      throw ConditionTyper.mismatch(
          call,
          "The results of " + name + " have no common type: " + ConditionTyper.distinct(results));
    } else if (type.getSqlTypeName() == SqlTypeName.UNKNOWN) {
      throw ErrorClass.UNTYPED_PARAMETER.at(call.origin()).toException();
    } else if (SqlTypeUtil.isNull(type) && !typing.config().typeCoercionEnabled()) {
      throw ConditionTyper.mismatch(call, "At least one result of " + name + " must not be NULL");
    }
    // A parameter may be longer than the texts beside it.
    return SqlTypeUtil.isCharacter(type)
            && results.stream().anyMatch(result -> result.getSqlTypeName() == SqlTypeName.UNKNOWN)
        ? typing.types().withNullability(typing.types().of(SqlTypeName.VARCHAR), true)
        : type;
  }
}
