package dev.aragonite.analysis.rules.names;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Binds the names in a lambda's body to its variables, which hide columns and the variables of the
 * lambdas around it. They get their types from the function, in {@link ResolveFunctions}.
 *
 * <pre>
 * 'exists('a, (x) -> '>('x, 'y))    =>    'exists('a, (x) -> '>(x, 'y))
 * </pre>
 */
public final class ResolveLambdaVariables extends AnalyzerRule<LogicalPlan> {
  public ResolveLambdaVariables() {
    super(LogicalPlan.class, NodeKind.LAMBDA);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.mapExpressions(expression -> bind(expression, List.of(), context));
  }

  private static Expression bind(
      Expression expression, List<LambdaVariable> visible, AnalysisContext context) {
    if (expression instanceof Lambda lambda && !lambda.hasTypedVariables()) {
      return declare(lambda, visible, context);
    } else if (expression instanceof UnresolvedAttribute name) {
      return use(name, visible, context.resolver());
    }
    return visible.isEmpty() && !expression.contains(NodeKind.LAMBDA)
        ? expression
        : expression.mapChildren(child -> bind(child, visible, context));
  }

  private static Expression declare(
      Lambda lambda, List<LambdaVariable> outer, AnalysisContext context) {
    List<LambdaVariable> own = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (LambdaVariable variable : lambda.variables()) {
      if (!names.add(context.resolver().key(variable.name()))) {
        return context.reject(
            variable, ErrorClass.DUPLICATE_COLUMN_NAME, variable.name(), "a lambda's variables");
      }
      own.add(
          new LambdaVariable(variable.origin(), variable.name(), outer.size() + own.size(), null));
    }
    Expression body = bind(lambda.child(), Nodes.concat(outer, own), context);
    return body == lambda.child() && own.equals(lambda.variables())
        ? lambda
        : new Lambda(lambda.origin(), own, body);
  }

  private static Expression use(
      UnresolvedAttribute name, List<LambdaVariable> visible, Resolver resolver) {
    for (LambdaVariable variable : Lists.reverse(visible)) {
      if (resolver.matches(variable.name(), name.parts().get(0))) {
        Expression value = variable.withOrigin(name.origin());
        for (String field : name.parts().subList(1, name.parts().size())) {
          value = new UnresolvedField(name.origin(), value, field);
        }
        return value;
      }
    }
    return name;
  }
}
