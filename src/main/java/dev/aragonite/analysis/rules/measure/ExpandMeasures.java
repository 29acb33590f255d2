package dev.aragonite.analysis.rules.measure;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/**
 * Computes a group's measure by a subquery over the rows that define the measure and have the
 * group's keys. As in Calcite, a WHERE between the definition and the group does not narrow them.
 *
 * <pre>
 * Aggregate [k#1] [AGG_M2V(m#3) AS v#4]           Project [k#1, SCALAR(subquery of k#1) AS v#4]
 * +- Project [k#1, MEASURE(SUM(a#2)) AS m#3]  =>  :- Aggregate [] [SUM(a#2)]
 *    +- TableScan t [k#1, a#2]                    :  +- Filter (k#1 IS NOT DISTINCT FROM outer(k))
 *                                                 :     +- TableScan t [k#1, a#2]
 *                                                 +- Aggregate [k#1] []
 * </pre>
 */
public final class ExpandMeasures extends AnalyzerRule<Aggregate> {
  public ExpandMeasures() {
    super(Aggregate.class, NodeKind.MEASURE);
  }

  @Override
  protected LogicalPlan apply(Aggregate aggregate, AnalysisContext context) {
    return expand(aggregate, context);
  }

  static LogicalPlan expand(Aggregate aggregate, AnalysisContext context) {
    List<Expression> calls = new ArrayList<>(aggregate.calls());
    if (context.hasErrors() || !calls.removeIf(call -> Measures.isCall(Alias.strip(call)))) {
      return aggregate;
    }
    // The subqueries read the same tables under the same ids, so what they need of a group gets new
    // ones.
    List<Alias> groupValues = new ArrayList<>();
    List<MeasureContext.Key> keys = new ArrayList<>();
    for (Expression key : aggregate.keys()) {
      groupValues.add(Alias.of(aggregate.output().get(keys.size()), "$key" + keys.size()));
      Expression rolledUp = null;
      if (aggregate.groupingSets().size() > 1) {
        calls.add(
            Alias.of(
                new AggregateCall(
                    key.origin(),
                    SqlStdOperatorTable.GROUPING,
                    List.of(Alias.strip(key)),
                    CallModifiers.NONE,
                    context.types().of(SqlTypeName.BIGINT)),
                "$grouping" + keys.size()));
        rolledUp =
            UnresolvedFunction.of(
                key.origin(),
                SqlStdOperatorTable.EQUALS,
                new OuterReference(((Alias) Util.last(calls)).toAttribute()),
                Literal.of(1, context.types()));
      }
      keys.add(
          new MeasureContext.Key(Alias.strip(key), Util.last(groupValues).toAttribute(), rolledUp));
    }
    MeasureContext group = new MeasureContext(aggregate.child(), keys, List.of(), context);
    List<Expression> items = new ArrayList<>(aggregate.output());
    for (int i = keys.size(); i < items.size(); i++) {
      Alias call = (Alias) aggregate.expressions().get(i);
      if (Measures.isCall(call.child())) {
        items.set(i, call.withChild(group.valueOf(call.child())));
      }
    }
    Origin origin = aggregate.origin();
    LogicalPlan groups =
        groupValues.isEmpty()
            ? aggregate.withCalls(calls)
            : new Extend(origin, groupValues, aggregate.withCalls(calls));
    LogicalPlan values =
        context.resolve(new Project(origin, items, new SubqueryAlias(origin, List.of(), groups)));
    Iterator<Attribute> columns = aggregate.output().iterator();
    return values.mapExpressions(item -> ofType(item, columns.next().dataType()));
  }

  /** A subquery's type is nullable; the cast gives back the type that the call had. */
  private static Expression ofType(Expression item, RelDataType type) {
    return item instanceof Alias alias && !alias.dataType().equals(type)
        ? alias.withChild(
            new Cast(
                item.origin(),
                alias.child(),
                type,
                Cast.Mode.IMPLICIT,
                (cast, row) -> cast.children().get(0).eval(row)))
        : item;
  }
}
