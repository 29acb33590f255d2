package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedOrdinal;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.plan.unresolved.UnresolvedColumnAliases;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Makes generators of the functions that return sets, as a select list and FROM each have them.
 *
 * <pre>
 * SubqueryAlias g                                       SubqueryAlias g
 * +- UnresolvedTableFunction generate_series     =>     +- Project [explode(..) AS (g)]
 *                                                          +- OneRowRelation
 * </pre>
 */
final class PlaceSetReturningCalls extends AnalyzerRule<UnaryPlan> {
  private final Set<String> builtins;

  PlaceSetReturningCalls(Set<String> builtins) {
    super(UnaryPlan.class);
    this.builtins = builtins;
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    if (plan instanceof Project select && select.holds(NodeKind.FUNCTION_NAME)) {
      return selected(beforeGrouping(select, context), context);
    } else if (plan instanceof Sort sort && sort.holds(NodeKind.FUNCTION_NAME)) {
      return sort.withOrder(
          Nodes.map(sort.order(), key -> key.mapChildren(value -> sortKey(value, sort, context))));
    }
    if (!(plan instanceof SubqueryAlias alias) || alias.qualifiers().isEmpty()) {
      return plan;
    }
    String name = Util.last(alias.qualifiers());
    if (alias.child() instanceof UnresolvedTableFunction function) {
      return alias.withChild(rows(function, name, context));
    }
    return alias.child() instanceof UnresolvedColumnAliases columns
            && columns.child() instanceof UnresolvedTableFunction function
        ? alias.withChild(columns.withChild(rows(function, name, context)))
        : plan;
  }

  /** A set that is also selected is that column, as a dump writes it. Any other is only checked. */
  private static Expression sortKey(Expression key, Sort sort, AnalysisContext context) {
    if (key.find(node -> setOf(node, context) != null).isEmpty()) {
      return key;
    }
    String text =
        selected(overOneRow(key.origin(), List.of(key)), context)
            .expressions()
            .get(0)
            .prettyString();
    for (Expression item :
        (sort.child() instanceof Distinct rows ? rows.child() : sort.child()).expressions()) {
      String name = SelectItems.nameOf(item);
      if (name != null && SelectItems.valueOf(item).prettyString().equals(text)) {
        return UnresolvedAttribute.of(name);
      }
    }
    return key.transformUp(
        node -> {
          Expression set = setOf(node, context);
          return set == null ? node : call("$a set as a sort key", set);
        });
  }

  /** A set that is a grouping key is joined to the rows before they are grouped. */
  private static Project beforeGrouping(Project select, AnalysisContext context) {
    LogicalPlan below = select.child() instanceof Filter having ? having.child() : select.child();
    if (!(below instanceof UnresolvedAggregate)) {
      return select;
    }
    UnaryPlan groups = (UnaryPlan) below;
    List<Expression> items = new ArrayList<>(select.items());
    for (int i = 0; i < items.size(); i++) {
      Expression item = items.get(i);
      Expression value = SelectItems.valueOf(item);
      if (!value.contains(NodeKind.FUNCTION_NAME)
          || value.find(node -> setOf(node, context) != null).isEmpty()) {
        continue;
      }
      String text = value.prettyString();
      long position = i + 1L;
      if (groups.expressions().stream()
          .anyMatch(
              key ->
                  key instanceof UnresolvedOrdinal ordinal
                      ? ordinal.position() == position
                      : key.prettyString().equals(text)
                          || (key instanceof UnresolvedAttribute name
                              && name.name().equals(SelectItems.nameOf(item))))) {
        Origin origin = value.origin();
        Expression column = UnresolvedAttribute.of("$set" + i);
        LogicalPlan set =
            new SubqueryAlias(
                origin,
                List.of(),
                selected(overOneRow(origin, List.of(Alias.of(value, "$set" + i))), context));
        groups =
            (UnaryPlan)
                groups.with(
                    Nodes.map(
                        groups.expressions(),
                        key -> key.prettyString().equals(text) ? column : key),
                    new Join(
                        origin,
                        JoinType.INNER,
                        true,
                        groups.child(),
                        set,
                        List.of(),
                        context.types()));
        items.set(i, item.mapChildren(old -> column));
      }
    }
    return groups == below
        ? select
        : new Project(
            select.origin(),
            items,
            select.child() instanceof Filter having ? having.withChild(groups) : groups);
  }

