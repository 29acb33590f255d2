package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.OuterScope;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.ScopedRelation;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.util.Util;

/**
 * Gives PostgreSQL's last meaning to what no other rule has resolved: a relation's name is its
 * whole row, a table has system columns, and a selected parameter is text.
 *
 * <pre>
 * Project ['to_json('t)]    =>    Project ['to_json(struct(a#1, b#2))]
 * </pre>
 */
final class ResolveLeftovers extends AnalyzerRule<LogicalPlan> {
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("ctid", "xmin", "xmax", "cmin", "cmax", "tableoid");

  ResolveLeftovers() {
    super(
        LogicalPlan.class,
        NodeKind.UNRESOLVED_ATTRIBUTE,
        NodeKind.UNTYPED_PARAMETER,
        NodeKind.STAR);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.mapExpressions(
        top ->
            plan instanceof Project
                    && SelectItems.valueOf(top) instanceof Parameter parameter
                    && parameter.contains(NodeKind.UNTYPED_PARAMETER)
                ? top.transformUp(
                    node ->
                        node == parameter
                            ? context.typeChecker().coerce(node, Kind.STRING.type(context.types()))
                            : node)
                : top.transformUp(
                    NodeKind.mask(NodeKind.UNRESOLVED_ATTRIBUTE, NodeKind.STAR),
                    node ->
                        node instanceof UnresolvedAttribute name
                            ? meaningOf(name, name.parts(), plan.inputScope(), context)
                            : node instanceof UnresolvedStar star && node != top
                                ? meaningOf(star, star.target(), plan.inputScope(), context)
                                : node));
  }

  private static Expression meaningOf(
      Expression name, List<String> parts, Scope input, AnalysisContext context) {
    for (OuterScope scope = new OuterScope(input, false, context.outerScope());
        scope != null && !parts.isEmpty();
        scope = scope.parent()) {
      for (ScopedRelation relation :
          scope.names().relationsNamed(parts, parts.size(), context.resolver())) {
        List<Expression> columns = new ArrayList<>();
        for (int i = 0; i < relation.columns().size(); i++) {
          AttributeReference column = relation.column(i, name.origin());
          columns.add(
              scope.names() == input
                  ? column
                  : Alias.of(new OuterReference(column), column.name()));
        }
        // The functions that return a set of JSON values call their one column so.
        return columns.size() == 1
                && relation.columns().get(0).name().equals("value")
                && !relation.isStored()
            ? Alias.strip(columns.get(0))
            : call("$a whole row", name, List.of(CreateNamedStruct.of(name.origin(), columns)));
      }
      if (SYSTEM_COLUMNS.contains(Util.last(parts))
          && scope.names().relationsNamed(parts, parts.size() - 1, context.resolver()).stream()
              .anyMatch(relation -> relation.isStored() || parts.size() > 1)) {
        return call("$a system column", name, List.of());
      }
    }
    return name;
  }

  private static Expression call(String function, Expression name, List<Expression> operands) {
    return new UnresolvedFunction(
        name.origin(), List.of(function), null, operands, CallModifiers.NONE);
  }
}
