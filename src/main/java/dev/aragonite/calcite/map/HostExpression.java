package dev.aragonite.calcite.map;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/**
 * A value that the host gave as a RexNode, whose input references stand for this node's children.
 */
public final class HostExpression extends Expression {
  private final RexNode body;

  public HostExpression(Origin origin, RexNode body, List<Expression> operands) {
    super(origin, operands, RexUtil.isDeterministic(body) ? 0 : NodeKind.NONDETERMINISTIC.bit());
    this.body = body;
  }

  RexNode map(OperatorInputs inputs, RexBuilder builder) {
    return body.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef slot) {
            return builder.ensureType(
                slot.getType(), inputs.rex(children().get(slot.getIndex())), false);
          }
        });
  }

  @Override
  protected RelDataType deriveType() {
    return body.getType();
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new HostExpression(origin(), body, newChildren);
  }

  @Override
  protected List<?> arguments() {
    return List.of(body);
  }
}
