package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Origin;
import java.util.List;

/** UNPIVOT: a row for each group of columns, with the group's labels and its values. */
public final class UnresolvedUnpivot extends UnresolvedUnaryPlan {
  private final boolean includeNulls;
  private final List<String> axes;
  private final List<String> measures;

  /**
   * Makes the operator.
   *
   * @param groups for each group a {@code Tuple} of its columns, one for each measure, and then a
   *     tuple of its labels, one for each axis, or none to be labelled by the columns' names
   */
  public UnresolvedUnpivot(
      Origin origin,
      boolean includeNulls,
      List<String> axes,
      List<String> measures,
      List<Expression> groups,
      LogicalPlan child) {
    super(origin, groups, child, 0);
    this.includeNulls = includeNulls;
    this.axes = List.copyOf(axes);
    this.measures = List.copyOf(measures);
  }

  public boolean includesNulls() {
    return includeNulls;
  }

  public List<String> axes() {
    return axes;
  }

  public List<String> measures() {
    return measures;
  }

  public int groupCount() {
    return expressions().size() / 2;
  }

  public Expression columnsOf(int group) {
    return expressions().get(2 * group);
  }

  public Expression labelsOf(int group) {
    return expressions().get(2 * group + 1);
  }

  @Override
  public String clauseName() {
    return "UNPIVOT";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedUnpivot(origin(), includeNulls, axes, measures, newExpressions, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(includeNulls ? "INCLUDE NULLS" : "EXCLUDE NULLS", measures, axes);
  }
}
