package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Unnests the subqueries of an ON clause, which may use both sides.
 *
 * <p>An inner join's become a filter above it. Any other join becomes a lateral join, in which each
 * preserved row filters the other side; a full join adds the right rows that found no partner.
 */
final class JoinCondition {
  private final PlanFacts facts;
  private final Subqueries subqueries;
  private final Join join;
  private final RexBuilder builder;

  JoinCondition(PlanFacts facts, Subqueries subqueries, Join join) {
    this.facts = facts;
    this.subqueries = subqueries;
    this.join = join;
    this.builder = join.getCluster().getRexBuilder();
  }

  RelNode unnest() {
    return switch (join.getJoinType()) {
      case INNER -> filteredProduct();
      case LEFT, SEMI, ANTI -> lateral(true, join.getJoinType());
      case RIGHT -> lateral(false, JoinRelType.LEFT);
      case FULL ->
          LogicalUnion.create(
              List.of(lateral(true, JoinRelType.LEFT), lateral(false, JoinRelType.ANTI)), true);
      default -> join;
    };
  }

  private RelNode filteredProduct() {
    RelNode product = Plans.join(join.getLeft(), join.getRight(), JoinRelType.INNER, List.of());
    return subqueries.filter(product, join.getCondition(), join.getVariablesSet());
  }

  private RelNode lateral(boolean preserveLeft, JoinRelType type) {
    RelNode preserved = preserveLeft ? join.getLeft() : join.getRight();
    RelNode other = preserveLeft ? join.getRight() : join.getLeft();
    OuterRows outer = new OuterRows(facts, preserved, Set.of());
    List<RexNode> parameters = Plans.columns(preserved);
    parameters.replaceAll(outer::parameter);

    CorrelationId otherId = join.getCluster().createCorrel();
    List<RexNode> otherFields = Expressions.fields(other, otherId);
    RexNode condition =
        rebind(
            inJoinOrder(preserveLeft, parameters, Plans.columns(other)),
            inJoinOrder(preserveLeft, parameters, otherFields));
    RelNode partners = subqueries.filter(other, condition, Set.of(otherId));

    List<RexNode> otherColumns = new ArrayList<>(outer.join(partners, type));
    if (type == JoinRelType.ANTI && join.getJoinType() == JoinRelType.FULL) {
      other.getRowType().getFieldList().stream()
          .map(field -> builder.makeNullLiteral(field.getType()))
          .forEach(otherColumns::add);
    }
    List<RexNode> columns = inJoinOrder(preserveLeft, Plans.columns(preserved), otherColumns);
    return Plans.project(outer.rows(), columns, join.getRowType());
  }

  /** The condition with other expressions for the join's columns, outside subqueries and inside. */
  private RexNode rebind(List<RexNode> outside, List<RexNode> inside) {
    Set<CorrelationId> variables = join.getVariablesSet();
    RexShuttle inSubqueries =
        Expressions.replacingOuterReferences(
            variables, access -> inside.get(access.getField().getIndex()), builder);
    return join.getCondition()
        .accept(
            new RexShuttle() {
              @Override
              public RexNode visitInputRef(RexInputRef column) {
                return Expressions.cast(builder, outside.get(column.getIndex()), column.getType());
              }

              @Override
              public RexNode visitSubQuery(RexSubQuery subquery) {
                RelNode plan =
                    facts.rewrite(subqueries.visit(subquery.rel), variables, inSubqueries);
                return ((RexSubQuery) super.visitSubQuery(subquery)).clone(plan);
              }
            });
  }

  private static List<RexNode> inJoinOrder(
      boolean preserveLeft, List<RexNode> preserved, List<RexNode> other) {
    return preserveLeft ? Nodes.concat(preserved, other) : Nodes.concat(other, preserved);
  }
}
