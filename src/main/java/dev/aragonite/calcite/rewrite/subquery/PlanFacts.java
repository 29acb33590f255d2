package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Failures;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Collect;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** What unnesting needs to know about plans without subqueries, worked out once for each node. */
final class PlanFacts {
  private static final Set<SqlKind> BLIND_TO_ORDER =
      EnumSet.of(
          SqlKind.COUNT,
          SqlKind.MIN,
          SqlKind.MAX,
          SqlKind.GROUPING,
          SqlKind.RANK,
          SqlKind.DENSE_RANK);
  private static final Set<SqlKind> BLIND_TO_ORDER_IF_EXACT =
      EnumSet.of(SqlKind.SUM, SqlKind.SUM0, SqlKind.AVG);

  private record Facts(
      Set<CorrelationId> variables, boolean random, boolean mayFail, boolean repeatable) {}

  private final IdentityHashMap<RelNode, Facts> known = new IdentityHashMap<>();
  private final Target target;

  PlanFacts(Target target) {
    this.target = target;
  }

  Target target() {
    return target;
  }

  /** The correlation variables that a plan uses and does not define. */
  Set<CorrelationId> variables(RelNode plan) {
    return of(plan).variables();
  }

  /** Whether the node itself calls a nondeterministic function. */
  boolean isRandom(RelNode node) {
    return of(node).random();
  }

  /** Whether a plan has a call that can raise an error for some values. */
  boolean mayFail(RelNode plan) {
    return of(plan).mayFail();
  }

  /** Whether a plan gives the same rows each time, however the optimizer arranges it. */
  boolean isRepeatable(RelNode plan) {
    return of(plan).repeatable();
  }

  /** Rewrites the expressions of every node that uses one of the variables. */
  RelNode rewrite(RelNode plan, Set<CorrelationId> variables, RexShuttle shuttle) {
    return rewrite(plan, variables, shuttle, new IdentityHashMap<>());
  }

  private RelNode rewrite(
      RelNode plan,
      Set<CorrelationId> variables,
      RexShuttle shuttle,
      IdentityHashMap<RelNode, RelNode> done) {
    if (Collections.disjoint(variables, variables(plan))) {
      return plan;
    }
    RelNode result = done.get(plan);
    if (result == null) {
      result = Plans.mapInputs(plan, input -> rewrite(input, variables, shuttle, done));
      result = result.accept(shuttle);
      done.put(plan, result);
    }
    return result;
  }

  private Facts of(RelNode node) {
    Facts facts = known.get(node);
    if (facts == null) {
      Survey survey = new Survey();
      node.accept(survey);
      boolean repeatable = !survey.random && !survey.orderDependent && isRepeatableOperator(node);
      for (RelNode input : node.getInputs()) {
        survey.variables.addAll(variables(input));
        repeatable &= isRepeatable(input);
        survey.mayFail |= mayFail(input);
      }
      if (node instanceof Correlate correlate) {
        survey.variables.remove(correlate.getCorrelationId());
      }
      facts = new Facts(survey.variables, survey.random, survey.mayFail, repeatable);
      known.put(node, facts);
    }
    return facts;
  }

  private static boolean isRepeatableOperator(RelNode node) {
    if (node instanceof Aggregate aggregate) {
      return aggregate.getAggCallList().stream()
          .allMatch(call -> isBlindToOrder(call.getAggregation().getKind(), call.getType()));
    }
    // Two runs of one recursive query would share its work table.
    return !(node instanceof Sample
        || node instanceof RepeatUnion
        || node instanceof Collect
        || (node instanceof Sort sort && Plans.isLimit(sort)));
  }

  private static boolean isBlindToOrder(SqlKind function, RelDataType type) {
    return BLIND_TO_ORDER.contains(function)
        || (BLIND_TO_ORDER_IF_EXACT.contains(function) && !SqlTypeUtil.isApproximateNumeric(type));
  }

  private static final class Survey extends RexShuttle {
    final Set<CorrelationId> variables = new HashSet<>();
    boolean random;
    boolean mayFail;
    boolean orderDependent;

    @Override
    public RexNode visitCorrelVariable(RexCorrelVariable variable) {
      variables.add(variable.id);
      return variable;
    }

    @Override
    public RexNode visitCall(RexCall call) {
      random |= !call.getOperator().isDeterministic();
      mayFail |= Failures.mayFail(call);
      return super.visitCall(call);
    }

    @Override
    public RexNode visitOver(RexOver over) {
      orderDependent |=
          !isBlindToOrder(over.getKind(), over.getType())
              || (over.getWindow().isRows() && over.getAggOperator().allowsFraming());
      return super.visitOver(over);
    }
  }
}
