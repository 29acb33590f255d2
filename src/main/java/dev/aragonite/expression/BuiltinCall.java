package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A call of a function that Aragonite adds to the host's, and that a rule of its own types. */
public abstract class BuiltinCall extends Expression {
  private final @Nullable RelDataType type;

  /**
   * Makes a call.
   *
   * @param type null until the call is typed
   */
  protected BuiltinCall(
      Origin origin, List<Expression> operands, @Nullable RelDataType type, long ownKinds) {
    super(
        origin, operands, ownKinds | (type == null ? unresolved(NodeKind.UNRESOLVED_BUILTIN) : 0));
    this.type = type;
  }

  /** The name that SQL calls the function by. */
  public abstract String functionName();

  /** This call over other operands; without a type it is left to be typed anew. */
  public abstract BuiltinCall with(List<Expression> operands, @Nullable RelDataType newType);

  public final boolean isTyped() {
    return type != null;
  }

  @Override
  public final RelDataType dataType() {
    return type == null ? super.dataType() : type;
  }

  @Override
  protected final Expression rebuild(List<Expression> newChildren) {
    return with(newChildren, type != null && keepsChildTypes(newChildren) ? type : null);
  }

  @Override
  protected List<?> arguments() {
    return List.of(functionName(), isTyped());
  }

  @Override
  public void print(TreePrinter out) {
    out.add(functionName() + "(").join(children(), ", ").add(")");
  }
}
