package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.OuterScope;
import dev.aragonite.expression.AggregateCall;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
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
  public UpdateOuterReferences() {
    super(LogicalPlan.class, NodeKind.AGGREGATE_CALL);
  }

  /** Whether the operator has an aggregate call that is not its own. */
  static boolean isPendingIn(LogicalPlan plan, AnalysisContext context) {
    return mayApply(plan, context)
        && plan.expressions().stream()
            .anyMatch(
                expression -> expression.find(UpdateOuterReferences::belongsOutside).isPresent());
  }

  /**
   * The left side of a lateral join has no groups, so there the call stays, as it does in Calcite.
   */
  private static boolean mayApply(LogicalPlan plan, AnalysisContext context) {
    if (!plan.holds(NodeKind.OUTER_REFERENCE)
        || !plan.holds(NodeKind.AGGREGATE_CALL)
        || plan instanceof Aggregate) {
      return false;
    }
    for (OuterScope outer = context.outerScope(); outer != null; outer = outer.parent()) {
      if (outer.lateral()) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return !mayApply(plan, context)
        ? plan
        : plan.transformExpressionsUp(
            NodeKind.AGGREGATE_CALL,
            node -> {
              if (!belongsOutside(node)) {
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
              boolean counts = typed.function().getKind() == SqlKind.COUNT;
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

  private static boolean belongsOutside(Expression node) {
    return AggregateCall.isGroupAggregate(node)
        && node.resolved()
        && node.contains(NodeKind.OUTER_REFERENCE)
        && !node.contains(NodeKind.ATTRIBUTE)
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
