package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A function of Spark's on arrays and maps that Calcite lacks, or types in another way. */
public final class CollectionFunction extends BuiltinCall {
  /** The functions, each with the least and the most operands that it takes. */
  public enum Form {
    ELEMENT_AT(2, 2),
    TRY_ELEMENT_AT(2, 2),
    GET(2, 2),
    FLATTEN(1, 1),
    MAP_ENTRIES(1, 1),
    SEQUENCE(2, 3),
    SLICE(3, 3),
    SPLIT(2, 3),
    /** An array in place of NULL, as {@code collect_list} gives for no rows. */
    OR_EMPTY(1, 1);

    private final int least;
    private final int most;

    Form(int least, int most) {
      this.least = least;
      this.most = most;
    }

    public boolean takes(int operandCount) {
      return operandCount >= least && operandCount <= most;
    }
  }

  private final Form form;

  public CollectionFunction(Origin origin, Form form, List<Expression> operands) {
    this(origin, form, operands, null);
  }

  private CollectionFunction(
      Origin origin, Form form, List<Expression> operands, @Nullable Typing typing) {
    super(origin, operands, typing);
    this.form = form;
  }

  public Form form() {
    return form;
  }

  @Override
  public String functionName() {
    return form.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public CollectionFunction with(List<Expression> operands, @Nullable Typing newTyping) {
    return new CollectionFunction(origin(), form, operands, newTyping);
  }
}
