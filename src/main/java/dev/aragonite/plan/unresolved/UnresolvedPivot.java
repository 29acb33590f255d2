package dev.aragonite.plan.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Tuple;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedUnaryPlan;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PIVOT: a column for each aggregate over the rows that have one of the listed values. */
public final class UnresolvedPivot extends UnresolvedUnaryPlan {
  /**
   * What names the columns of one listed value.
   *
   * @param alias the name that it was given
   * @param text the value as Calcite writes it, if it came from SQL
   */
  public record Label(@Nullable String alias, @Nullable String text) {}

  private static final int FIRST_VALUE = 3;

  private final boolean hasKeys;
  private final List<Label> labels;

  /**
   * Makes the operator.
   *
   * @param keys the named expressions to group by; null for the columns that nothing else reads
   * @param aggregates each an {@code Alias} or a bare expression
   * @param values each with as many parts as there are axes
   * @param labels one for each value
   */
  public UnresolvedPivot(
      Origin origin,
      @Nullable List<Expression> keys,
      List<Expression> axes,
      List<Expression> aggregates,
      List<Tuple> values,
      List<Label> labels,
      LogicalPlan child) {
    this(
        origin,
        Nodes.<Expression>concat(
            List.of(
                new Tuple(origin, keys == null ? List.of() : keys),
                new Tuple(origin, axes),
                new Tuple(origin, aggregates)),
            values),
        keys != null,
        List.copyOf(labels),
        child);
  }

  private UnresolvedPivot(
      Origin origin,
      List<Expression> tuples,
      boolean hasKeys,
      List<Label> labels,
      LogicalPlan child) {
    super(origin, tuples, child, 0);
    this.hasKeys = hasKeys;
    this.labels = labels;
  }

  public @Nullable List<Expression> keys() {
    return hasKeys ? expressions().get(0).children() : null;
  }

  public List<Expression> axes() {
    return expressions().get(1).children();
  }

  public List<Expression> aggregates() {
    return expressions().get(2).children();
  }

  /** A {@link Tuple} for each listed value. */
  public List<Expression> values() {
    return expressions().subList(FIRST_VALUE, expressions().size());
  }

  public List<Label> labels() {
    return labels;
  }

  @Override
  public String clauseName() {
    return "PIVOT";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new UnresolvedPivot(origin(), newExpressions, hasKeys, labels, newChild);
  }

  @Override
  protected List<?> details() {
    return List.of(hasKeys, labels);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" ").add(expressions());
  }
}
