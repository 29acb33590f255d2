package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets ORDER BY use what was not selected: adds it to the select list, and projects it away after
 * the sort. A select alias comes before a column of the input, except inside an aggregate or window
 * call. A filter or a sort that no SQL stands behind reaches through any number of projections.
 *
 * <pre>
 * Sort ['b]                  Project [a#1]
 * +- Project [a#1]     =>    +- Sort [b#2]
 *                               +- Project [a#1, b#2]
 * </pre>
 */
public final class ResolveMissingReferences extends AnalyzerRule<UnaryPlan> {
  private static final long NEEDS_SELECT_LIST =
      NodeKind.mask(
          NodeKind.STAR,
          NodeKind.UNRESOLVED_ATTRIBUTE,
          NodeKind.UNRESOLVED_SUBQUERY,
          NodeKind.AGGREGATE_CALL,
          NodeKind.WINDOW_CALL);

  public ResolveMissingReferences() {
    super(
        UnaryPlan.class,
        NodeKind.BOUND_COLUMN,
        NodeKind.STAR,
        NodeKind.UNRESOLVED_ATTRIBUTE,
        NodeKind.UNRESOLVED_SUBQUERY,
        NodeKind.AGGREGATE_CALL,
        NodeKind.WINDOW_CALL);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    boolean built = context.config().has(Feature.BUILT_PLANS_SEE_EARLIER_STEPS) && plan.isBuilt();
    LogicalPlan restored =
        built && (plan instanceof Sort || plan instanceof Filter) && plan.aggregateBelow() == null
            ? DroppedColumns.restore(plan, context)
            : plan;
    return restored == plan && plan instanceof Sort sort ? overSelectList(sort, context) : restored;
  }

  private static boolean readsUnselected(Expression key, Project select) {
    return key.contains(NodeKind.BOUND_COLUMN)
        && select.aggregateBelow() != null
        && key.references().toList().stream()
            .anyMatch(column -> select.positionOf(column.exprId()) < 0);
  }

  private static LogicalPlan overSelectList(Sort sort, AnalysisContext context) {
    Project select = SelectBlock.selectListOf(sort);
    if (select == null || ResolveReferences.isByAll(sort, context)) {
      return sort;
    }
    GrowingSelectList list = new GrowingSelectList(select, context);
    List<Integer> moved = new ArrayList<>();
    List<Alias> values = new ArrayList<>();
    List<Expression> order = new ArrayList<>(sort.order());
    for (int i = 0; i < order.size(); i++) {
      Expression value = ((SortOrder) order.get(i)).child();
      if ((value.containsAny(NEEDS_SELECT_LIST) || readsUnselected(value, select))
          && ResolveReferences.selectedColumn(value, sort, context) == value) {
        moved.add(i);
        boolean asWritten =
            !(value instanceof UnresolvedAttribute)
                && context.config().has(Feature.ORDER_EXPRESSIONS_READ_THE_INPUT);
        values.add(Alias.of(asWritten ? value : list.overInput(value), "$sort" + i));
      }
    }
    if (moved.isEmpty()) {
      return sort;
    }
    boolean distinct = sort.child() instanceof Distinct;
    List<Expression> resolved = list.resolve(values);
    for (int i = 0; i < moved.size(); i++) {
      SortOrder key = (SortOrder) order.get(moved.get(i));
      Alias value = (Alias) resolved.get(i);
      Expression column =
          distinct ? list.overOutput(value.child(), key.child()) : list.select(value);
      order.set(moved.get(i), key.withChild(column.withOrigin(key.child().origin())));
    }
    Project grown = list.toProject();
    LogicalPlan sorted =
        new Sort(
            sort.origin(),
            order,
            sort.offset(),
            sort.fetch(),
            distinct ? new Distinct(sort.child().origin(), grown) : grown);
    int width = select.items().size();
    return grown.items().size() == width
        ? sorted
        : new Project(select.origin(), grown.output().subList(0, width), sorted);
  }
}
