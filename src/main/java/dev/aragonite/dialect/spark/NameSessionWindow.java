package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * Lets the clauses above a grouping by sessions read that key as a column.
 *
 * <pre>
 * UnresolvedAggregate ['session_window(..)]   =>   UnresolvedAggregate [.., 'session_window]
 * +- (rows)                                        +- Join lateral [(rows), .. AS session_window]
 * </pre>
 */
final class NameSessionWindow extends AnalyzerRule<UnresolvedAggregate> {
  private static final String NAME = "session_window";

  NameSessionWindow() {
    super(UnresolvedAggregate.class, NodeKind.FUNCTION_NAME);
  }

  @Override
  protected LogicalPlan apply(UnresolvedAggregate groups, AnalysisContext context) {
    for (Expression key : groups.expressions()) {
      if (key instanceof UnresolvedFunction call
          && NAME.equalsIgnoreCase(String.join(".", call.name()))) {
        Origin origin = call.origin();
        LogicalPlan column =
            new Project(origin, List.of(Alias.of(call, NAME)), new OneRowRelation(origin));
        return groups.with(
            Nodes.concat(groups.expressions(), List.of(UnresolvedAttribute.of(NAME))),
            new Join(
                origin, JoinType.INNER, true, groups.child(), column, List.of(), context.types()));
      }
    }
    return groups;
  }
}
