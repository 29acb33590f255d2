package dev.aragonite.database;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.adapter.jdbc.JdbcConvention;
import org.apache.calcite.adapter.jdbc.JdbcRel;
import org.apache.calcite.adapter.jdbc.JdbcRules;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexLambda;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Gives one logical node, whose inputs are all in one database, its JDBC operator. */
final class RemoteOperators {
  private RemoteOperators() {}

  /** The node in its inputs' convention, or null if that database cannot run it. */
  static @Nullable RelNode convert(RelNode node) {
    if (node.getInputs().isEmpty()
        || !(node.getInput(0).getConvention() instanceof JdbcConvention database)
        || node.getInputs().stream().anyMatch(input -> input.getConvention() != database)
        || !node.getVariablesSet().isEmpty()
        || WriterGuards.isMiswritten(node)
        || givesInterval(node)
        || !Plans.expressions(node).stream()
            .allMatch(
                value ->
                    canSend(value) && !RemoteDispersions.isUnknownIn(value, database.dialect))) {
      return null;
    }
    if (node instanceof LogicalJoin join) {
      return join(join, database);
    }
    return node instanceof LogicalAggregate aggregate
        ? aggregate(RemoteDispersions.byName(aggregate, database.dialect), database)
        : convertByRule(node, database);
  }

  /** The adapter would read an interval as a number. */
  private static boolean givesInterval(RelNode node) {
    return node instanceof Project project
        && project.getProjects().stream()
            .anyMatch(value -> SqlTypeUtil.isInterval(value.getType()));
  }

  private static @Nullable RelNode aggregate(Aggregate aggregate, JdbcConvention database) {
    RelNode remote = convertByRule(aggregate, database);
    if (remote != null) {
      return remote;
    }
    // Most dialects know AVG and its relatives only as sums and counts.
    RelNode reduced = Rules.fire(CoreRules.AGGREGATE_REDUCE_FUNCTIONS, aggregate);
    return reduced == null ? null : convertAll(reduced);
  }

  private static @Nullable RelNode convertByRule(RelNode node, JdbcConvention database) {
    for (RelOptRule rule : JdbcRules.rules(database)) {
      if (rule instanceof ConverterRule converter
          && !(node instanceof Join)
          && rule.getOperand().matches(node)) {
        return converter.convert(WriterGuards.apply(node));
      }
    }
    return null;
  }

  /**
   * Functions written in Java, and the rows of a loop that runs here, are unknown to a database,
   * and there is no SQL for reading an interval as a number.
   */
  static boolean canSend(RexNode expression) {
    if (expression instanceof RexCall call) {
      return !(call.getOperator() instanceof SqlFunction function
              && function.getFunctionType().isUserDefined())
          && !call.isA(SqlKind.REINTERPRET)
          && call.getOperands().stream().allMatch(RemoteOperators::canSend);
    } else if (expression instanceof RexFieldAccess access) {
      return canSend(access.getReferenceExpr());
    }
    return !(expression instanceof RexCorrelVariable || expression instanceof RexLambda);
  }

  /** Calcite's own rule takes no semi-join, and no condition with arithmetic or a function. */
  private static @Nullable RelNode join(LogicalJoin join, JdbcConvention database) {
    if (!join.getJoinType().projectsRight()) {
      RelNode plain = SemiJoins.asPlainJoins(join);
      return plain == null ? null : convertAll(plain);
    }
    // PostgreSQL runs a full join only by hashing or merging.
    boolean fullWithoutKeys =
        join.getJoinType() == JoinRelType.FULL
            && RelOptUtil.conjunctions(join.getCondition()).stream()
                .noneMatch(condition -> isKeyEquality(condition, join));
    return !fullWithoutKeys && database.dialect.supportsJoinType(join.getJoinType())
        ? JdbcRules.JdbcJoinRule.create(database).convert((Join) WriterGuards.apply(join), false)
        : null;
  }

  private static boolean isKeyEquality(RexNode condition, Join join) {
    List<RexNode> keys = new ArrayList<>();
    RelOptUtil.splitJoinCondition(
        List.of(),
        join.getLeft(),
        join.getRight(),
        condition,
        keys,
        new ArrayList<>(),
        new ArrayList<>(),
        null);
    return condition.isA(SqlKind.EQUALS) && !keys.isEmpty();
  }

  private static @Nullable RelNode convertAll(RelNode node) {
    return node instanceof JdbcRel
        ? node
        : convert(
            Plans.mapInputs(node, input -> Objects.requireNonNullElse(convertAll(input), input)));
  }
}
