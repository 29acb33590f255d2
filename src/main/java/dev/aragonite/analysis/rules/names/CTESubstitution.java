package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.Cte;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RecursiveUnion;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.unresolved.UnresolvedColumnAliases;
import dev.aragonite.plan.unresolved.UnresolvedCteReference;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Binds names to WITH definitions. Inner clauses are done first, so they shadow outer ones and
 * tables. A definition that names itself becomes a {@link RecursiveUnion}.
 *
 * <pre>
 * With c#1                         With c#1
 * +- (definition)           =>     +- (definition)
 * +- UnresolvedRelation c          +- UnresolvedCteReference c#1
 * </pre>
 */
public final class CTESubstitution extends AnalyzerRule<With> {
  public CTESubstitution() {
    super(With.class, NodeKind.WITH);
  }

  @Override
  protected LogicalPlan apply(With with, AnalysisContext context) {
    Map<String, Cte> visible = new HashMap<>();
    List<LogicalPlan> children = new ArrayList<>();
    for (Cte cte : with.ctes()) {
      LogicalPlan definition = with.children().get(children.size());
      String key = context.resolver().key(cte.name());
      if (cte.recursive()) {
        definition = recursive(cte, definition, Map.of(key, cte), context);
      }
      children.add(substitute(definition, visible, false, context));
      if (visible.put(key, cte) != null && context.config().has(Feature.UNIQUE_CTE_NAMES)) {
        context.report(ErrorClass.DUPLICATE_RELATION_NAME.at(cte.origin(), cte.name(), "WITH"));
      }
    }
    children.add(substitute(with.body(), visible, false, context));
    return new With(with.origin(), with.ctes(), children, true);
  }

  private static LogicalPlan substitute(
      LogicalPlan plan,
      Map<String, Cte> visible,
      boolean insideDefinition,
      AnalysisContext context) {
    return plan.transformUpWithSubqueries(
        NodeKind.UNRESOLVED_RELATION,
        operator -> {
          Cte cte =
              operator instanceof UnresolvedRelation relation
                      && relation.name().size() == 1
                      && !relation.isStored()
                  ? visible.get(context.resolver().key(relation.name().get(0)))
                  : null;
          return cte == null
              ? operator
              : new UnresolvedCteReference(operator.origin(), cte, insideDefinition);
        });
  }

  private static LogicalPlan recursive(
      Cte cte, LogicalPlan definition, Map<String, Cte> itself, AnalysisContext context) {
    if (substitute(definition, itself, true, context) == definition) {
      return definition;
    }
    LogicalPlan query =
        definition instanceof UnresolvedColumnAliases aliases ? aliases.child() : definition;
    if (query instanceof With || (query instanceof Sort limit && limit.order().isEmpty())) {
      // Inner definitions and a LIMIT go round the recursion, unless they are a part of it.
      List<LogicalPlan> parts = new ArrayList<>(query.children());
      LogicalPlan body = parts.remove(parts.size() - 1);
      if (parts.stream().allMatch(part -> substitute(part, itself, true, context) == part)) {
        parts.add(
            recursive(
                cte,
                definition == query ? body : definition.withNewChildren(List.of(body)),
                itself,
                context));
        return query.withNewChildren(parts);
      }
    }
    if (!(query instanceof SetOperation union) || union.kind() != SetOperation.Kind.UNION) {
      return context.reject(
          definition, ErrorClass.INVALID_RECURSION, cte.name(), "must be a UNION");
    }
    List<LogicalPlan> seeds = new ArrayList<>();
    List<LogicalPlan> steps = new ArrayList<>();
    for (LogicalPlan branch : union.children()) {
      LogicalPlan bound = substitute(branch, itself, true, context);
      (bound == branch ? seeds : steps).add(bound);
    }
    if (seeds.isEmpty() || seeds.get(0) != union.children().get(0)) {
      return context.reject(
          definition,
          ErrorClass.INVALID_RECURSION,
          cte.name(),
          "must start with a branch that does not name it");
    }
    if (steps.size() > 1) {
      return context.reject(
          definition,
          ErrorClass.INVALID_RECURSION,
          cte.name(),
          "may name itself in only one branch");
    }
    LogicalPlan seed = union(union, seeds);
    return new RecursiveUnion(
        union.origin(),
        cte,
        union.isAll(),
        definition instanceof UnresolvedColumnAliases aliases ? aliases.withChild(seed) : seed,
        union(union, steps),
        List.of());
  }

  /** Where there is one branch, {@link EliminateUnions} takes the union away again. */
  private static LogicalPlan union(SetOperation like, List<LogicalPlan> branches) {
    return new SetOperation(
        like.origin(), like.kind(), like.isAll() || branches.size() == 1, branches, List.of());
  }
}
