package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.catalog.TableFunctions;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.TableFunctionScan;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.util.Util;

/**
 * Picks a table function's overload and gives it its columns; a macro becomes a scan of its table.
 *
 * <pre>
 * UnresolvedTableFunction ramp [n => 3]   =>   TableFunctionScan RAMP [i#1] [3]
 * </pre>
 */
public final class ResolveTableFunctions extends AnalyzerRule<UnresolvedTableFunction> {
  private static final long NOT_AN_ARGUMENT =
      NodeKind.mask(NodeKind.UNRESOLVED, NodeKind.AGGREGATE_CALL, NodeKind.WINDOW_CALL);

  public ResolveTableFunctions() {
    super(UnresolvedTableFunction.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedTableFunction call, AnalysisContext context) {
    TableFunctions functions = context.typeChecker().tableFunctions();
    for (int i = 0; i < call.expressions().size(); i++) {
      if (call.expressions().get(i) instanceof TableArgument query
          && query.form() == TableArgument.Form.QUERY
          && !functions.takesTableAt(call.call(), i)) {
        return asValue(call, query);
      }
    }
    if ((call.localKinds() & NOT_AN_ARGUMENT) != 0) {
      return call;
    } else if (call.contains(NodeKind.ERROR)) {
      return ErrorPlan.replacing(call, null);
    } else if (call.holds(NodeKind.SUBQUERY)) {
      return overItsSubqueries(call, context);
    }
    try {
      LogicalPlan scan = functions.resolve(withRowTypes(call, context));
      return scan instanceof TableFunctionScan function
          ? TableArguments.checked(function, context)
          : scan;
    } catch (AnalysisException e) {
      return context.reject(call, e.diagnostics().get(0));
    }
  }

  private static LogicalPlan asValue(UnresolvedTableFunction call, TableArgument query) {
    List<LogicalPlan> inputs = new ArrayList<>(call.children());
    Expression value =
        new Subquery(query.origin(), Subquery.Form.SCALAR, List.of(), inputs.remove(query.input()));
    return call.copy(
        mapTables(
            call,
            table -> {
              if (table.input() <= query.input()) {
                return table == query ? value : table;
              }
              return new TableArgument(
                  table.origin(), table.form(), table.input() - 1, List.of(), table.dataType());
            }),
        inputs);
  }

  private static UnresolvedTableFunction withRowTypes(
      UnresolvedTableFunction call, AnalysisContext context) {
    return call.copy(
        mapTables(
            call,
            table ->
                new TableArgument(
                    table.origin(),
                    table.form(),
                    table.input(),
                    table.columns(),
                    call.children().get(table.input()).schema(context.types()))),
        call.children());
  }

  private static List<Expression> mapTables(
      UnresolvedTableFunction call, Function<TableArgument, Expression> function) {
    return Nodes.map(
        call.expressions(),
        argument ->
            argument.transformUp(
                node ->
                    node instanceof TableArgument table && table.input() >= 0
                        ? function.apply(table)
                        : node));
  }

  /**
   * A scan has no row on which to compute a subquery, so it is joined to one that has the values.
   */
  private static LogicalPlan overItsSubqueries(
      UnresolvedTableFunction call, AnalysisContext context) {
    List<Alias> values = new ArrayList<>();
    LogicalPlan scan =
        context.resolve(
            call.transformExpressionsDown(
                NodeKind.SUBQUERY,
                node -> {
                  if (!(node instanceof Subquery)) {
                    return node;
                  }
                  values.add(Alias.of(node, "$q" + values.size()));
                  return new OuterReference(Util.last(values).toAttribute());
                }));
    Origin origin = call.origin();
    LogicalPlan row = new Project(origin, values, new OneRowRelation(origin));
    return new Project(
        origin,
        scan.output(),
        new Join(origin, JoinType.INNER, true, row, scan, List.of(), context.types()));
  }
}
