package dev.aragonite.plan;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The projection over a USING join. Its keys come first in {@code *} and answer to unqualified
 * names, while each side's own key is left to qualified ones. A key is either one side's column or
 * an alias, which is appended to the row.
 */
public final class MergedKeys extends PassThroughPlan {
  /** The metadata key that marks a merged column, which is no one table's. */
  public static final String MERGED = "merged";

  private final List<Attribute> sideKeys;
  private final List<Alias> computed = new ArrayList<>();

  public MergedKeys(
      Origin origin, List<Expression> keys, List<Attribute> sideKeys, LogicalPlan join) {
    super(origin, keys, join, 0);
    this.sideKeys = sideKeys;
    for (Expression key : keys) {
      if (key instanceof Alias alias) {
        computed.add(alias);
      }
    }
  }

  @Override
  public List<Alias> appended() {
    return Collections.unmodifiableList(computed);
  }

  /** This operator with the keys of the join's sides replaced. */
  public MergedKeys withSideKeys(UnaryOperator<Attribute> replacement) {
    return new MergedKeys(origin(), expressions(), Nodes.map(sideKeys, replacement), child());
  }

  @Override
  protected Scope deriveScope() {
    List<Attribute> keys =
        expressions().stream().map(key -> ((NamedExpression) key).toAttribute()).toList();
    return Scope.of(List.of(), keys).plus(child().scope().merging(sideKeys));
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new MergedKeys(origin(), newExpressions, sideKeys, newChild);
  }
}
