package dev.aragonite.plan;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An operator that passes on its child's columns and names, and may append columns of its own. */
@API(status = API.Status.STABLE)
public abstract class PassThroughPlan extends UnaryPlan {
  private @Nullable ColumnPositions appendedPositions;
  private @Nullable LogicalPlan source;

  protected PassThroughPlan(
      Origin origin, List<? extends Expression> expressions, LogicalPlan child, long ownKinds) {
    super(origin, expressions, child, ownKinds);
  }

  /** The columns after the child's. No name reaches them unless the scope is overridden. */
  public List<? extends NamedExpression> appended() {
    return List.of();
  }

  @Override
  protected final List<Attribute> deriveOutput() {
    List<? extends NamedExpression> appended = appended();
    return appended.isEmpty()
        ? child().output()
        : LazyColumns.concat(
            child().output(), new LazyColumns(appended.size(), i -> appended.get(i).toAttribute()));
  }

  @Override
  public final int positionOf(ExprId id) {
    if (appended().isEmpty()) {
      return source().positionOf(id);
    }
    ColumnPositions index = appendedPositions;
    if (index == null) {
      index = new ColumnPositions(appended());
      appendedPositions = index;
    }
    int position = index.find(id);
    return position >= 0 ? child().output().size() + position : child().positionOf(id);
  }

  /**
   * The first operator below that has columns of its own; remembered, lest a long chain be walked
   * for each of its links.
   */
  private LogicalPlan source() {
    LogicalPlan found = source;
    if (found == null) {
      found =
          child() instanceof PassThroughPlan below && below.appended().isEmpty()
              ? below.source()
              : child();
      source = found;
    }
    return found;
  }

  @Override
  protected Scope deriveScope() {
    return child().scope();
  }

  @Override
  protected @Nullable Aggregate openAggregate() {
    return appended().isEmpty() ? source().openAggregate() : aggregateBelow();
  }

  /** The expressions of an operator that holds nothing but aliases. */
  @SuppressWarnings("unchecked")
  protected static List<Alias> asAliases(List<Expression> expressions) {
    return (List<Alias>) (List<?>) expressions;
  }
}
