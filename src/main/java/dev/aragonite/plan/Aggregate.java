package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;
import org.apiguardian.api.API;

/**
 * Groups rows, and gives the keys and then the value of each aggregate call. The rest of its SELECT
 * stands above it, and sees the names of this operator's input.
 */
@API(status = API.Status.STABLE)
public final class Aggregate extends UnaryPlan {
  private final int keyCount;
  private final List<ImmutableBitSet> groupingSets;
  private final Types types;
  private final boolean takesAnyValue;

  /**
   * Makes the operator.
   *
   * @param keys named expressions, each different; aliases if there are several grouping sets
   * @param groupingSets positions among the keys; a set may repeat
   */
  public Aggregate(
      Origin origin,
      List<? extends Expression> keys,
      List<ImmutableBitSet> groupingSets,
      List<? extends Expression> calls,
      LogicalPlan child,
      Types types) {
    this(
        origin,
        Nodes.<Expression>concat(keys, calls),
        keys.size(),
        groupingSets,
        child,
        types,
        false);
  }

  private Aggregate(
      Origin origin,
      List<Expression> expressions,
      int keyCount,
      List<ImmutableBitSet> groupingSets,
      LogicalPlan child,
      Types types,
      boolean takesAnyValue) {
    super(origin, expressions, child, expressions.isEmpty() ? NodeKind.EMPTY_AGGREGATE.bit() : 0);
    this.keyCount = keyCount;
    this.groupingSets = FixedList.copyOf(groupingSets);
    this.types = types;
    this.takesAnyValue = takesAnyValue;
  }

  /** One group of all the rows, with no calls yet. */
  public static Aggregate global(Origin origin, LogicalPlan child, Types types) {
    return new Aggregate(
        origin, FixedList.of(), FixedList.of(ImmutableBitSet.of()), FixedList.of(), child, types);
  }

  public List<Expression> keys() {
    return expressions().subList(0, keyCount);
  }

  /** Aliases of {@code AggregateCall}s. */
  public List<Expression> calls() {
    return expressions().subList(keyCount, expressions().size());
  }

  public List<ImmutableBitSet> groupingSets() {
    return groupingSets;
  }

  /** Whether a row comes out even when none goes in. */
  public boolean hasEmptyGroup() {
    for (int i = 0; i < groupingSets.size(); i++) {
      if (groupingSets.get(i).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  public Aggregate withCalls(List<? extends Expression> calls) {
    return new Aggregate(
        origin(),
        Nodes.<Expression>concat(keys(), calls),
        keyCount,
        groupingSets,
        child(),
        types,
        takesAnyValue);
  }

  /** Whether a column that is not grouped gives any of its values, whatever the conformance. */
  public boolean takesAnyValue() {
    return takesAnyValue;
  }

  public Aggregate takingAnyValue() {
    return new Aggregate(origin(), expressions(), keyCount, groupingSets, child(), types, true);
  }

  @Override
  protected List<Attribute> deriveOutput() {
    Attribute[] columns = new Attribute[expressions().size()];
    for (int i = 0; i < columns.length; i++) {
      Attribute column = ((NamedExpression) expressions().get(i)).toAttribute();
      columns[i] = isRolledUp(i) ? column.withNullability(true, types) : column;
    }
    return FixedList.wrap(columns);
  }

  private boolean isRolledUp(int position) {
    return position < keyCount
        && groupingSets.size() > 1
        && groupingSets.stream().anyMatch(set -> !set.get(position));
  }

  @Override
  protected Scope deriveScope() {
    return child().scope();
  }

  @Override
  protected Aggregate openAggregate() {
    return this;
  }

  @Override
  public long computedKinds() {
    return NodeKind.AGGREGATE_CALL.bit();
  }

  @Override
  public String clauseName() {
    return "GROUP BY";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Aggregate(
        origin(), newExpressions, keyCount, groupingSets, newChild, types, takesAnyValue);
  }

  @Override
  protected List<?> details() {
    return List.of(keyCount, groupingSets);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" ").add(keys());
    if (groupingSets.size() > 1) {
      out.add(" SETS ").add(groupingSets);
    }
    out.add(" ").add(calls());
  }
}
