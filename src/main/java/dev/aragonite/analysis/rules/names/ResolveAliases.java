package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlUtil;

/**
 * Names the select items that have no name: after the column as it was written, or else EXPR$n.
 *
 * <pre>
 * Project [a#1, (b#2 + 1)]    =>    Project [a#1, (b#2 + 1) AS EXPR$1#3]
 * </pre>
 */
public final class ResolveAliases extends AnalyzerRule<Project> {
  public ResolveAliases() {
    super(Project.class, NodeKind.UNRESOLVED_ALIAS);
  }

  @Override
  protected LogicalPlan apply(Project select, AnalysisContext context) {
    List<Expression> items = select.items();
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof UnresolvedStar || mustWait(items.get(i))) {
        return select;
      }
    }
    Expression[] named = new Expression[items.size()];
    // Calcite numbers an item by the count of different names before it.
    String[] names = new String[named.length];
    Set<String> taken = new HashSet<>();
    int counted = 0;
    for (int i = 0; i < named.length; i++) {
      String name = SelectItems.nameOf(items.get(i));
      while (name == null && counted < i) {
        taken.add(names[counted++]);
      }
      names[i] = name != null ? name : SqlUtil.deriveAliasFromOrdinal(taken.size());
      named[i] =
          items.get(i) instanceof UnresolvedAlias unnamed
              ? SelectItems.named(unnamed.child(), names[i])
              : items.get(i);
    }
    return select.withExpressions(FixedList.wrap(named));
  }

  /**
   * A bare name may turn out to be a column, which needs no alias, and a generator names its own.
   */
  private static boolean mustWait(Expression item) {
    return item instanceof UnresolvedAlias unnamed
        && (unnamed.child() instanceof UnresolvedAttribute || unnamed.child() instanceof Generator);
  }
}
