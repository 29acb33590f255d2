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
  private final boolean keepsQualifiers;

  /**
   * Makes the operator.
   *
   * @param qualifiers the alias; empty for a subquery that was given none
   */
  public SubqueryAlias(Origin origin, List<String> qualifiers, LogicalPlan child) {
    this(origin, qualifiers, false, child);
  }

  private SubqueryAlias(
      Origin origin, List<String> qualifiers, boolean keepsQualifiers, LogicalPlan child) {
    super(origin, FixedList.of(), child, NodeKind.SUBQUERY_ALIAS.bit());
    this.qualifiers = qualifiers;
    this.keepsQualifiers = keepsQualifiers;
  }

  /** A subquery with no name, whose columns may still be called as they were selected. */
  public static SubqueryAlias keepingQualifiers(LogicalPlan child) {
    return new SubqueryAlias(child.origin(), List.of(), true, child);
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
    if (!keepsQualifiers) {
      return child().scope().as(qualifiers);
    }
    // Each run of columns with the same qualifiers is a relation.
    Scope names = Scope.EMPTY;
    List<Attribute> columns = child().output();
    for (int start = 0, end = 1; end <= columns.size(); end++) {
      List<String> own = columns.get(start).qualifiers();
      if (end == columns.size() || !columns.get(end).qualifiers().equals(own)) {
        names = names.plus(Scope.of(own, columns.subList(start, end)));
        start = end;
      }
    }
    return names;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new SubqueryAlias(origin(), qualifiers, keepsQualifiers, newChild);
  }

  @Override
  protected List<?> details() {
    return qualifiers;
  }
}
