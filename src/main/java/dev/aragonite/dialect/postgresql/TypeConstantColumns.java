package dev.aragonite.dialect.postgresql;

import com.google.common.collect.Sets;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.unresolved.UnresolvedColumnAliases;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.util.Util;

/**
 * Makes text of a quoted constant or a parameter that becomes a relation's column, unless another
 * branch or row gives it a type. So does a last blank, which would not count in a CHAR.
 *
 * <pre>
 * SubqueryAlias t                 SubqueryAlias t
 * +- Project ['a' AS x]     =>    +- Project [CAST('a' AS VARCHAR) AS x]
 * </pre>
 */
final class TypeConstantColumns extends AnalyzerRule<LogicalPlan> {
  TypeConstantColumns() {
    super(LogicalPlan.class);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan written, AnalysisContext context) {
    LogicalPlan plan =
        written.transformExpressionsUp(
            NodeKind.SUBQUERY,
            node ->
                node instanceof Subquery query
                    ? query.withPlan(relation(query.plan(), context))
                    : node);
    int relations =
        plan instanceof With with
            ? with.ctes().size()
            : (plan instanceof SubqueryAlias alias && !alias.qualifiers().isEmpty())
                    || (plan instanceof Command command
                        && command.action() instanceof Action.CreateRelation)
                ? plan.children().size()
                : 0;
    if (relations == 0) {
      return asText(
          plan,
          value ->
              PostgresConversions.isUnknown(value)
                  && PostgresConversions.textOf(value).endsWith(" "),
          context);
    }
    List<LogicalPlan> children = new ArrayList<>(plan.children());
    children.subList(0, relations).replaceAll(query -> relation(query, context));
    return plan.withNewChildren(children);
  }

  private static LogicalPlan relation(LogicalPlan query, AnalysisContext context) {
    List<List<Expression>> rows = new ArrayList<>();
    sources(
        query,
        source -> {
          rows.addAll(
              source instanceof Values values
                  ? values.rows()
                  : List.of(Nodes.map(source.expressions(), SelectItems::valueOf)));
          return source;
        });
    if (!Nodes.any(rows, row -> Nodes.any(row, TypeConstantColumns::isUntyped))) {
      return query;
    }
    Set<Expression> untyped = Sets.newIdentityHashSet();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int position = i;
      if (rows.stream()
          .allMatch(
              row ->
                  position < row.size()
                      && (isUntyped(row.get(position))
                          || (row.get(position) instanceof Literal constant
                              && constant.value() == null)))) {
        rows.stream()
            .map(row -> row.get(position))
            .filter(TypeConstantColumns::isUntyped)
            .forEach(untyped::add);
      }
    }
    return untyped.isEmpty()
        ? query
        : sources(query, source -> asText(source, untyped::contains, context));
  }

  private static boolean isUntyped(Expression value) {
    return PostgresConversions.isUnknown(value) || value instanceof Parameter;
  }

  /** Changes each operator whose expressions are the query's columns. */
  private static LogicalPlan sources(LogicalPlan query, UnaryOperator<LogicalPlan> change) {
    if (query instanceof SetOperation) {
      return query.withNewChildren(Nodes.map(query.children(), branch -> sources(branch, change)));
    }
    // DISTINCT ON and some other clauses are spelt as a star over the query.
    boolean passesOn =
        query instanceof With
            || query instanceof PassThroughPlan
            || query instanceof UnresolvedColumnAliases
            || (query instanceof SubqueryAlias alias && alias.qualifiers().isEmpty())
            || (query instanceof Project select
                && select.items().size() == 1
                && select.items().get(0) instanceof UnresolvedStar);
    if (!passesOn) {
      return change.apply(query);
    }
    List<LogicalPlan> children = new ArrayList<>(query.children());
    children.set(children.size() - 1, sources(Util.last(children), change));
    return query.withNewChildren(children);
  }

  private static LogicalPlan asText(
      LogicalPlan plan, Predicate<Expression> chosen, AnalysisContext context) {
    UnaryOperator<Expression> cast =
        value ->
            chosen.test(value)
                ? Cast.unresolved(value.origin(), value, Kind.STRING.type(context.types()))
                : value;
    return plan instanceof Values
        ? plan.mapExpressions(cast)
        : plan instanceof Project ? plan.mapExpressions(item -> item.mapChildren(cast)) : plan;
  }
}
