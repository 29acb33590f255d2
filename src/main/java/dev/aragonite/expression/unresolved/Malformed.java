package dev.aragonite.expression.unresolved;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.expression.LeafExpression;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/** A mistake that was found before analysis began, and waits for the analyzer to report it. */
public final class Malformed extends LeafExpression {
  private final Diagnostic diagnostic;

  public Malformed(Diagnostic diagnostic) {
    super(diagnostic.origin(), unresolved(NodeKind.UNRESOLVED_CALL));
    this.diagnostic = diagnostic;
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }

  @Override
  protected List<?> arguments() {
    return List.of(diagnostic.errorClass());
  }
}
