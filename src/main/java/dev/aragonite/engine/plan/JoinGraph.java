package dev.aragonite.engine.plan;

import dev.aragonite.calcite.rewrite.scalar.Disjunctions;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A tree of inner joins, with the filters and column lists between them, as a list of inputs and a
 * list of conditions. Columns are numbered across all inputs, left to right.
 */
final class JoinGraph {
  final RelDataType rowType;
  final List<RelNode> inputs = new ArrayList<>();
  final List<RexNode> conditions = new ArrayList<>();
  final List<RexNode> output;

  private final List<Integer> firstColumns = new ArrayList<>();
  private final List<Integer> inputOfColumn = new ArrayList<>();

  JoinGraph(RelNode root) {
    rowType = root.getRowType();
    output = add(root);
  }

  /** Whether the node is an inner join, or filters one. */
  static boolean startsAt(RelNode node) {
    return !(node instanceof Project) && leadsToJoin(node);
  }

  private static boolean leadsToJoin(RelNode node) {
    if (!node.getVariablesSet().isEmpty()) {
      return false;
    } else if (node instanceof LogicalJoin join) {
      return join.getJoinType() == JoinRelType.INNER
          && RexUtil.isDeterministic(join.getCondition());
    } else if (node instanceof LogicalFilter filter) {
      return leadsToJoin(filter.getInput()) && RexUtil.isDeterministic(filter.getCondition());
    }
    return node instanceof LogicalProject project
        && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
        && leadsToJoin(project.getInput());
  }

  int firstColumn(int input) {
    return firstColumns.get(input);
  }

  int inputOf(int column) {
    return inputOfColumn.get(column);
  }

  ImmutableBitSet columnsOf(int input) {
    int first = firstColumn(input);
    return ImmutableBitSet.range(first, first + inputs.get(input).getRowType().getFieldCount());
  }

  /** The inputs that an expression reads. */
  ImmutableBitSet inputsOf(RexNode expression) {
    ImmutableBitSet.Builder read = ImmutableBitSet.builder();
    RelOptUtil.InputFinder.bits(expression).forEachInt(column -> read.set(inputOf(column)));
    return read.build();
  }

  /** Takes in a node and returns its columns. */
  private List<RexNode> add(RelNode node) {
    List<RexNode> columns = new ArrayList<>();
    if (!leadsToJoin(node)) {
      firstColumns.add(inputOfColumn.size());
      for (RelDataTypeField field : node.getRowType().getFieldList()) {
        columns.add(new RexInputRef(inputOfColumn.size(), field.getType()));
        inputOfColumn.add(inputs.size());
      }
      inputs.add(node);
      return columns;
    }
    node.getInputs().forEach(input -> columns.addAll(add(input)));
    Function<RexInputRef, RexNode> renumber = reference -> columns.get(reference.getIndex());
    if (node instanceof Project project) {
      return project.getProjects().stream().map(c -> renumber.apply((RexInputRef) c)).toList();
    }
    RexNode condition =
        node instanceof Join join ? join.getCondition() : ((Filter) node).getCondition();
    conditions.addAll(
        Disjunctions.factor(
            Expressions.substitute(condition, renumber), node.getCluster().getRexBuilder()));
    return columns;
  }
}
