package dev.aragonite.plan.from;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/**
 * Repeats each row for every row that a generator gives for it, and appends the generator's
 * columns. The expressions are the generator's operands.
 */
public final class Generate extends PassThroughPlan {
  private final Generator.Form form;
  private final boolean outer;
  private final List<String> aliases;
  private final List<Attribute> columns;

  /** The operator for a generator, without its columns yet. */
  public Generate(Generator generator, LogicalPlan child) {
    this(
        generator.origin(),
        generator.form(),
        generator.isOuter(),
        generator.aliases(),
        generator.children(),
        List.of(),
        child);
  }

  private Generate(
      Origin origin,
      Generator.Form form,
      boolean outer,
      List<String> aliases,
      List<Expression> operands,
      List<Attribute> columns,
      LogicalPlan child) {
    super(origin, operands, child, 0);
    this.form = form;
    this.outer = outer;
    this.aliases = aliases;
    this.columns = columns;
  }

  public Generator.Form form() {
    return form;
  }

  public boolean isOuter() {
    return outer;
  }

  public List<String> aliases() {
    return aliases;
  }

  public Generate withColumns(List<Expression> operands, List<Attribute> newColumns) {
    return new Generate(origin(), form, outer, aliases, operands, newColumns, child());
  }

  @Override
  public List<Attribute> appended() {
    return columns;
  }

  @Override
  protected boolean isComplete() {
    return !columns.isEmpty() && super.isComplete();
  }

  @Override
  public String clauseName() {
    return form.functionName(outer);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Generate(origin(), form, outer, aliases, newExpressions, columns, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(form, outer, aliases, columns);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" " + clauseName() + "(").join(expressions(), ", ").add(") ").add(columns);
  }
}
