package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY with its OFFSET and FETCH; any of the three may be absent. The expressions are the
 * {@code SortOrder}s, and then the offset and the fetch.
 */
@API(status = API.Status.STABLE)
public final class Sort extends PassThroughPlan {
  private final boolean hasOffset;
  private final boolean hasFetch;

  public Sort(
      Origin origin,
      List<? extends Expression> order,
      @Nullable Expression offset,
      @Nullable Expression fetch,
      LogicalPlan child) {
    this(origin, flatten(order, offset, fetch), offset != null, fetch != null, child);
  }

  private Sort(
      Origin origin,
      List<Expression> expressions,
      boolean hasOffset,
      boolean hasFetch,
      LogicalPlan child) {
    super(origin, expressions, child, 0);
    this.hasOffset = hasOffset;
    this.hasFetch = hasFetch;
  }

  private static List<Expression> flatten(
      List<? extends Expression> order, @Nullable Expression offset, @Nullable Expression fetch) {
    FixedList<Expression> expressions = FixedList.copyOf(order);
    expressions = offset == null ? expressions : expressions.plus(FixedList.of(offset));
    return fetch == null ? expressions : expressions.plus(FixedList.of(fetch));
  }

  public List<Expression> order() {
    return expressions()
        .subList(0, expressions().size() - (hasOffset ? 1 : 0) - (hasFetch ? 1 : 0));
  }

  public @Nullable Expression offset() {
    return hasOffset ? expressions().get(order().size()) : null;
  }

  public @Nullable Expression fetch() {
    return hasFetch ? expressions().get(expressions().size() - 1) : null;
  }

  /** Whether the order decides which rows come out. */
  public boolean limitsRows() {
    return hasOffset || hasFetch;
  }

  public Sort withOrder(List<Expression> order) {
    return Nodes.identical(order, order())
        ? this
        : new Sort(origin(), order, offset(), fetch(), child());
  }

  @Override
  public String clauseName() {
    return "ORDER BY";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Sort(origin(), newExpressions, hasOffset, hasFetch, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(hasOffset, hasFetch);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" ").add(order());
    if (hasOffset) {
      out.add(" OFFSET ").add(offset());
    }
    if (hasFetch) {
      out.add(" FETCH ").add(fetch());
    }
  }
}
