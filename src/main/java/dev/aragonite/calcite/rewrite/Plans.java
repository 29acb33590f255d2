package dev.aragonite.calcite.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.aragonite.calcite.compat.EmptyGroups;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Small operations on plans, which may share inputs. Operators are made as they are asked for, with
 * no simplification and no metadata query.
 */
public final class Plans {
  private static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false).withSimplifyValues(false)));

  private Plans() {}

  /** A builder that leaves expressions as they are. */
  public static RelBuilder builder(RelOptCluster cluster) {
    return BUILDERS.create(cluster, null);
  }

  /** The node over its changed inputs; the node itself if none changes. */
  public static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> change) {
    List<RelNode> inputs = new ArrayList<>();
    boolean changed = false;
    for (RelNode input : node.getInputs()) {
      RelNode replacement = change.apply(input);
      changed |= replacement != input;
      inputs.add(replacement);
    }
    return changed ? node.copy(node.getTraitSet(), inputs) : node;
  }

  /** The plan with each node changed once, after its inputs; shared inputs stay shared. */
  public static RelNode transformUp(RelNode plan, UnaryOperator<RelNode> change) {
    IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();
    for (RelNode node : nodes(plan)) {
      done.put(node, change.apply(mapInputs(node, input -> requireNonNull(done.get(input)))));
    }
    return requireNonNull(done.get(plan));
  }

  /** Every node once, inputs before the nodes that read them. */
  public static List<RelNode> nodes(RelNode root) {
    List<RelNode> nodes = new ArrayList<>();
    collect(root, Sets.newIdentityHashSet(), nodes);
    return nodes;
  }

  private static void collect(RelNode node, Set<RelNode> seen, List<RelNode> nodes) {
    if (seen.add(node)) {
      for (RelNode input : node.getInputs()) {
        collect(input, seen, nodes);
      }
      nodes.add(node);
    }
  }

  /** The expressions that a node evaluates. */
  public static List<RexNode> expressions(RelNode node) {
    if (node instanceof Project project) {
      return project.getProjects();
    }
    List<RexNode> expressions = new ArrayList<>();
    node.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            expressions.add(call);
            return call;
          }

          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            return visitCall(subquery);
          }

          @Override
          public RexNode visitCorrelVariable(RexCorrelVariable variable) {
            // A Calc holds the variable apart from the access to its field.
            expressions.add(variable);
            return variable;
          }

          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            expressions.add(access);
            return access;
          }
        });
    return expressions;
  }

  public static int width(RelNode plan) {
    return plan.getRowType().getFieldCount();
  }

  public static RexNode column(RelNode plan, int index) {
    return RexInputRef.of(index, plan.getRowType());
  }

  public static RexNode lastColumn(RelNode plan) {
    return column(plan, width(plan) - 1);
  }

  /** References to all columns, in a list that the caller may change. */
  public static List<RexNode> columns(RelNode plan) {
    return columns(plan, 0, width(plan));
  }

  public static List<RexNode> columns(RelNode plan, int start, int end) {
    List<RexNode> columns = new ArrayList<>(end - start);
    for (int index = start; index < end; index++) {
      columns.add(column(plan, index));
    }
    return columns;
  }

  public static boolean isLimit(Sort sort) {
    return sort.offset != null || sort.fetch != null;
  }

  public static RelNode filter(RelNode input, List<RexNode> conjuncts) {
    RexNode condition = Expressions.and(input.getCluster().getRexBuilder(), conjuncts);
    return condition.isAlwaysTrue()
        ? input
        : new LogicalFilter(
            input.getCluster(), logical(input), input, condition, ImmutableSet.of());
  }

  /** A projection in which plain columns keep their names; the input, if that is all it gives. */
  public static RelNode project(RelNode input, List<RexNode> columns) {
    if (columns.equals(columns(input))) {
      return input;
    }
    List<String> inputNames = input.getRowType().getFieldNames();
    List<String> names = new ArrayList<>();
    for (RexNode column : columns) {
      names.add(
          column instanceof RexInputRef plain
              ? inputNames.get(plain.getIndex())
              : "$f" + names.size());
    }
    RelDataTypeFactory types = input.getCluster().getTypeFactory();
    return project(
        input,
        columns,
        RexUtil.createStructType(types, columns, names, SqlValidatorUtil.F_SUGGESTER));
  }

  /** A projection with the given names and types, which casts the columns that need it. */
  public static RelNode project(RelNode input, List<RexNode> columns, RelDataType rowType) {
    if (input.getRowType().equals(rowType) && columns.equals(columns(input))) {
      return input;
    }
    List<RexNode> typed = cast(input, columns, rowType);
    return new LogicalProject(
        input.getCluster(), logical(input), List.of(), input, typed, rowType, Set.of());
  }

  public static RelTraitSet logical(RelNode node) {
    return node.getCluster().traitSetOf(Convention.NONE);
  }

  public static List<RexNode> cast(RelNode input, List<RexNode> columns, RelDataType rowType) {
    RexBuilder builder = input.getCluster().getRexBuilder();
    return rowType.getFieldList().stream()
        .map(field -> Expressions.cast(builder, columns.get(field.getIndex()), field.getType()))
        .toList();
  }

  public static RelNode append(RelNode input, List<RexNode> columns) {
    return project(input, Nodes.concat(columns(input), columns));
  }

  public static RelNode firstRow(RelNode input) {
    RexNode one = input.getCluster().getRexBuilder().makeExactLiteral(BigDecimal.ONE);
    return LogicalSort.create(input, RelCollations.EMPTY, null, one);
  }

  public static RelNode join(
      RelNode left, RelNode right, JoinRelType type, List<RexNode> conjuncts) {
    RexNode condition = Expressions.and(left.getCluster().getRexBuilder(), conjuncts);
    return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
  }

  /** A call over some columns of the input, as it is typed without GROUP BY. */
  public static AggregateCall call(SqlAggFunction function, RelNode input, Integer... arguments) {
    return EmptyGroups.call(function, List.of(arguments), input, /* emptyGroup= */ true);
  }

  public static Aggregate aggregate(
      RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
    return aggregate(input, keys, List.of(keys), calls);
  }

  /** Types the calls anew, for their types depend on the input and on the grouping. */
  public static Aggregate aggregate(
      RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
    List<AggregateCall> typed = Nodes.map(calls, call -> retyped(call, input, sets));
    return LogicalAggregate.create(input, List.of(), keys, sets, typed);
  }

  /** The call with the type that it has over an input, for some grouping sets. */
  public static AggregateCall retyped(
      AggregateCall call, RelNode input, List<ImmutableBitSet> sets) {
    return EmptyGroups.retyped(call, input, call.getArgList(), sets);
  }

  /** The aggregate with the operands of some calls changed below it; itself if none changes. */
  public static Aggregate mapOperands(
      Aggregate aggregate, Predicate<AggregateCall> picked, UnaryOperator<RexNode> change) {
    if (aggregate.getAggCallList().stream().noneMatch(picked)) {
      return aggregate;
    }
    List<RexNode> columns = columns(aggregate.getInput());
    List<List<Integer>> operands = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      UnaryOperator<Integer> moved = i -> positionOf(change.apply(columns.get(i)), columns);
      operands.add(picked.test(call) ? Nodes.map(call.getArgList(), moved) : call.getArgList());
    }
    RelNode input = project(aggregate.getInput(), columns);
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<Integer> moved = operands.get(calls.size());
      calls.add(
          moved.equals(call.getArgList())
              ? call
              : EmptyGroups.retyped(call, input, moved, aggregate.getGroupSets()));
    }
    return input == aggregate.getInput() ? aggregate : regroup(aggregate, input, calls);
  }

  /** The same grouping of another input, with other calls. */
  public static Aggregate regroup(Aggregate like, RelNode input, List<AggregateCall> calls) {
    return like.copy(like.getTraitSet(), input, like.getGroupSet(), like.getGroupSets(), calls);
  }

  /** The position of an expression in a list, to which it is added if it is not there. */
  public static int positionOf(RexNode expression, List<RexNode> expressions) {
    int position = expressions.indexOf(expression);
    if (position >= 0) {
      return position;
    }
    expressions.add(expression);
    return expressions.size() - 1;
  }
}
