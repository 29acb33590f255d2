package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;

/** An operand of an aggregate call that is not one of its arguments. */
@API(status = API.Status.STABLE)
public final class CallClause extends UnaryExpression {
  /** Which clause the operand was written in. */
  public enum Role {
    FILTER,
    /** The operand is a {@code SortOrder}. */
    WITHIN_GROUP,
    WITHIN_DISTINCT
  }

  private final Role role;

  public CallClause(Role role, Expression child) {
    super(child.origin(), child, 0);
    this.role = role;
  }

  /** The arguments among a call's children, which come before its clauses. */
  public static List<Expression> argumentsOf(Expression call) {
    List<Expression> children = call.children();
    int count = children.size();
    while (count > 0 && children.get(count - 1) instanceof CallClause) {
      count--;
    }
    return count == children.size() ? children : children.subList(0, count);
  }

  /** The operands of one of a call's clauses. */
  public static List<Expression> operandsOf(Expression call, Role role) {
    List<Expression> operands = FixedList.of();
    for (Expression child : call.children()) {
      if (child instanceof CallClause clause && clause.role == role) {
        operands = Nodes.concat(operands, clause.children());
      }
    }
    return operands;
  }

  public Role role() {
    return role;
  }

  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new CallClause(role, newChild);
  }

  @Override
  protected List<?> arguments() {
    return List.of(role);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(role.name().replace('_', ' ') + " ").add(child());
  }
}
