package dev.aragonite.analysis.rules.names;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.TableFunctionScan;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.from.Generate;
import dev.aragonite.plan.from.Unnest;
import dev.aragonite.plan.unresolved.UnresolvedColumnAliases;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.calcite.util.Util;

/**
 * Turns {@code AS t(a, b)} into a projection. Without a list, the only column of VALUES, UNNEST or
 * a table function takes the relation's name.
 *
 * <pre>
 * UnresolvedColumnAliases t [a]        Project [x#1 AS a#2]
 * +- Project [x#1]               =>    +- Project [x#1]
 * </pre>
 */
public final class ResolveSubqueryColumnAliases extends AnalyzerRule<UnresolvedColumnAliases> {
  public ResolveSubqueryColumnAliases() {
    super(UnresolvedColumnAliases.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedColumnAliases aliases, AnalysisContext context) {
    LogicalPlan child = aliases.child();
    List<Attribute> columns = child.scope().star(aliases.origin());
    List<String> names =
        aliases.names().isEmpty() ? impliedNames(aliases, columns, context) : aliases.names();
    if (names.isEmpty()) {
      return child;
    } else if (names.size() < columns.size()
        && context.config().has(Feature.FEWER_COLUMN_ALIASES)) {
      names =
          Nodes.concat(names, Lists.transform(Util.skip(columns, names.size()), Attribute::name));
    }
    boolean fits = names.size() == columns.size() && !ErrorPlan.hidesColumnsOf(child);
    if (!fits && !ErrorPlan.hidesColumnsOf(child)) {
      context.report(
          ErrorClass.COLUMN_ALIAS_COUNT.at(
              aliases.origin(), aliases.relationName(), columns.size(), names.size()));
    }
    boolean mayRepeat = context.config().has(Feature.REPEATED_COLUMN_NAMES);
    int duplicate = mayRepeat ? -1 : Util.firstDuplicate(names);
    if (duplicate >= 0) {
      context.report(
          ErrorClass.DUPLICATE_COLUMN_NAME.at(
              aliases.origin(), names.get(duplicate), "the column list"));
    }
    List<Expression> items = new ArrayList<>(names.size());
    for (String name : mayRepeat ? names : new LinkedHashSet<>(names)) {
      items.add(
          Alias.of(
              fits ? columns.get(items.size()) : new ErrorExpression(aliases.origin(), null),
              name));
    }
    return new Project(aliases.origin(), items, child);
  }

  private static List<String> impliedNames(
      UnresolvedColumnAliases aliases, List<Attribute> columns, AnalysisContext context) {
    if (columns.size() == 2
        && aliases.child() instanceof Unnest unnest
        && unnest.withOrdinality()) {
      return List.of(aliases.relationName(), columns.get(1).name());
    }
    boolean namesItsOwn =
        context.config().has(Feature.ALIAS_KEEPS_SINGLE_COLUMN_NAME)
            && (aliases.child() instanceof Values
                || (aliases.child() instanceof TableFunctionScan scan
                    && !scan.function().getName().equals(columns.get(0).name()))
                || (aliases.child() instanceof Project select
                    && select.child() instanceof Generate));
    return columns.size() == 1 && !namesItsOwn && !ErrorPlan.hidesColumnsOf(aliases.child())
        ? List.of(aliases.relationName())
        : List.of();
  }
}
