package dev.aragonite.plan;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/**
 * Repeats each row once for every projection, and appends that projection's values. The expressions
 * are the values, projection after projection.
 */
public final class Expand extends PassThroughPlan {
  private final List<Attribute> columns;

  public Expand(
      Origin origin, List<Expression> values, List<Attribute> columns, LogicalPlan child) {
    super(origin, values, child, 0);
    this.columns = List.copyOf(columns);
  }

  public List<List<Expression>> projections() {
    return Lists.partition(expressions(), columns.size());
  }

  @Override
  public List<Attribute> appended() {
    return columns;
  }

  @Override
  public Map<Attribute, List<Expression>> generatedColumns() {
    return Values.cellsByColumn(columns, projections());
  }

  @Override
  public Statistics statistics() {
    return new Statistics(
        child().statistics().sizeInBytes().multiply(BigInteger.valueOf(projections().size())));
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Expand(origin(), newExpressions, columns, newChild);
  }

  @Override
  protected List<?> details() {
    return columns;
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" ").add(columns).add(" ").add(projections());
  }
}
