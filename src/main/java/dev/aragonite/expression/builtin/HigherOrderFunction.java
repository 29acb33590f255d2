package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A function of collections and {@link Lambda}s, which may read the row and the lambdas around
 * them.
 */
public final class HigherOrderFunction extends BuiltinCall {
  /** The functions, each with the number of values that it takes and then of lambdas. */
  public enum Form {
    TRANSFORM(1, 1, 1),
    FILTER(1, 1, 1),
    EXISTS(1, 1, 1),
    FORALL(1, 1, 1),
    AGGREGATE(2, 1, 2),
    ZIP_WITH(2, 1, 1),
    ARRAY_SORT(1, 0, 1),
    MAP_FILTER(1, 1, 1),
    TRANSFORM_KEYS(1, 1, 1),
    TRANSFORM_VALUES(1, 1, 1),
    MAP_ZIP_WITH(2, 1, 1);

    private final int values;
    private final int leastLambdas;
    private final int mostLambdas;

    Form(int values, int leastLambdas, int mostLambdas) {
      this.values = values;
      this.leastLambdas = leastLambdas;
      this.mostLambdas = mostLambdas;
    }

    public boolean takes(int operandCount) {
      return operandCount >= values + leastLambdas && operandCount <= values + mostLambdas;
    }
  }

  private final Form form;

  public HigherOrderFunction(Origin origin, Form form, List<Expression> operands) {
    this(origin, form, operands, null);
  }

  private HigherOrderFunction(
      Origin origin, Form form, List<Expression> operands, @Nullable Typing typing) {
    super(origin, operands, typing);
    this.form = form;
  }

  public Form form() {
    return form;
  }

  /** The operands before the lambdas. */
  public List<Expression> values() {
    return children().subList(0, form.values);
  }

  public List<Expression> lambdas() {
    return children().subList(form.values, children().size());
  }

  @Override
  public String functionName() {
    return form.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public HigherOrderFunction with(List<Expression> operands, @Nullable Typing newTyping) {
    return new HigherOrderFunction(origin(), form, operands, newTyping);
  }
}
