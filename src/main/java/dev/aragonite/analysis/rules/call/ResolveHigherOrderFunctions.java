package dev.aragonite.analysis.rules.call;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.builtin.HigherOrderFunction;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Gives a lambda's variables the types of what its function passes to it, and types the function
 * once the lambda's body is resolved.
 *
 * <pre>
 * Project [transform(nums#1, (x) -> '*(x, 2))]  =>  the same, where x is an INTEGER
 * </pre>
 */
public final class ResolveHigherOrderFunctions extends ExpressionRule<HigherOrderFunction> {
  public ResolveHigherOrderFunctions() {
    super(HigherOrderFunction.class, NodeKind.UNRESOLVED_BUILTIN);
  }

  @Override
  protected Expression apply(HigherOrderFunction call, AnalysisContext context) {
    if (call.isTyped()) {
      return call;
    } else if (!call.form().takes(call.children().size())
        || call.values().stream().anyMatch(Lambda.class::isInstance)) {
      return context.reject(
          call,
          ErrorClass.INVALID_CALL,
          call.functionName(),
          "takes " + LambdaSignatures.usage(call.form()));
    } else if (ErrorExpression.isAmong(call.children())) {
      return ErrorExpression.following(call);
    } else if (!call.values().stream()
        .allMatch(value -> value.resolved() && !value.contains(NodeKind.UNTYPED_PARAMETER))) {
      return call;
    }
    LambdaSignatures signatures = new LambdaSignatures(call, context);
    if (!signatures.acceptsValues()) {
      return Builtins.mismatch(call, context);
    }
    List<Expression> operands = new ArrayList<>(signatures.values());
    for (Expression lambda : call.lambdas()) {
      operands.add(bind(lambda, signatures, operands.size() - call.values().size(), context));
    }
    if (!Nodes.identical(operands, call.children())) {
      return call.with(operands, null);
    } else if (!call.childrenResolved() || call.contains(NodeKind.UNTYPED_PARAMETER)) {
      return call;
    }
    for (Expression lambda : call.lambdas()) {
      Expression misplaced =
          lambda
              .find(node -> misreadsVariable(node, (Lambda) lambda, context.resolver()))
              .orElse(null);
      if (misplaced != null) {
        return context.reject(
            misplaced,
            ErrorClass.UNSUPPORTED_FEATURE,
            "A lambda's variable in a subquery, an aggregate or a window function");
      }
    }
    return signatures.typed();
  }

  /** A subquery does not see the variables, so it would take one's name for an outer column's. */
  private static boolean misreadsVariable(Expression node, Lambda lambda, Resolver resolver) {
    if (node instanceof Subquery subquery) {
      return subquery.outerValues().stream()
          .anyMatch(
              value ->
                  value instanceof Attribute column
                      && lambda.variables().stream()
                          .anyMatch(variable -> resolver.matches(variable.name(), column.name())));
    }
    return (node instanceof AggregateCall || node instanceof WindowExpression)
        && node.collect(LambdaVariable.class).stream()
            .anyMatch(
                use ->
                    lambda.variables().stream()
                        .anyMatch(variable -> variable.level() == use.level()));
  }

  /** A plain value in a lambda's place is a lambda that ignores what it is given. */
  private static Expression bind(
      Expression operand, LambdaSignatures signatures, int position, AnalysisContext context) {
    if (!(operand instanceof Lambda lambda)) {
      return new Lambda(operand.origin(), List.of(), operand);
    }
    int count = lambda.variables().size();
    List<RelDataType> offered = signatures.variables(position);
    if (count != 0 && count != offered.size() && !(count == 1 && signatures.offersIndex())) {
      return context.reject(
          lambda,
          ErrorClass.TYPE_MISMATCH,
          "This lambda has " + count + " variables, but is given " + offered.size() + " values");
    }
    List<RelDataType> types = offered.subList(0, count);
    if (!lambda.hasTypedVariables()) {
      return lambda.withVariableTypes(types);
    } else if (Lists.transform(lambda.variables(), Expression::dataType).equals(types)) {
      return lambda;
    }
    // The casts that the earlier types called for could now lose data.
    return ((Lambda)
            lambda.mapChildren(
                body -> body.transformUp(NodeKind.LAMBDA.bit(), Cast::stripImplicit)))
        .withVariableTypes(types);
  }
}
