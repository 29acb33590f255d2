package dev.aragonite.plan.from;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;

/** A row for each element of its collections, which are read side by side. */
public final class Unnest extends LogicalPlan {
  private final boolean withOrdinality;
  private final List<String> itemNames;
  private final List<Attribute> columns;

  /**
   * Makes the operator.
   *
   * @param itemNames if not empty, each element is kept whole under one of these names
   * @param columns empty until the collections are typed
   */
  public Unnest(
      Origin origin,
      List<Expression> collections,
      boolean withOrdinality,
      List<String> itemNames,
      List<Attribute> columns) {
    super(origin, collections, List.of(), 0);
    this.withOrdinality = withOrdinality;
    this.itemNames = itemNames;
    this.columns = columns;
  }

  public boolean withOrdinality() {
    return withOrdinality;
  }

  public List<String> itemNames() {
    return itemNames;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return columns;
  }

  @Override
  public Map<Attribute, List<Expression>> generatedColumns() {
    Map<Attribute, List<Expression>> sources = new LinkedHashMap<>();
    for (Expression collection : expressions()) {
      RelDataType element = collection.dataType().getComponentType();
      int width = collection.dataType().getKeyType() != null ? 2 : 1;
      if (element != null && element.isStruct() && itemNames.isEmpty()) {
        width = element.getFieldCount();
      }
      columns.stream()
          .skip(sources.size())
          .limit(width)
          .toList()
          .forEach(column -> sources.put(column, List.of(collection)));
    }
    columns.forEach(ordinality -> sources.putIfAbsent(ordinality, expressions()));
    return sources;
  }

  @Override
  protected boolean isComplete() {
    return !columns.isEmpty();
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new Unnest(origin(), newExpressions, withOrdinality, itemNames, columns);
  }

  @Override
  protected List<?> details() {
    return withOrdinality ? List.of("WITH ORDINALITY", columns) : List.of(columns);
  }
}
