package dev.aragonite.calcite.rewrite;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Small operations on plans, which may share inputs. */
public final class Plans {
  private static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false).withSimplifyValues(false)));

  private static final int ROUNDS = Calc.class.desiredAssertionStatus() ? 5 : 0;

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

  public static RelNode filter(RelNode input, List<RexNode> conditions) {
    if (conditions.isEmpty()) {
      return input;
    }
    RelOptCluster cluster = input.getCluster();
    return new LogicalFilter(
        cluster,
        cluster.traitSetOf(Convention.NONE),
        input,
        RexUtil.composeConjunction(cluster.getRexBuilder(), conditions),
        ImmutableSet.of());
  }

  public static RelNode project(RelNode input, List<? extends RexNode> expressions) {
    return LogicalProject.create(
        input, List.of(), expressions, (@Nullable List<String>) null, Set.of());
  }

  /** A projection with the given names and types, which casts the columns that need it. */
  public static RelNode project(
      RelNode input, List<? extends RexNode> expressions, RelDataType rowType) {
    RexBuilder rexBuilder = input.getCluster().getRexBuilder();
    List<RexNode> columns = new ArrayList<>();
    for (RelDataTypeField field : rowType.getFieldList()) {
      RexNode column = expressions.get(field.getIndex());
      columns.add(
          column.getType().equals(field.getType())
              ? column
              : rexBuilder.makeAbstractCast(field.getType(), column, false));
    }
    return LogicalProject.create(input, List.of(), columns, rowType, Set.of());
  }

  /** Calcite asserts that a program is normal, which can take it more than one round to make it. */
  public static EnumerableCalc calc(RelNode input, RexProgram program) {
    RexBuilder rexBuilder = input.getCluster().getRexBuilder();
    RexProgram normal = program;
    for (int round = 0;
        round < ROUNDS && !normal.isNormalized(Litmus.IGNORE, rexBuilder);
        round++) {
      normal = normal.normalize(rexBuilder, null);
    }
    return EnumerableCalc.create(input, normal);
  }

  /** A reference to each column, in a list that the caller may extend. */
  public static List<RexNode> columns(RelNode node) {
    return new ArrayList<>(node.getCluster().getRexBuilder().identityProjects(node.getRowType()));
  }

  /** The expression with each column reference replaced. */
  public static RexNode substitute(RexNode expression, Function<RexInputRef, RexNode> replace) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef reference) {
            return replace.apply(reference);
          }
        });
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
