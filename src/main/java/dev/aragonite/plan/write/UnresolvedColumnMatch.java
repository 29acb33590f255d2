package dev.aragonite.plan.write;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.unresolved.UnresolvedClosedPlan;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * A write whose columns depend on the names that its table has. The children are the target and the
 * rows, and the expressions are the aliased values of a PARTITION clause.
 */
public final class UnresolvedColumnMatch extends UnresolvedClosedPlan {
  /** How the rows' columns find the table's. */
  public enum Form {
    /** Those listed, or else all that the PARTITION clause leaves. */
    INSERT,
    INSERT_BY_NAME,
    /** MERGE's {@code INSERT *}: the rows have each of the table's columns, and maybe more. */
    INSERT_STAR,
    /** MERGE's {@code UPDATE SET *}, whose rows are the join of the source to the target. */
    UPDATE_STAR
  }

  private final Form form;
  private final List<UnresolvedAttribute> columns;

  public UnresolvedColumnMatch(
      Origin origin,
      Form form,
      List<UnresolvedAttribute> columns,
      List<Expression> partition,
      List<LogicalPlan> children) {
    super(origin, partition, children, 0);
    this.form = form;
    this.columns = columns;
  }

  public Form form() {
    return form;
  }

  public List<UnresolvedAttribute> columns() {
    return columns;
  }

  @Override
  public String clauseName() {
    return "PARTITION";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new UnresolvedColumnMatch(origin(), form, columns, newExpressions, newChildren);
  }

  @Override
  protected List<?> details() {
    return List.of(form, columns);
  }
}
