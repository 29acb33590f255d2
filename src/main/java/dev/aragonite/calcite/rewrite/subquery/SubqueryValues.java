package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Collect;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Replaces each subquery in an expression by its value, which it joins to the outer rows. */
final class SubqueryValues extends RexShuttle {
  private final OuterRows outer;
  private final UnaryOperator<RelNode> unnest;
  private final RexBuilder builder;
  private final IdentityHashMap<RexSubQuery, RexNode> values = new IdentityHashMap<>();
  private final List<RexNode> branchConditions = new ArrayList<>();

  SubqueryValues(OuterRows outer, UnaryOperator<RelNode> unnest) {
    this.outer = outer;
    this.unnest = unnest;
    this.builder = outer.builder();
  }

  /** Applies a conjunct as a semi or anti join if it is of such a form, and says whether it was. */
  boolean filterByJoin(RexNode conjunct) {
    boolean negated = conjunct.isA(SqlKind.NOT);
    RexNode test = negated ? ((RexCall) conjunct).getOperands().get(0) : conjunct;
    if (!(test instanceof RexSubQuery subquery)) {
      return false;
    }
    RelNode rows = unnest.apply(subquery.rel);
    if (subquery.isA(SqlKind.IN) && !(negated && Quantified.mayBeUnknown(subquery))) {
      rows = quantified(subquery).matches();
    } else if (!subquery.isA(SqlKind.EXISTS) || !outer.isReferencedBy(rows)) {
      return false;
    }
    outer.join(Existence.witnesses(outer, rows), negated ? JoinRelType.ANTI : JoinRelType.SEMI);
    return true;
  }

  /** Rewrites a condition for which UNKNOWN is as good as FALSE, which spares IN a join. */
  RexNode condition(RexNode condition) {
    if (condition instanceof RexSubQuery subquery && subquery.isA(SqlKind.IN)) {
      return Existence.of(outer, quantified(subquery).matches());
    }
    if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
      RexCall call = (RexCall) condition;
      List<RexNode> operands = call.getOperands().stream().map(this::condition).toList();
      return builder.makeCall(call.getOperator(), operands);
    }
    return condition.accept(this);
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery subquery) {
    RexNode value = values.get(subquery);
    if (value == null) {
      if (!branchConditions.isEmpty() && mayFail(subquery)) {
        value = outer.guardedBy(branchConditions, () -> valueOf(subquery));
      } else {
        value = outer.guardedBy(List.of(), () -> valueOf(subquery));
        values.put(subquery, value);
      }
    }
    return Expressions.cast(builder, value, subquery.getType());
  }

  private boolean mayFail(RexSubQuery subquery) {
    return (subquery.isA(SqlKind.SCALAR_QUERY) && outer.facts().target().rowCountCheck() == null)
        || outer.facts().mayFail(unnest.apply(subquery.rel));
  }

  /** Keeps track of the CASE branch that a subquery is in, for others may hold what it fails on. */
  @Override
  public RexNode visitCall(RexCall call) {
    if (!call.isA(SqlKind.CASE)) {
      return super.visitCall(call);
    }
    int depth = branchConditions.size();
    List<RexNode> operands = new ArrayList<>(call.getOperands());
    int last = operands.size() - 1;
    for (int i = 0; i < last; i += 2) {
      RexNode test = operands.get(i).accept(this);
      operands.set(i, test);
      branchConditions.add(test);
      operands.set(i + 1, operands.get(i + 1).accept(this));
      branchConditions.set(depth + i / 2, builder.makeCall(SqlStdOperatorTable.IS_NOT_TRUE, test));
    }
    operands.set(last, operands.get(last).accept(this));
    branchConditions.subList(depth, branchConditions.size()).clear();
    return call.clone(call.getType(), operands);
  }

  private RexNode valueOf(RexSubQuery subquery) {
    RelNode rows = unnest.apply(subquery.rel);
    return switch (subquery.getKind()) {
      case SCALAR_QUERY -> Scalar.of(outer, rows);
      case EXISTS -> Existence.of(outer, rows);
      case IN, SOME -> quantified(subquery).value();
      case UNIQUE ->
          builder.makeCall(SqlStdOperatorTable.NOT, Existence.of(outer, duplicates(rows)));
      case ARRAY_QUERY_CONSTRUCTOR, MAP_QUERY_CONSTRUCTOR, MULTISET_QUERY_CONSTRUCTOR ->
          outer.join(Collect.create(rows, subquery.getKind(), "items"), JoinRelType.INNER).get(0);
      default -> throw new IllegalArgumentException("Unknown subquery " + subquery.getKind());
    };
  }

  private Quantified quantified(RexSubQuery subquery) {
    SqlKind comparison =
        subquery.getOperator() instanceof SqlQuantifyOperator some
            ? some.comparisonKind
            : SqlKind.EQUALS;
    return new Quantified(
        outer, visitList(subquery.getOperands()), comparison, unnest.apply(subquery.rel));
  }

  /** The rows without a NULL that occur more than once. */
  private RelNode duplicates(RelNode rows) {
    List<RexNode> complete = Plans.columns(rows);
    complete.replaceAll(column -> builder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, column));
    RelNode counted =
        Plans.aggregate(
            Plans.filter(rows, complete),
            ImmutableBitSet.range(Plans.width(rows)),
            List.of(Plans.call(SqlStdOperatorTable.COUNT, rows)));
    RexNode count = Plans.lastColumn(counted);
    return Plans.filter(counted, List.of(Expressions.exceeds(builder, count, 1)));
  }
}