  /** Here a call gives one column, which may be a record; several advance together. */
  private static LogicalPlan selected(Project select, AnalysisContext context) {
    List<Expression> seen = new ArrayList<>();
    return select.mapExpressions(
        item ->
            item.transformUp(
                NodeKind.FUNCTION_NAME.bit(),
                node -> {
                  Expression set = setOf(node, context);
                  if (set == null) {
                    return node;
                  }
                  seen.add(set);
                  return new Generator(
                      node.origin(),
                      Generator.Form.EXPLODE,
                      false,
                      List.of(
                          seen.size() == 1 ? set : call("$several sets in one select list", set)),
                      List.of(Util.last(((UnresolvedFunction) node).name())));
                }));
  }

  /** All that a call returns, as an array; null if it returns no set. */
  private static @Nullable Expression setOf(Expression node, AnalysisContext context) {
    return node instanceof UnresolvedFunction call
            && context.functions().bind(call) instanceof Generator generator
        ? generator.children().get(0)
        : null;
  }

  private static Expression call(String name, Expression... operands) {
    return new UnresolvedFunction(
        operands[0].origin(), List.of(name), null, List.of(operands), CallModifiers.NONE);
  }

  /** The parser writes what goes with a call in FROM as further calls around it. */
  private LogicalPlan rows(
      UnresolvedTableFunction function, String alias, AnalysisContext context) {
    Origin origin = function.origin();
    List<Expression> operands = function.expressions();
    String name = Util.last(function.call().name());
    if (!function.children().isEmpty()) {
      return function;
    } else if (name.equals("$ordinality")) {
      return numbered(tableFunction(operands.get(0)), alias, context);
    } else if (name.equals("$columns")) {
      List<Expression> fields = new ArrayList<>();
      for (Expression column : Util.skip(operands)) {
        Expression cast = ((Alias) column).child();
        Expression field = call("$reading a record", UnresolvedAttribute.of("$record"));
        fields.add(
            ((Alias) column)
                .withChild(cast.withNewChildren(List.of(field, cast.children().get(1)))));
      }
      LogicalPlan records = rows(tableFunction(operands.get(0)), alias, context);
      return new Project(
          origin, fields, new UnresolvedColumnAliases(origin, alias, List.of("$record"), records));
    } else if (name.equals("$rows from") || (name.equals("unnest") && operands.size() > 1)) {
      List<Expression> calls =
          Nodes.map(operands, each -> name.equals("unnest") ? call(name, each) : each);
      return selected(overOneRow(origin, Nodes.map(calls, UnresolvedAlias::new)), context);
    } else if (context.functions().bind(function.call()) instanceof Generator generator) {
      // A column that has no name of its own takes the relation's.
      return generator.aliases().equals(List.of(name))
          ? opened(generator.withAliases(List.of(alias)), alias)
          : overOneRow(origin, List.of(new UnresolvedAlias(generator)));
    } else if (function.call().name().size() == 1 && builtins.contains(name)) {
      return opened(function.call(), alias);
    }
    return new UnresolvedColumnAliases(origin, alias, List.of(), function);
  }

  /** A record's fields are the columns; any other value is the only one. */
  private static Project opened(Expression value, String name) {
    return overOneRow(value.origin(), List.of(Alias.of(call("$fields", value), name)));
  }

  private static UnresolvedTableFunction tableFunction(Expression written) {
    return new UnresolvedTableFunction(
        written.origin(),
        ((UnresolvedFunction) written).name(),
        null,
        written.children(),
        List.of());
  }

  private static Project overOneRow(Origin origin, List<Expression> items) {
    return new Project(origin, items, new OneRowRelation(origin));
  }

  private LogicalPlan numbered(
      UnresolvedTableFunction function, String alias, AnalysisContext context) {
    Origin origin = function.origin();
    LogicalPlan rows = rows(function, alias, context);
    Expression position = UnresolvedAttribute.of("$position");
    Expression number;
    List<UnresolvedAttribute> left = List.of();
    if (rows instanceof Project select
        && select.items().size() == 1
        && select.items().get(0).find(Generator.class::isInstance).orElse(null)
            instanceof Generator generator
        && generator.form() == Generator.Form.EXPLODE) {
      List<String> names = Nodes.concat(List.of("$position"), generator.aliases());
      rows =
          overOneRow(
              origin,
              List.of(
                  new UnresolvedAlias(
                      new Generator(
                          origin, Generator.Form.POSEXPLODE, false, generator.children(), names))));
      left = List.of((UnresolvedAttribute) position);
      number =
          Cast.unresolved(
              origin,
              UnresolvedFunction.of(
                  origin, SqlStdOperatorTable.PLUS, position, Literal.of(1, context.types())),
              Kind.BIGINT.type(context.types()));
    } else {
      number = call("$with ordinality", Literal.of(1, context.types()).withOrigin(origin));
    }
    return new Project(
        origin,
        List.of(
            new UnresolvedStar(origin, List.of(), left, List.of()), Alias.of(number, "ordinality")),
        rows);
  }
}
