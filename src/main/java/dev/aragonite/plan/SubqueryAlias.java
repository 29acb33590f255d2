package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** Gives its child's columns a qualifier, and hides the names that they had inside. */
public final class SubqueryAlias extends UnaryPlan {
  private final List<String> qualifiers;

  /**
   * Makes the operator.
   *
   * @param qualifiers the alias; empty for a subquery that was given none
   */
  public SubqueryAlias(Origin origin, List<String> qualifiers, LogicalPlan child) {
    super(origin, FixedList.of(), child, NodeKind.SUBQUERY_ALIAS.bit());
    this.qualifiers = qualifiers;
  }

  public List<String> qualifiers() {
    return qualifiers;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    List<Attribute> columns = child().output();
    return new LazyColumns(columns.size(), i -> columns.get(i).withQualifiers(qualifiers));
  }

  @Override
  public int positionOf(ExprId id) {
    return child().positionOf(id);
  }

  @Override
  protected Scope deriveScope() {
    return child().scope().as(qualifiers);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new SubqueryAlias(origin(), qualifiers, newChild);
  }

  @Override
  protected List<?> details() {
    return qualifiers;
  }
}
