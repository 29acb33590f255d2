package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.unresolved.WithWindowDefinition;
import dev.aragonite.tree.NodeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts WINDOW definitions into the calls that name them.
 *
 * <pre>
 * WithWindowDefinition w [(PARTITION BY 'a)]
 * +- Project ['sum('b) OVER (w ORDER BY 'c)]   =>   Project ['sum('b) OVER (PARTITION BY 'a ORDER BY 'c)]
 * </pre>
 */
public final class WindowsSubstitution extends AnalyzerRule<WithWindowDefinition> {
  public WindowsSubstitution() {
    super(WithWindowDefinition.class, NodeKind.WINDOW_DEFINITION);
  }

  @Override
  protected LogicalPlan apply(WithWindowDefinition clause, AnalysisContext context) {
    Map<String, WindowSpec> definitions = new HashMap<>();
    for (int i = 0; i < clause.names().size(); i++) {
      String name = clause.names().get(i);
      Expression spec = clause.expressions().get(i);
      if (definitions.put(context.resolver().key(name), (WindowSpec) spec) != null) {
        context.report(
            ErrorClass.DUPLICATE_COLUMN_NAME.at(spec.origin(), name, "the WINDOW clause"));
      }
    }
    // A definition may build on one after it; each round removes one step of any such chain.
    boolean changed = true;
    for (int round = 0; changed && round < definitions.size(); round++) {
      Map<String, WindowSpec> before = Map.copyOf(definitions);
      definitions.replaceAll((name, spec) -> expand(spec, before, context));
      changed = !definitions.equals(before);
    }
    Map<String, WindowSpec> unused = new HashMap<>(definitions);
    LogicalPlan select = substitute(clause.child(), definitions, unused, context);
    return unused.isEmpty()
        ? select
        : EliminateUnusedWindows.insert(select, List.copyOf(unused.values()));
  }

  /** Goes down through the clauses of this SELECT, and no further. */
  private static LogicalPlan substitute(
      LogicalPlan plan,
      Map<String, WindowSpec> definitions,
      Map<String, WindowSpec> unused,
      AnalysisContext context) {
    if (!(plan instanceof UnaryPlan clause) || plan instanceof SubqueryAlias) {
      return plan;
    }
    return clause
        .withChild(substitute(clause.child(), definitions, unused, context))
        .transformExpressionsUp(
            NodeKind.WINDOW_DEFINITION,
            node -> {
              if (!(node instanceof WindowSpec spec) || spec.base() == null) {
                return node;
              }
              unused.remove(context.resolver().key(spec.base()));
              return expand(spec, definitions, context);
            });
  }

  private static WindowSpec expand(
      WindowSpec spec, Map<String, WindowSpec> definitions, AnalysisContext context) {
    WindowSpec base =
        spec.base() == null ? null : definitions.get(context.resolver().key(spec.base()));
    if (base == null || base.base() != null) {
      return spec;
    }
    String conflict = conflict(spec, base, context);
    if (conflict != null) {
      context.report(
          ErrorClass.INVALID_WINDOW.at(
              spec.origin(), "A window that builds on '" + spec.base() + "' " + conflict));
    }
    return new WindowSpec(
        spec.origin(),
        null,
        base.partition(),
        spec.order().isEmpty() ? base.order() : spec.order(),
        spec.frame() == null ? base.frame() : spec.frame());
  }

  private static @Nullable String conflict(
      WindowSpec spec, WindowSpec base, AnalysisContext context) {
    if (!spec.partition().isEmpty()) {
      return "cannot have a PARTITION BY of its own";
    } else if (!spec.order().isEmpty() && !base.order().isEmpty()) {
      return "cannot replace its ORDER BY";
    }
    boolean same =
        spec.isBareName()
            || (spec.children().isEmpty() && context.config().has(Feature.BRACKETED_WINDOW_NAMES));
    return base.frame() != null && !same ? "is not allowed, because that one has a frame" : null;
  }
}
