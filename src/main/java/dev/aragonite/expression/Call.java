package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apiguardian.api.API;

/**
 * A typed call of a scalar function or operator. CASE has the operands {@code when, then, ...,
 * else}, and an IN list has the value and then the items.
 */
@API(status = API.Status.STABLE)
public final class Call extends TypedCall {
  @API(status = API.Status.INTERNAL)
  public Call(
      Origin origin,
      SqlOperator operator,
      List<Expression> operands,
      RelDataType type,
      Implementation implementation) {
    super(
        origin,
        operator,
        operands,
        type,
        implementation,
        (operator.isDeterministic() ? 0 : NodeKind.NONDETERMINISTIC.bit())
            | (operator instanceof SqlQuantifyOperator ? NodeKind.QUANTIFIER.bit() : 0)
            | (PrimitiveParameters.endangered(operator, operands).isEmpty()
                ? 0
                : NodeKind.NULL_FOR_PRIMITIVE.bit()));
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return keepsChildTypes(newChildren) && keepsSyntax(newChildren)
        ? new Call(origin(), operator(), newChildren, dataType(), implementation())
        : UnresolvedFunction.of(origin(), operator(), newChildren);
  }

  private boolean keepsSyntax(List<Expression> newChildren) {
    for (int i = 0; i < newChildren.size(); i++) {
      if (children().get(i) instanceof SyntaxOperand before && !before.equals(newChildren.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected int ownHash() {
    return operator().getName().hashCode();
  }

  @Override
  protected List<?> arguments() {
    // An operator's own equality takes BETWEEN for NOT BETWEEN, and disregards a function's schema.
    Object name =
        operator() instanceof SqlFunction function && function.getSqlIdentifier() != null
            ? String.valueOf(function.getSqlIdentifier())
            : operator().getName();
    return List.of(name, operator().getKind());
  }

  @Override
  public void print(TreePrinter out) {
    CallPrinter.print(out, operator(), children());
  }
}
