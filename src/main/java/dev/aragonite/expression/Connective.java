package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;

/** AND or OR of any number of conditions, typed. */
public final class Connective extends TypedCall {
  public Connective(
      Origin origin,
      SqlOperator operator,
      List<Expression> operands,
      RelDataType type,
      Implementation implementation) {
    super(origin, operator, operands, type, implementation, 0);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return keepsChildTypes(newChildren)
        ? new Connective(origin(), operator(), newChildren, dataType(), implementation())
        : UnresolvedFunction.of(origin(), operator(), newChildren);
  }

  @Override
  protected int ownHash() {
    return operator().getKind().ordinal();
  }

  @Override
  protected List<?> arguments() {
    return List.of(operator().getKind());
  }

  @Override
  public void print(TreePrinter out) {
    CallPrinter.print(out, operator(), children());
  }
}
