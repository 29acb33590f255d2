package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Set;
import org.apache.calcite.util.Util;

/**
 * Gives the tables of {@code pg_catalog} and {@code information_schema} their columns, where the
 * catalog does not have them. The table of functions lists each as an array of its rows.
 *
 * <pre>
 * UnresolvedRelation pg_class    =>    SubqueryAlias pg_catalog.pg_class
 *                                      +- Project [inline($pg_catalog.pg_class())]
 * </pre>
 */
final class ResolveSystemCatalog extends AnalyzerRule<UnresolvedRelation> {
  private final Set<String> builtins;

  ResolveSystemCatalog(Set<String> builtins) {
    super(UnresolvedRelation.class);
    this.builtins = builtins;
  }

  @Override
  protected LogicalPlan apply(UnresolvedRelation relation, AnalysisContext context) {
    Origin origin = relation.origin();
    List<String> name = Util.last(Nodes.concat(List.of("pg_catalog"), relation.name()), 2);
    UnresolvedFunction rows =
        new UnresolvedFunction(
            origin, List.of("$" + String.join(".", name)), null, List.of(), CallModifiers.NONE);
    if (!builtins.contains(rows.name().get(0))) {
      return relation;
    }
    Expression columns =
        new UnresolvedAlias(
            new Generator(origin, Generator.Form.INLINE, false, List.of(rows), List.of()));
    return new SubqueryAlias(
        origin,
        name,
        context.resolve(new Project(origin, List.of(columns), new OneRowRelation(origin))));
  }
}
