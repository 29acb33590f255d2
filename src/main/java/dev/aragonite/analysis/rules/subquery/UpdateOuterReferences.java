package dev.aragonite.analysis.rules.subquery;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.OuterScope;
import dev.aragonite.analysis.rules.Retyping;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;

/**
 * Gives an aggregate over outer columns alone to the outer query; the subquery refers to its
 * result.
 *
 * <pre>
 * Filter (b#2 &lt; MAX(outer(a#1)))    =>    Filter (b#2 &lt; outer(MAX(a#1) AS $outer#3))
 * </pre>
 */
public final class UpdateOuterReferences extends AnalyzerRule<LogicalPlan> {
  private final boolean repairs;

  public UpdateOuterReferences() {
    this(false);
  }

  private UpdateOuterReferences(boolean repairs) {
    super(LogicalPlan.class, repairs ? NodeKind.BOUND_COLUMN : NodeKind.AGGREGATE_CALL);
    this.repairs = repairs;
  }

  /**
   * The rule for the Subquery batch: an outer reference that was bound before takes the type that
   * the outer query now gives it.
   */
  public static UpdateOuterReferences ofBoundPlans() {
    return new UpdateOuterReferences(true);
  }

  @Override
  public boolean reachesAncestors() {
    return repairs;
  }

  /** Whether the operator has an aggregate call that is not its own. */
  public static boolean isPendingIn(LogicalPlan plan, AnalysisContext context) {
    return mayApply(plan)
        && plan.expressions().stream()
            .anyMatch(
                expression -> expression.find(node -> belongsOutside(node, context)).isPresent());
  }

  private static boolean mayApply(LogicalPlan plan) {
    return plan.holds(NodeKind.OUTER_REFERENCE)
        && plan.holds(NodeKind.AGGREGATE_CALL)
        && !(plan instanceof Aggregate);
  }

  /**
   * Whether the nearest query whose columns a call reads is the left side of a lateral join. That
   * has no groups, so the call stays, as it does in Calcite.
   */
  private static boolean readsLateralInput(Expression call, AnalysisContext context) {
    Set<ExprId> read = new HashSet<>();
    call.foreach(
        node -> {
          if (node instanceof OuterReference outer) {
            read.add(outer.exprId());
          }
        });
    for (OuterScope outer = context.outerScope(); outer != null; outer = outer.parent()) {
      if (outer.names().relations().stream()
          .flatMap(relation -> relation.columns().stream())
          .anyMatch(column -> read.contains(column.exprId()))) {
        return outer.lateral();
      }
    }
    return false;
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    if (repairs) {
      return context.hasErrors() ? plan : Retyping.fromOuterValues(plan, Map.of(), context);
    }
    return !mayApply(plan)
        ? plan
        : plan.transformExpressionsUp(
            NodeKind.AGGREGATE_CALL,
            node -> {
              if (!belongsOutside(node, context)) {
                return node;
              }
              Expression call =
                  node.transformUp(
                      NodeKind.OUTER_REFERENCE.bit(),
                      operand ->
                          operand instanceof OuterReference outer
                              ? Alias.strip(outer.value())
                              : operand);
              // Whether the outer query can have an empty group is not known here.
              AggregateCall typed = (AggregateCall) call;
              boolean counts =
                  AggregateCall.unabbreviated(typed.function()).getKind() == SqlKind.COUNT;
              RelDataType type =
                  counts
                      ? typed.dataType()
                      : context.types().withNullability(typed.dataType(), true);
              return new OuterReference(
                  Alias.of(
                      new AggregateCall(
                          call.origin(),
                          typed.function(),
                          call.children(),
                          typed.modifiers(),
                          type),
                      "$outer"));
            });
  }

  private static boolean belongsOutside(Expression node, AnalysisContext context) {
    return AggregateCall.isGroupAggregate(node)
        && node.resolved()
        && node.contains(NodeKind.OUTER_REFERENCE)
        && !node.contains(NodeKind.ATTRIBUTE)
        && !readsLateralInput(node, context)
        && node.children().stream()
            .noneMatch(
                operand ->
                    operand.contains(NodeKind.AGGREGATE_CALL)
                        || operand
                            .find(
                                inner ->
                                    inner instanceof OuterReference outer
                                        && outer.value() instanceof Alias)
                            .isPresent());
  }
}
