package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.InputRow;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A call of a function that Aragonite adds to the host's, and that a rule of its own types. */
public abstract class BuiltinCall extends Expression {
  /** What typing leaves on a call. */
  public record Typing(RelDataType type, Implementation implementation) {}

  private final @Nullable Typing typing;

  /**
   * Makes a call.
   *
   * @param typing null until the call is typed
   */
  protected BuiltinCall(Origin origin, List<Expression> operands, @Nullable Typing typing) {
    super(origin, operands, typing == null ? unresolved(NodeKind.UNRESOLVED_BUILTIN) : 0);
    this.typing = typing;
  }

  /** The name that SQL calls the function by. */
  public abstract String functionName();

  /** This call over other operands; without a typing it is left to be typed anew. */
  public abstract BuiltinCall with(List<Expression> operands, @Nullable Typing newTyping);

  public final boolean isTyped() {
    return typing != null;
  }

  @Override
  protected final RelDataType deriveType() {
    return typing == null ? super.deriveType() : typing.type();
  }

  @Override
  public final @Nullable Object eval(InputRow row) {
    return typing == null ? super.eval(row) : typing.implementation().evaluate(this, row);
  }

  @Override
  protected final Expression rebuild(List<Expression> newChildren) {
    return with(newChildren, typing != null && keepsChildTypes(newChildren) ? typing : null);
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
