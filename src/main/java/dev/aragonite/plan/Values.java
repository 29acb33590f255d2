package dev.aragonite.plan;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rows that are written out. The expressions are their cells, row after row. */
public final class Values extends LogicalPlan {
  private final int width;
  private final List<Attribute> columns;

  /**
   * Makes the operator.
   *
   * @param columns empty, or only names, until the cells have been given their columns' types
   */
  public Values(Origin origin, int width, List<Expression> cells, List<Attribute> columns) {
    super(origin, cells, List.of(), 0);
    this.width = width;
    this.columns = columns;
  }

  public int width() {
    return width;
  }

  public List<List<Expression>> rows() {
    return Lists.partition(expressions(), width);
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return columns;
  }

  @Override
  protected boolean isComplete() {
    return isTyped();
  }

  public boolean isTyped() {
    return !columns.isEmpty() && columns.get(0).resolved();
  }

  @Override
  public Map<Attribute, List<Expression>> generatedColumns() {
    return cellsByColumn(columns, rows());
  }

  static Map<Attribute, List<Expression>> cellsByColumn(
      List<Attribute> columns, List<List<Expression>> rows) {
    Map<Attribute, List<Expression>> cells = new LinkedHashMap<>();
    for (Attribute column : columns) {
      int position = cells.size();
      cells.put(column, Lists.transform(rows, row -> row.get(position)));
    }
    return cells;
  }

  @Override
  public Statistics statistics() {
    return Statistics.of(rows().size(), width);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new Values(origin(), width, newExpressions, columns);
  }

  @Override
  protected List<?> details() {
    return List.of(width, columns);
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(" ").add(columns).add(" ").add(rows());
  }
}
