package dev.aragonite.expression;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Stands where an expression was refused. It counts as resolved, so that analysis goes on, and has
 * the {@linkplain Types#isError error type}, which silences whatever depends on it.
 */
@API(status = API.Status.STABLE)
public final class ErrorExpression extends LeafExpression {
  private final @Nullable Diagnostic diagnostic;

  public ErrorExpression(Origin origin, @Nullable Diagnostic diagnostic) {
    super(origin, NodeKind.ERROR.bit());
    this.diagnostic = diagnostic;
  }

  /** Replaces an expression that fails only because of an error reported elsewhere. */
  public static ErrorExpression following(Expression expression) {
    return new ErrorExpression(expression.origin(), null);
  }

  public @Nullable Diagnostic diagnostic() {
    return diagnostic;
  }

  /** Whether an error has been reported for one of the operands. */
  public static boolean isAmong(List<Expression> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).resolved() && Types.isError(operands.get(i).dataType())) {
        return true;
      }
    }
    return false;
  }

  @Override
  protected RelDataType deriveType() {
    return Types.ERROR;
  }

  @Override
  protected List<?> arguments() {
    return diagnostic == null ? List.of() : List.of(diagnostic.errorClass());
  }
}
