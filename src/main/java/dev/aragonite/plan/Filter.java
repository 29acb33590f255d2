package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apiguardian.api.API;

/** Keeps the rows for which the condition is true. */
@API(status = API.Status.STABLE)
public final class Filter extends PassThroughPlan {
  /** The clause that the condition is from, which decides what it may hold. */
  public enum Clause {
    WHERE,
    HAVING,
    QUALIFY
  }

  private final Clause clause;

  public Filter(Origin origin, Expression condition, LogicalPlan child) {
    this(origin, Clause.WHERE, condition, child);
  }

  public Filter(Origin origin, Clause clause, Expression condition, LogicalPlan child) {
    super(
        origin,
        FixedList.of(condition),
        child,
        kindOfCondition(condition) | (clause == Clause.QUALIFY ? NodeKind.QUALIFY.bit() : 0));
    this.clause = clause;
  }

  /** Whether a resolved expression will do as a condition. */
  public static boolean isCondition(Expression expression) {
    RelDataType type = expression.dataType();
    return type.getSqlTypeName() == SqlTypeName.BOOLEAN || Types.isError(type);
  }

  static long kindOfCondition(Expression condition) {
    return condition.resolved() && !isCondition(condition) ? NodeKind.MISTYPED_CONDITION.bit() : 0;
  }

  public Clause clause() {
    return clause;
  }

  public Expression condition() {
    return expressions().get(0);
  }

  @Override
  public String clauseName() {
    return clause.name();
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Filter(origin(), clause, newExpressions.get(0), newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(clause);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" ").add(condition());
  }

  @Override
  protected boolean namesSelectItems() {
    return clause != Clause.WHERE;
  }
}
