package dev.aragonite.database;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.Remote;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.adapter.jdbc.JdbcConvention;
import org.apache.calcite.adapter.jdbc.JdbcRel;
import org.apache.calcite.adapter.jdbc.JdbcToEnumerableConverter;
import org.apache.calcite.adapter.jdbc.JdbcToEnumerableConverterRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Makes one statement of each largest part of a plan that a database can run. No costs are
 * compared: without statistics they would now and then pull whole tables across the network.
 */
public final class Delegation implements Remote {
  @Override
  public @Nullable RelNode takeStatement(RelNode converted, UnaryOperator<RelNode> engine) {
    return JdbcChange.of(converted, engine);
  }

  @Override
  public RelNode takeParts(RelNode plan) {
    List<RelNode> nodes = Plans.nodes(plan);
    // Whether a write can be sent depends on its input, so the search sees to both.
    if (nodes.stream().noneMatch(JdbcRel.class::isInstance)
        || nodes.stream().anyMatch(TableModify.class::isInstance)) {
      return plan;
    }
    return fetch(delegateKeepingOrder(plan));
  }

  @Override
  public boolean isTaken(RelNode node) {
    return node instanceof JdbcRel || node instanceof JdbcToEnumerableConverter;
  }

  /** A database may ignore a subquery's ORDER BY, so what comes after the last sort stays here. */
  private static RelNode delegateKeepingOrder(RelNode node) {
    return followsSort(node)
        ? Plans.mapInputs(node, input -> fetch(delegateKeepingOrder(input)))
        : delegate(node);
  }

  private static boolean followsSort(RelNode node) {
    if (node instanceof Project
        || node instanceof Filter
        || (node instanceof Sort && !orders(node))) {
      return orders(node.getInput(0)) || followsSort(node.getInput(0));
    }
    return false;
  }

  private static boolean orders(RelNode node) {
    return node instanceof Sort sort && !sort.getCollation().getFieldCollations().isEmpty();
  }

  /** The node in a database's convention if it can run there, else over its fetched inputs. */
  private static RelNode delegate(RelNode original) {
    if (original instanceof JdbcRel) {
      return original;
    }
    RelNode node = Plans.mapInputs(original, Delegation::delegate);
    RelNode remote = RemoteOperators.convert(node);
    if (remote != null) {
      return remote;
    }
    return Plans.mapInputs(node instanceof Filter filter ? split(filter) : node, Delegation::fetch);
  }

  /** Sends those of a filter's conditions that the database can test. */
  private static RelNode split(Filter filter) {
    Map<Boolean, List<RexNode>> sendable =
        RelOptUtil.conjunctions(filter.getCondition()).stream()
            .collect(Collectors.partitioningBy(RemoteOperators::canSend));
    List<RexNode> sent = sendable.getOrDefault(true, List.of());
    RelNode remote =
        sent.isEmpty() ? null : RemoteOperators.convert(Plans.filter(filter.getInput(), sent));
    return remote == null ? filter : Plans.filter(remote, sendable.getOrDefault(false, List.of()));
  }

  private static RelNode fetch(RelNode node) {
    return node.getConvention() instanceof JdbcConvention database
        ? requireNonNull(JdbcToEnumerableConverterRule.create(database).convert(node))
        : node;
  }
}
