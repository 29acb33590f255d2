package dev.aragonite.expression.builtin;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import java.util.Locale;

/**
 * A call that gives any number of rows for each row. It stands as a whole select item, and is never
 * resolved: a Generate operator takes its place.
 */
public final class Generator extends Expression {
  /** The generators. */
  public enum Form {
    /** The elements of an array, or the keys and values of a map. */
    EXPLODE,
    /** The same, after their positions. */
    POSEXPLODE,
    /** The fields of the structs in an array. */
    INLINE,
    /** The operands after the first, in as many rows as that says. */
    STACK;

    public String functionName(boolean outer) {
      return name().toLowerCase(Locale.ROOT) + (outer ? "_outer" : "");
    }
  }

  private final Form form;
  private final boolean outer;
  private final List<String> aliases;

  /**
   * Makes a call.
   *
   * @param outer whether a row of NULLs is given in place of no rows
   * @param aliases a name for each column, or none for the generator's own
   */
  public Generator(
      Origin origin, Form form, boolean outer, List<Expression> operands, List<String> aliases) {
    super(origin, operands, unresolved(NodeKind.GENERATOR));
    this.form = form;
    this.outer = outer;
    this.aliases = List.copyOf(aliases);
  }

  public Form form() {
    return form;
  }

  public boolean isOuter() {
    return outer;
  }

  public List<String> aliases() {
    return aliases;
  }

  public Generator withAliases(List<String> names) {
    return new Generator(origin(), form, outer, children(), names);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new Generator(origin(), form, outer, newChildren, aliases);
  }

  @Override
  protected List<?> arguments() {
    return List.of(form, outer, aliases);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(form.functionName(outer) + "(").join(children(), ", ").add(")");
    if (!aliases.isEmpty()) {
      out.add(" AS (").join(aliases, ", ").add(")");
    }
  }
}
