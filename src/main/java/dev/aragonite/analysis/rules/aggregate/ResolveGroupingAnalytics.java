package dev.aragonite.analysis.rules.aggregate;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.ExpressionIndex;
import dev.aragonite.expression.GeneratedNames;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.GroupingConstruct;
import dev.aragonite.expression.unresolved.UnresolvedGroupingId;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the grouping sets of GROUP BY: one for plain keys, more for ROLLUP, CUBE and GROUPING
 * SETS. A key that some set lacks can be NULL, so with several sets each key gets an id of its own.
 * Above the aggregate, {@code grouping_id()} is given all the keys.
 *
 * <pre>
 * UnresolvedAggregate [ROLLUP(a#1, b#2)]  =>  Aggregate [a#1 AS a#3, b#2 AS b#4] SETS [{0, 1}, {0}, {}] []
 * </pre>
 */
public final class ResolveGroupingAnalytics extends AnalyzerRule<UnaryPlan> {
  private static final int MAX_GROUPING_SETS = 4096;
  private static final long NOT_A_KEY =
      NodeKind.mask(
          NodeKind.UNRESOLVED,
          NodeKind.UNTYPED_PARAMETER,
          NodeKind.AGGREGATE_CALL,
          NodeKind.WINDOW_CALL,
          NodeKind.GENERATOR);

  public ResolveGroupingAnalytics() {
    super(UnaryPlan.class, NodeKind.UNRESOLVED_GROUP_BY, NodeKind.UNRESOLVED_GROUPING_ID);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    if (plan instanceof UnresolvedAggregate groupBy) {
      return writeOutSets(groupBy, context);
    }
    // ORDER BY first hands such a call to its select list.
    return plan instanceof Sort
        ? plan
        : plan.transformExpressionsUp(
            NodeKind.UNRESOLVED_GROUPING_ID,
            node ->
                node instanceof UnresolvedGroupingId
                    ? overAllKeys(node, plan.aggregateBelow(), context)
                    : node);
  }

  private static Expression overAllKeys(
      Expression call, @Nullable Aggregate aggregate, AnalysisContext context) {
    if (aggregate != null && aggregate.keys().isEmpty()) {
      return new Literal(call.origin(), BigDecimal.ZERO, context.types().of(SqlTypeName.BIGINT));
    }
    return aggregate == null
        ? context.reject(
            call, ErrorClass.INVALID_GROUPING, "GROUPING_ID needs a GROUP BY before it")
        : UnresolvedFunction.of(
            call.origin(), SqlStdOperatorTable.GROUPING, Nodes.map(aggregate.keys(), Alias::strip));
  }

  private static LogicalPlan writeOutSets(UnresolvedAggregate groupBy, AnalysisContext context) {
    if ((groupBy.localKinds() & NOT_A_KEY) != 0) {
      return groupBy;
    }
    Expansion expansion = new Expansion(groupBy.origin(), context);
    List<ImmutableBitSet> sets = expansion.product(groupBy.expressions());
    Expression[] keys = new Expression[expansion.keys.size()];
    // An Aggregate has no key that is in no set, so such keys get a set whose rows are dropped.
    boolean hasIdleKey =
        groupBy.holds(NodeKind.GROUPING_CONSTRUCT)
            && ImmutableBitSet.union(sets).cardinality() < keys.length;
    sets = hasIdleKey ? Nodes.concat(sets, List.of(ImmutableBitSet.range(keys.length))) : sets;
    for (int i = 0; i < keys.length; i++) {
      if (expansion.keys.get(i) instanceof AttributeReference column) {
        keys[i] = sets.size() == 1 ? column : Alias.of(column, column.name());
      } else {
        keys[i] = Alias.of(expansion.keys.get(i), GeneratedNames.at(i));
      }
    }
    Aggregate aggregate =
        new Aggregate(
            groupBy.origin(),
            FixedList.wrap(keys),
            sets,
            FixedList.of(),
            groupBy.child(),
            context.types());
    if (hasIdleKey) {
      Origin origin = groupBy.origin();
      Expression id = overAllKeys(groupBy.expressions().get(0), aggregate, context);
      Expression isWanted =
          UnresolvedFunction.of(
              origin, SqlStdOperatorTable.NOT_EQUALS, id, Literal.of(0, context.types()));
      return new Filter(origin, Filter.Clause.HAVING, isWanted, aggregate);
    }
    return groupBy.takesAnyValue() ? aggregate.takingAnyValue() : aggregate;
  }

  private static final class Expansion {
    private final Origin origin;
    private final ExpressionIndex keys = new ExpressionIndex();

    private final AnalysisContext context;

    Expansion(Origin origin, AnalysisContext context) {
      this.origin = origin;
      this.context = context;
    }

    /** Each union of one set from every part. */
    List<ImmutableBitSet> product(List<Expression> parts) {
      ImmutableBitSet.Builder plain = ImmutableBitSet.builder();
      List<ImmutableBitSet> sets = null;
      for (Expression part : parts) {
        if (part instanceof GroupingConstruct construct) {
          sets = sets == null ? setsOf(construct) : product(sets, setsOf(construct));
        } else {
          Expression twin = GroupedRow.commuted(part, context);
          plain.set(keys.intern(twin != null && keys.indexOf(twin) >= 0 ? twin : part));
        }
      }
      List<ImmutableBitSet> common = FixedList.of(plain.build());
      return sets == null ? common : product(sets, common);
    }

    private List<ImmutableBitSet> product(List<ImmutableBitSet> left, List<ImmutableBitSet> right) {
      checkCount((long) left.size() * right.size());
      List<ImmutableBitSet> sets = new ArrayList<>();
      left.forEach(first -> right.forEach(second -> sets.add(first.union(second))));
      return sets;
    }

    private List<ImmutableBitSet> setsOf(GroupingConstruct construct) {
      List<Expression> parts = construct.children();
      return switch (construct.form()) {
        case KEYS -> product(parts);
        case DISTINCT -> product(parts).stream().distinct().toList();
        case GROUPING_SETS -> concatenation(parts);
        case KEYS_AND_SETS -> Util.skip(concatenation(parts));
        case ROLLUP -> rollup(parts);
        case CUBE -> cube(parts);
      };
    }

    private List<ImmutableBitSet> concatenation(List<Expression> parts) {
      List<ImmutableBitSet> sets = new ArrayList<>();
      for (Expression part : parts) {
        sets.addAll(product(List.of(part)));
        checkCount(sets.size());
      }
      return sets;
    }

    private List<ImmutableBitSet> rollup(List<Expression> parts) {
      checkCount(parts.size() + 1L);
      List<ImmutableBitSet> sets = new ArrayList<>(List.of(ImmutableBitSet.of()));
      for (Expression part : parts) {
        sets.add(0, sets.get(0).union(ImmutableBitSet.union(product(List.of(part)))));
      }
      return sets;
    }

    private List<ImmutableBitSet> cube(List<Expression> parts) {
      List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
      for (Expression part : parts) {
        sets = product(sets, rollup(List.of(part)));
      }
      return sets;
    }

    private void checkCount(long count) {
      if (count > MAX_GROUPING_SETS) {
        throw ErrorClass.LIMIT_EXCEEDED
            .at(origin, "The number of grouping sets", MAX_GROUPING_SETS)
            .toException();
      }
    }
  }
}
