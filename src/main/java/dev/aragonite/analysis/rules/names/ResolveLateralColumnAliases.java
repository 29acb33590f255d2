package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Budget;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.sql.validate.SqlConformance;

/**
 * Lets a select item use the alias of another. The aliased value is computed once, below.
 *
 * <pre>
 * Project [(a#1 * 2) AS b#2, ('b + 1) AS c#3]   =>   Project [b#2, (b#2 + 1) AS c#3]
 *                                                    +- Extend [(a#1 * 2) AS b#2]
 * </pre>
 */
public final class ResolveLateralColumnAliases extends AnalyzerRule<Project> {
  public ResolveLateralColumnAliases() {
    super(Project.class, NodeKind.UNRESOLVED_ATTRIBUTE);
  }

  static boolean isEnabled(AnalysisContext context) {
    return context.config().has(Feature.LATERAL_COLUMN_ALIASES)
        || context.conformance().isSelectAlias() != SqlConformance.SelectAliasLookup.UNSUPPORTED;
  }

  /** The positions of the aliases that a name in the item at the given position may mean. */
  static List<Integer> candidates(
      UnresolvedAttribute name, List<Expression> items, int position, AnalysisContext context) {
    boolean mayLookAhead =
        !context.config().has(Feature.LATERAL_COLUMN_ALIASES)
            && context.conformance().isSelectAlias() == SqlConformance.SelectAliasLookup.ANY;
    return SelectItems.positionsOf(name.parts().get(0), items, context.resolver()).stream()
        .filter(
            other ->
                items.get(other) instanceof Alias
                    && (mayLookAhead ? other != position : other < position))
        .toList();
  }

  @Override
  protected LogicalPlan apply(Project select, AnalysisContext context) {
    if (!isEnabled(context) || SelectItems.hasStar(select.items())) {
      return select;
    }
    LogicalPlan named =
        context.config().has(Feature.LATERAL_COLUMN_ALIASES)
            ? select.mapExpressions(ResolveLateralColumnAliases::fieldAsAlias)
            : select;
    if (named != select) {
      return named;
    }
    Substitution substitution = new Substitution(select, context);
    for (int i = 0; i < select.items().size(); i++) {
      substitution.substituteIn(i);
    }
    return Nodes.identical(substitution.items, select.items())
        ? select
        : new Project(select.origin(), substitution.items, substitution.input);
  }

  /** {@code s.f} is as good as {@code s.f AS f}. */
  private static Expression fieldAsAlias(Expression item) {
    return item instanceof UnresolvedAlias unnamed
            && unnamed.writtenName() != null
            && (unnamed.child() instanceof GetField
                || unnamed.child() instanceof UnresolvedFunction)
        ? Alias.of(unnamed.child(), unnamed.writtenName())
        : item;
  }

  private static final class Substitution {
    private final Project select;
    private final AnalysisContext context;
    private final List<Expression> items;
    private final BitSet underway = new BitSet();
    private LogicalPlan input;

    Substitution(Project select, AnalysisContext context) {
      this.select = select;
      this.context = context;
      this.items = new ArrayList<>(select.items());
      this.input = select.child();
    }

    void substituteIn(int position) {
      underway.set(position);
      items.set(
          position,
          SelectItems.rewriteNames(
              items.get(position),
              context,
              (name, insideAggregate) -> substitute(name, insideAggregate, position)));
      underway.clear(position);
    }

    private Expression substitute(UnresolvedAttribute name, boolean insideAggregate, int position) {
      if (context.binder().bind(name, select.inputScope()) != null) {
        return name;
      }
      List<Integer> candidates = candidates(name, select.items(), position, context);
      if (candidates.size() > 1) {
        return SelectItems.ambiguous(name, context);
      } else if (candidates.isEmpty() || underway.get(candidates.get(0))) {
        return name;
      }
      int target = candidates.get(0);
      // What is computed above an aggregate cannot be an operand of it, so there the value is
      // copied.
      Expression value =
          insideAggregate
              ? SelectItems.rewriteNames(
                  Alias.strip(select.items().get(target)),
                  context,
                  (inner, unused) -> copied(inner, target))
              : computeBelow(target).withOrigin(name.origin());
      return context.reported(context.binder().fields(value, name, 1));
    }

    private Expression copied(UnresolvedAttribute name, int position) {
      context.spend(Budget.COPIED_ALIASES, name.origin());
      underway.set(position);
      Expression value = substitute(name, true, position);
      underway.clear(position);
      return value;
    }

    private Expression computeBelow(int position) {
      if (items.get(position) instanceof Alias) {
        substituteIn(position);
        Project resolved = SelectBlock.resolveOver(input, List.of(items.get(position)), context);
        Expression item = resolved.items().get(0);
        input =
            item instanceof Alias alias
                ? SelectBlock.extend(resolved.child(), alias)
                : resolved.child();
        items.set(position, ((NamedExpression) item).toAttribute());
      }
      return items.get(position);
    }
  }
}
