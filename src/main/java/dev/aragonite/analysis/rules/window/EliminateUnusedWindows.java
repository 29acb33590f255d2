package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.plan.unresolved.UnusedWindows;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Drops the WINDOW definitions that nothing names, once their errors are known.
 *
 * <pre>
 * UnusedWindows [COUNT() OVER (ORDER BY a#1)]
 * +- TableScan t [a#1]                          =>   TableScan t [a#1]
 * </pre>
 */
public final class EliminateUnusedWindows extends AnalyzerRule<UnusedWindows> {
  public EliminateUnusedWindows() {
    super(UnusedWindows.class);
  }

  /** Puts calls over the definitions above the FROM clause of a SELECT that is not resolved yet. */
  static LogicalPlan insert(LogicalPlan clause, List<WindowSpec> definitions) {
    if (clause instanceof Sort
        || clause instanceof Distinct
        || clause instanceof Project
        || clause instanceof Filter
        || clause instanceof UnresolvedAggregate) {
      return clause.mapChildren(child -> insert(child, definitions));
    }
    List<Expression> calls = new ArrayList<>();
    for (WindowSpec spec : definitions) {
      Expression count =
          new UnresolvedFunction(
              spec.origin(),
              List.of("COUNT"),
              SqlStdOperatorTable.COUNT,
              List.of(),
              CallModifiers.NONE.withWindowed(true));
      calls.add(new WindowExpression(spec.origin(), count, spec));
    }
    return new UnusedWindows(calls.get(0).origin(), calls, clause);
  }

  @Override
  protected LogicalPlan apply(UnusedWindows windows, AnalysisContext context) {
    if (!windows.expressionsResolved()) {
      return windows;
    }
    for (Expression call : windows.expressions()) {
      if (call instanceof WindowExpression window && window.spec().contains(NodeKind.WINDOW_CALL)) {
        context.reject(window, ErrorClass.MISPLACED_WINDOW, "another window");
      }
    }
    return windows.child();
  }
}
