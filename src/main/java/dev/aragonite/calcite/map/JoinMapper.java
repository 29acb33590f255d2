package dev.aragonite.calcite.map;

import com.google.common.collect.ImmutableList;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.OuterReferences;
import dev.aragonite.tree.Nodes;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAsofJoin;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;

/** Maps a join; a lateral one that reads its left side becomes a Correlate. */
final class JoinMapper {
  private JoinMapper() {}

  static RelNode map(Join join, RelMapper mapper) {
    RelNode left = mapper.map(join.left());
    if (join.isLateral()) {
      List<NamedExpression> read =
          OuterReferences.freeIn(join.right()).stream()
              .map(OuterReference::value)
              .filter(column -> join.left().positionOf(column.exprId()) >= 0)
              .toList();
      if (!read.isEmpty()) {
        return correlate(join, left, read, mapper);
      }
    }
    mapper.completeRowType(left);
    RelNode right = mapper.map(join.right());
    OperatorInputs inputs = new OperatorInputs(mapper, join.left(), left, join.right(), right);
    Expression on = join.condition();
    RexNode condition = on == null ? mapper.rexBuilder().makeLiteral(true) : inputs.rex(on);
    if (join.expressions().size() > 1) {
      return LogicalAsofJoin.create(
          left,
          right,
          List.of(),
          condition,
          inputs.rex(join.expressions().get(1)),
          typeOf(join),
          ImmutableList.of());
    }
    return LogicalJoin.create(left, right, List.of(), condition, inputs.variables(), typeOf(join));
  }

  /** A Correlate has no condition, so ON becomes a filter of the right side. */
  private static RelNode correlate(
      Join join, RelNode left, List<NamedExpression> readByRight, RelMapper mapper) {
    Expression on = join.condition();
    List<NamedExpression> read =
        on == null ? readByRight : Nodes.concat(readByRight, on.references().toList());
    OperatorInputs leftRow = new OperatorInputs(mapper, join.left(), left);

    boolean filters =
        on != null && !(on instanceof Literal literal && Boolean.TRUE.equals(literal.value()));
    RelNode right =
        leftRow.lateral(
            read,
            () ->
                on != null && filters
                    ? mapper.inputsOf(join.right()).filter(on)
                    : mapper.map(join.right()));
    return LogicalCorrelate.create(
        left,
        right,
        List.of(),
        leftRow.variables().iterator().next(),
        leftRow.correlatedColumns(),
        typeOf(join));
  }

  private static JoinRelType typeOf(Join join) {
    return switch (join.type()) {
      case INNER -> JoinRelType.INNER;
      case LEFT -> JoinRelType.LEFT;
      case RIGHT -> JoinRelType.RIGHT;
      case FULL -> JoinRelType.FULL;
      case SEMI -> JoinRelType.SEMI;
      case ANTI -> JoinRelType.ANTI;
      case ASOF -> JoinRelType.ASOF;
      case LEFT_ASOF -> JoinRelType.LEFT_ASOF;
    };
  }
}
