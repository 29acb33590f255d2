package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeSet;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreeNode;
import dev.aragonite.tree.TreePrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;

/**
 * An operator: a tree node with expressions and output columns.
 *
 * @param <P> the type of every operator in the plan
 */
@API(status = API.Status.STABLE)
public abstract class QueryPlan<P extends QueryPlan<P>> extends TreeNode<P> {
  private static final long SUBQUERY = NodeKind.SUBQUERY.bit();

  private final FixedList<Expression> expressions;
  private final long localKinds;
  private final long innerKinds;
  private final long kinds;

  protected QueryPlan(
      Origin origin, List<? extends Expression> expressions, List<P> children, long ownKinds) {
    super(origin, children);
    this.expressions = FixedList.copyOf(expressions);
    long local = ownKinds;
    for (int i = 0; i < this.expressions.size(); i++) {
      local |= this.expressions.get(i).kinds();
    }
    this.innerKinds = (local & SUBQUERY) == 0 ? 0 : Subquery.kindsInside(this.expressions);
    long below = innerKinds;
    for (int i = 0; i < children().size(); i++) {
      below |= children().get(i).kinds();
    }
    this.localKinds = local;
    this.kinds = local | below;
  }

  /** The columns of each row that this operator gives. */
  public abstract List<Attribute> output();

  /** An operator like this one, with as many expressions and children as it has now. */
  protected abstract P copy(List<Expression> newExpressions, List<P> newChildren);

  /** What tells this operator from another of its class, apart from expressions and children. */
  protected List<?> details() {
    return List.of();
  }

  @Override
  public final long kinds() {
    return kinds;
  }

  @Override
  public final long localKinds() {
    return localKinds;
  }

  @Override
  public final long innerKinds() {
    return innerKinds;
  }

  @Override
  public final boolean hasInnerTrees() {
    return (localKinds & SUBQUERY) != 0;
  }

  /** Whether this operator itself, or one of its own expressions, is of the kind. */
  public final boolean holds(NodeKind kind) {
    return (localKinds & kind.ownBit()) != 0;
  }

  public final List<Expression> expressions() {
    return expressions;
  }

  public final P withExpressions(List<Expression> newExpressions) {
    return Nodes.identical(expressions, newExpressions) ? self() : copy(newExpressions, children());
  }

  /** Applies the function to the top of each of this operator's expressions. */
  public final P mapExpressions(UnaryOperator<Expression> function) {
    List<Expression> mapped = expressions.map(function);
    return mapped == expressions ? self() : copy(mapped, children());
  }

  public final P transformExpressions(UnaryOperator<Expression> rule) {
    return transformExpressionsDown(rule);
  }

  public final P transformExpressionsDown(UnaryOperator<Expression> rule) {
    return mapExpressions(expression -> expression.transformDown(rule));
  }

  /** As {@link #transformExpressionsDown(UnaryOperator)}, where the kind is held. */
  public final P transformExpressionsDown(NodeKind kind, UnaryOperator<Expression> rule) {
    return mapExpressions(expression -> expression.transformDown(kind.bit(), rule));
  }

  public final P transformExpressionsUp(UnaryOperator<Expression> rule) {
    return mapExpressions(expression -> expression.transformUp(rule));
  }

  /** As {@link #transformExpressionsUp(UnaryOperator)}, where the kind is held. */
  public final P transformExpressionsUp(NodeKind kind, UnaryOperator<Expression> rule) {
    List<Expression> mapped = transformEachUp(expressions, kind.bit(), rule, 0);
    return mapped == expressions ? self() : copy(mapped, children());
  }

  /** Transforms the expressions of this operator and of every operator below it. */
  public final P transformAllExpressions(UnaryOperator<Expression> rule) {
    return transformDown(operator -> operator.transformExpressions(rule));
  }

  /** The row type. */
  public final RelDataType schema(Types types) {
    return types.rowType(output());
  }

  public final AttributeSet outputSet() {
    return AttributeSet.of(output());
  }

  /** The columns that this operator's expressions read. */
  public final AttributeSet references() {
    List<Attribute> found = new ArrayList<>();
    expressions.forEach(expression -> expression.foreachReference(found::add));
    return AttributeSet.of(found);
  }

  /** The columns that the children give. */
  public final AttributeSet inputSet() {
    return AttributeSet.of(children().stream().flatMap(child -> child.output().stream()).toList());
  }

  /** The columns that are read but that no child gives. */
  public abstract AttributeSet missingInput();

  /** {@code '} for an unresolved operator, {@code !} for one with missing input. */
  protected abstract String statePrefix();

  /** This operator in one line. */
  public final String simpleString() {
    return new TreePrinter(TreePrinter.Style.PLAN).line(this);
  }

  @Override
  public final void print(TreePrinter out) {
    out.add(statePrefix()).add(nodeName());
    printArguments(out);
  }

  protected void printArguments(TreePrinter out) {
    details().forEach(detail -> out.add(" ").add(detail));
    if (!expressions.isEmpty()) {
      out.add(" ").add(expressions);
    }
  }

  @Override
  protected final List<?> arguments() {
    return List.of(details(), expressions);
  }

  @Override
  protected final P rebuild(List<P> newChildren) {
    return copy(expressions, newChildren);
  }

  @Override
  public final String toString() {
    return treeString();
  }
}
