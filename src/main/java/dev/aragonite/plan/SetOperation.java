package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.math.BigInteger;
import java.util.List;
import org.apiguardian.api.API;

/** UNION, INTERSECT or EXCEPT of any number of children. */
@API(status = API.Status.STABLE)
public final class SetOperation extends LogicalPlan {
  /** The three operations. */
  public enum Kind {
    UNION,
    INTERSECT,
    EXCEPT
  }

  private final Kind kind;
  private final boolean all;
  private final List<Attribute> columns;

  /**
   * Makes the operator.
   *
   * @param columns empty until the children have been given common types
   */
  public SetOperation(
      Origin origin, Kind kind, boolean all, List<LogicalPlan> children, List<Attribute> columns) {
    super(origin, List.of(), children, children.size() == 1 ? NodeKind.SINGLETON_UNION.bit() : 0);
    this.kind = kind;
    this.all = all;
    this.columns = columns;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isAll() {
    return all;
  }

  @Override
  public String nodeName() {
    return switch (kind) {
      case UNION -> "Union";
      case INTERSECT -> "Intersect";
      case EXCEPT -> "Except";
    };
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return columns;
  }

  @Override
  protected boolean isComplete() {
    return !columns.isEmpty();
  }

  @Override
  public Statistics statistics() {
    return new Statistics(
        children().stream()
            .map(child -> child.statistics().sizeInBytes())
            .reduce(BigInteger.ZERO, BigInteger::add));
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new SetOperation(origin(), kind, all, newChildren, columns);
  }

  @Override
  protected List<?> details() {
    return List.of(kind, all, columns);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(all ? " ALL " : " ").add(columns);
  }
}
