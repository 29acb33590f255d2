package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** An argument of a table function that is not a value. */
public final class TableArgument extends LeafExpression {
  /** What was written. */
  public enum Form {
    /** {@code TABLE t}. */
    TABLE,
    /** A query in parentheses, which the function may take as a table or as a value. */
    QUERY,
    CURSOR,
    DESCRIPTOR,
    DEFAULT
  }

  private final Form form;
  private final int input;
  private final List<String> columns;
  private final RelDataType type;

  /**
   * Makes an argument.
   *
   * @param input which of the function's children has the rows; -1 if the argument has none
   * @param columns the names in a DESCRIPTOR
   * @param type the type of the rows, once they are resolved
   */
  public TableArgument(
      Origin origin, Form form, int input, List<String> columns, RelDataType type) {
    super(origin, 0);
    this.form = form;
    this.input = input;
    this.columns = columns;
    this.type = type;
  }

  /** The table argument that an argument is, or gives a name to; null if it is a value. */
  public static @Nullable TableArgument in(Expression argument) {
    Expression value = argument instanceof NamedArgument named ? named.child() : argument;
    return value instanceof TableArgument table ? table : null;
  }

  public Form form() {
    return form;
  }

  public int input() {
    return input;
  }

  public List<String> columns() {
    return columns;
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  protected List<?> arguments() {
    return List.of(form, input, columns);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(form == Form.QUERY ? Form.TABLE : form);
    if (form == Form.DESCRIPTOR) {
      out.add("(").join(columns, ", ").add(")");
    }
  }
}
