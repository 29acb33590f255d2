package dev.aragonite.analysis.rules.measure;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.unresolved.UnresolvedMeasure;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Lets a measure's formula name the other items of its select list, which come before the input's
 * columns.
 *
 * <pre>
 * Project ['sum('a) AS MEASURE s, ('s + 1) AS MEASURE t]
 *   =>   Project ['sum('a) AS MEASURE s, ('sum('a) + 1) AS MEASURE t]
 * </pre>
 */
public final class SubstituteMeasureAliases extends AnalyzerRule<Project> {
  /** Formulas that each name the one before twice would double in size. */
  private static final int MAX_SUBSTITUTIONS = 10_000;

  public SubstituteMeasureAliases() {
    super(Project.class, NodeKind.MEASURE);
  }

  @Override
  protected LogicalPlan apply(Project select, AnalysisContext context) {
    Substitution substitution = new Substitution(select.items(), context);
    List<Expression> items = new ArrayList<>(select.items());
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Alias alias
          && alias.child() instanceof UnresolvedMeasure measure) {
        items.set(i, alias.withChild(measure.withNewChildren(List.of(substitution.valueAt(i)))));
      }
    }
    return select.withExpressions(items);
  }

  private static final class Substitution {
    private final List<Expression> items;
    private final AnalysisContext context;
    private final BitSet underway = new BitSet();
    private int count;

    Substitution(List<Expression> items, AnalysisContext context) {
      this.items = items;
      this.context = context;
    }

    Expression valueAt(int position) {
      Expression value = SelectItems.valueOf(items.get(position));
      if (!(value instanceof UnresolvedMeasure measure)) {
        return value;
      }
      underway.set(position);
      Expression formula =
          measure
              .child()
              .transformUp(
                  NodeKind.UNRESOLVED_ATTRIBUTE.bit(),
                  node ->
                      node instanceof UnresolvedAttribute name && name.isSimple()
                          ? valueOf(name)
                          : node);
      underway.clear(position);
      return formula;
    }

    private Expression valueOf(UnresolvedAttribute name) {
      List<Integer> positions = SelectItems.positionsOf(name.name(), items, context.resolver());
      if (positions.isEmpty()) {
        return name;
      } else if (underway.get(positions.get(0))) {
        return context.reject(
            name, ErrorClass.INVALID_MEASURE, name.name(), "is defined in terms of itself");
      } else if (++count > MAX_SUBSTITUTIONS) {
        throw ErrorClass.LIMIT_EXCEEDED
            .at(name.origin(), "The number of select items that measures name", MAX_SUBSTITUTIONS)
            .toException();
      }
      return valueAt(positions.get(0));
    }
  }
}
