package dev.aragonite.catalog;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.tree.Origin;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptTable;

/** The values that the host's tables give to columns that a statement does not. */
@FunctionalInterface
public interface ColumnDefaults {
  /** For tables whose only default is NULL. */
  ColumnDefaults NONE =
      (table, column, resolver) ->
          new Literal(Origin.NONE, null, table.getRowType().getFieldList().get(column).getType());

  /**
   * A column's default value, or the expression that generates it, resolved.
   *
   * @param resolver resolves an expression in which names are the table's columns
   */
  Expression valueOf(RelOptTable table, int column, UnaryOperator<Expression> resolver);
}
