package dev.aragonite.expression.window;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/**
 * {@code function OVER (spec)}. The function is a call marked as windowed, which is typed only when
 * the frame is settled, because an empty frame gives NULL.
 */
public final class WindowExpression extends Expression {
  private final boolean settled;

  public WindowExpression(Origin origin, Expression function, WindowSpec spec) {
    this(origin, function, spec, false);
  }

  private WindowExpression(Origin origin, Expression function, WindowSpec spec, boolean settled) {
    super(
        origin,
        List.of(function, spec),
        NodeKind.WINDOW_CALL.bit() | (settled ? 0 : unresolved(NodeKind.UNRESOLVED_WINDOW)));
    this.settled = settled;
  }

  public Expression function() {
    return children().get(0);
  }

  public WindowSpec spec() {
    return (WindowSpec) children().get(1);
  }

  /** Whether the order and the frame have been checked; there is a frame from then on. */
  public boolean isSettled() {
    return settled;
  }

  public WindowExpression settled(WindowFrame frame) {
    return new WindowExpression(origin(), function(), spec().withFrame(frame), true);
  }

  public WindowExpression withFunction(Expression function) {
    return new WindowExpression(origin(), function, spec(), settled);
  }

  public WindowExpression withSpec(WindowSpec spec) {
    return new WindowExpression(origin(), function(), spec, settled);
  }

  @Override
  protected RelDataType deriveType() {
    return function().dataType();
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new WindowExpression(
        origin(), newChildren.get(0), (WindowSpec) newChildren.get(1), settled);
  }

  @Override
  protected List<?> arguments() {
    return List.of(settled);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(function()).add(" OVER ").add(spec());
  }
}
