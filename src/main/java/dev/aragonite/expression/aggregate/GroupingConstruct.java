package dev.aragonite.expression.aggregate;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** A part of GROUP BY that stands for several keys or several sets of keys. */
public final class GroupingConstruct extends Expression {
  /** How the operands combine. */
  public enum Form {
    /** Keys in parentheses, which are grouped by together; {@code ()} has none. */
    KEYS,
    ROLLUP,
    CUBE,
    GROUPING_SETS,
    /** {@code a, b GROUPING SETS (...)}: all the keys, and then the sets, which may lack some. */
    KEYS_AND_SETS,
    /** {@code GROUP BY DISTINCT}: its operands, with each grouping set kept once. */
    DISTINCT
  }

  private final Form form;

  public GroupingConstruct(Origin origin, Form form, List<Expression> operands) {
    super(origin, operands, NodeKind.GROUPING_CONSTRUCT.bit());
    this.form = form;
  }

  public Form form() {
    return form;
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new GroupingConstruct(origin(), form, newChildren);
  }

  @Override
  protected List<?> arguments() {
    return List.of(form);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(form == Form.KEYS ? "" : form).add("(").join(children(), ", ").add(")");
  }
}
