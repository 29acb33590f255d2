package dev.aragonite.engine.operator;

import dev.aragonite.calcite.map.Means;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.Rules;
import dev.aragonite.engine.codegen.Dispersion;
import dev.aragonite.engine.codegen.ExactSum;
import dev.aragonite.engine.codegen.GeneratedCalls;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.engine.operator.nested.NestedValues;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Brings an aggregate, step by step, to the form that {@link EnumerableAggregate} runs rightly. */
final class Aggregates {
  private Aggregates() {}

  /** A plan that is one step nearer to that form, or null if the aggregate has it. */
  static @Nullable RelNode rewrite(Aggregate original) {
    List<AggregateCall> calls = original.getAggCallList();
    Aggregate aggregate =
        original instanceof LogicalAggregate
            ? original
            : LogicalAggregate.create(
                original.getInput(),
                List.of(),
                original.getGroupSet(),
                original.getGroupSets(),
                calls);
    boolean composite = calls.stream().anyMatch(Aggregates::isComposite);
    RelNode ready =
        composite || aggregate.containsDistinctCall() ? withReadyOperands(aggregate) : null;
    if (ready != null) {
      return ready;
    } else if (composite) {
      RelNode reduced = Rules.fire(Dispersion.REDUCE_OTHERS, aggregate);
      return reduced instanceof Project formulas
          ? formulas.copy(
              formulas.getTraitSet(),
              formulas.getInput(),
              Nodes.map(
                  formulas.getProjects(),
                  formula -> Means.withWideSums(formula, formulas.getCluster().getRexBuilder())),
              formulas.getRowType())
          : reduced;
    }
    RelNode boxed = GroupingKeys.boxed(aggregate);
    if (boxed != null) {
      return boxed;
    }
    RelNode split = GroupingSets.split(aggregate);
    if (split != null) {
      return split;
    }
    List<AggregateCall> runnable =
        calls.stream().map(call -> runnable(call, aggregate.getCluster())).toList();
    return IntStream.range(0, calls.size()).allMatch(i -> calls.get(i) == runnable.get(i))
        ? null
        : aggregate.copy(
            aggregate.getTraitSet(),
            aggregate.getInput(),
            aggregate.getGroupSet(),
            aggregate.getGroupSets(),
            runnable);
  }

  /**
   * Calcite adds up for an average in the type of the operand, where a sum soon overflows; and
   * DISTINCT compares the elements of multisets in order.
   */
  private static @Nullable RelNode withReadyOperands(Aggregate aggregate) {
    RexBuilder rexBuilder = aggregate.getCluster().getRexBuilder();
    RelDataType wide = rexBuilder.getTypeFactory().createSqlType(SqlTypeName.BIGINT);
    List<RexNode> columns = Plans.columns(aggregate.getInput());
    int width = columns.size();
    List<List<Integer>> operands = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<Integer> positions = new ArrayList<>();
      for (int position : call.getArgList()) {
        RexNode operand = columns.get(position);
        RexNode ready =
            isComposite(call) && SqlTypeName.INT_TYPES.contains(operand.getType().getSqlTypeName())
                ? RowFormats.toJavaClassOf(wide, operand, rexBuilder)
                : call.isDistinct() ? NestedValues.inOrder(operand, rexBuilder) : operand;
        positions.add(ready == operand ? position : Plans.positionOf(ready, columns));
      }
      operands.add(positions);
    }
    if (columns.size() == width) {
      return null;
    }
    RelNode input = Plans.project(aggregate.getInput(), columns);
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      boolean empty = aggregate.hasEmptyGroup();
      calls.add(call.adaptTo(input, operands.get(calls.size()), call.filterArg, empty, empty));
    }
    RelNode result =
        aggregate.copy(
            aggregate.getTraitSet(),
            input,
            aggregate.getGroupSet(),
            aggregate.getGroupSets(),
            calls);
    return Plans.project(result, Plans.columns(result), aggregate.getRowType());
  }

  private static AggregateCall runnable(AggregateCall call, RelOptCluster cluster) {
    if (Percentile.isCall(call)) {
      return Percentile.replace(call);
    } else if (Concatenation.isCall(call)) {
      return Concatenation.replace(call);
    }
    RelDataType type = call.getType();
    SqlAggFunction function =
        Dispersion.inPlaceOf(ExactSum.inPlaceOf(call.getAggregation(), type), type, cluster);
    if (function != call.getAggregation()) {
      return GeneratedCalls.calling(function, call);
    }
    return GuardedAggregate.isNeeded(call) ? GuardedAggregate.replace(call) : call;
  }

  /**
   * The aggregate over its input's input, if its input only picks columns and keeps the keys'
   * order.
   */
  static Aggregate readingThroughSelection(Aggregate aggregate) {
    if (!(aggregate.getInput() instanceof EnumerableCalc calc)
        || calc.getProgram().getCondition() != null
        || !calc.getProgram().getExprList().stream().allMatch(RexInputRef.class::isInstance)) {
      return aggregate;
    }
    RexProgram program = calc.getProgram();
    Project selection =
        (Project) Plans.project(calc.getInput(), program.expandList(program.getProjectList()));
    RelNode merged = Rules.fire(CoreRules.AGGREGATE_PROJECT_MERGE, aggregate, selection);
    return merged instanceof Aggregate direct && direct.getInput() == calc.getInput()
        ? direct
        : aggregate;
  }

  /** AVG, and the variances that are no {@link Dispersion}, which are made of sums and counts. */
  private static boolean isComposite(AggregateCall call) {
    SqlAggFunction function = call.getAggregation();
    return function.getKind() == SqlKind.AVG
        || (Dispersion.isFunction(function) && !Dispersion.computes(function, call.getType()));
  }
}
