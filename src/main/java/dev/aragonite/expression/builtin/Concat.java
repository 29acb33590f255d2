package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code concat(...)} of strings or of arrays, until its stars are expanded and it becomes a chain
 * of {@code ||}.
 */
public final class Concat extends BuiltinCall {
  public Concat(Origin origin, List<Expression> operands) {
    super(origin, operands, null);
  }

  @Override
  public String functionName() {
    return "concat";
  }

  @Override
  public Concat with(List<Expression> operands, @Nullable Typing newTyping) {
    return new Concat(origin(), operands);
  }
}
