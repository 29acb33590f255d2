package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import org.apache.calcite.util.Util;

/**
 * Makes one row of a function in FROM that gives one value. A record's fields are its columns.
 *
 * <pre>
 * UnresolvedTableFunction now []    =>    Project [now() AS now]
 *                                         +- OneRowRelation
 * </pre>
 */
final class ResolveScalarsInFrom extends AnalyzerRule<UnresolvedTableFunction> {
  ResolveScalarsInFrom() {
    super(UnresolvedTableFunction.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedTableFunction function, AnalysisContext context) {
    UnresolvedFunction call = function.call();
    if (!function.children().isEmpty()
        || !context.functions().exists(call)
        || context.functions().isAggregate(call)
        || context.functions().isTableFunction(call)) {
      return function;
    }
    // Left to the other rules, the operands would be resolved and the call refused in one round.
    Expression bound = call.mapChildren(operand -> resolved(operand, context));
    if (!bound.childrenResolved()) {
      return function;
    }
    Expression value = context.typeChecker().resolveCall((UnresolvedFunction) bound, false);
    if (value.contains(NodeKind.ERROR)) {
      return function;
    }
    List<Expression> items =
        value.dataType().isStruct()
            ? ExpandRecords.fieldsOf(value, context.types())
            : List.of(Alias.of(value, Util.last(function.call().name())));
    return new Project(function.origin(), items, new OneRowRelation(function.origin()));
  }

  private static Expression resolved(Expression operand, AnalysisContext context) {
    if (operand instanceof NamedArgument) {
      return operand.mapChildren(value -> resolved(value, context));
    } else if (operand.resolved() || operand instanceof Parameter) {
      return operand;
    }
    LogicalPlan row = new OneRowRelation(operand.origin());
    Project select = SelectBlock.resolveOver(row, List.of(Alias.of(operand, "$operand")), context);
    return select.child() instanceof OneRowRelation ? Alias.strip(select.items().get(0)) : operand;
  }
}
