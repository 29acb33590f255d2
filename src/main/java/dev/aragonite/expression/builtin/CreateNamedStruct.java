package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct of the operands. It is never NULL itself, even if all of them are. */
public final class CreateNamedStruct extends BuiltinCall {
  private final @Nullable List<String> names;
  private final boolean pairs;

  private CreateNamedStruct(
      Origin origin,
      List<Expression> operands,
      @Nullable List<String> names,
      boolean pairs,
      @Nullable Typing typing) {
    super(origin, operands, typing);
    this.names = names;
    this.pairs = pairs;
  }

  /** {@code struct(a, t.*)}: a field takes the name of its column or {@link Alias}. */
  public static CreateNamedStruct of(Origin origin, List<Expression> values) {
    // A name may be bound to a value that has none, such as a select item's.
    return new CreateNamedStruct(
        origin,
        Nodes.map(
            values,
            value ->
                value instanceof UnresolvedAttribute column
                    ? Alias.of(column, column.name())
                    : value),
        null,
        false,
        null);
  }

  /** {@code named_struct('a', x, 'b', y)}. */
  public static CreateNamedStruct ofPairs(Origin origin, List<Expression> namesAndValues) {
    return new CreateNamedStruct(origin, namesAndValues, null, true, null);
  }

  /** A struct whose field names are known. */
  public static CreateNamedStruct named(
      Origin origin, List<String> names, List<Expression> values) {
    return new CreateNamedStruct(origin, values, List.copyOf(names), false, null);
  }

  /** The names of the fields, or null until they are known. */
  public @Nullable List<String> names() {
    return names;
  }

  /** Whether names and values take turns among the operands. */
  public boolean hasPairs() {
    return pairs;
  }

  @Override
  public String functionName() {
    return pairs ? "named_struct" : "struct";
  }

  @Override
  public CreateNamedStruct with(List<Expression> operands, @Nullable Typing newTyping) {
    return new CreateNamedStruct(origin(), operands, names, pairs, newTyping);
  }

  @Override
  protected List<?> arguments() {
    return Arrays.asList(names, pairs, isTyped());
  }

  @Override
  public void print(TreePrinter out) {
    if (names == null) {
      super.print(out);
      return;
    }
    out.add("struct(");
    for (int i = 0; i < names.size(); i++) {
      out.add((i == 0 ? "" : ", ") + names.get(i) + ": ").add(children().get(i));
    }
    out.add(")");
  }
}
