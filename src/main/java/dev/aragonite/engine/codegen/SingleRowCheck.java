package dev.aragonite.engine.codegen;

import dev.aragonite.calcite.runtime.RuntimeFunction;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Raises the error of a scalar subquery with several rows where its value is read, so that the
 * groups that no outer row asks for, and the branches of a CASE that are not taken, raise none.
 */
public final class SingleRowCheck {

  private SingleRowCheck() {}

  /**
   * Called by generated code.
   *
   * @param rows how many rows the subquery has, or null for none
   * @param outerColumn unused; it keeps the optimizer from moving the call below the join
   */
  public static Object atMostOneRow(@Nullable Object rows, @Nullable Object outerColumn) {
    if (rows instanceof Number count && count.longValue() > 1) {
      String message = "A scalar subquery returned more than one row";
      throw new CalciteException(message, new SQLException(message, "21000"));
    }
    return true;
  }

  public static RexNode call(RexBuilder builder, RexNode rows, List<RexNode> outerColumns) {
    RexNode anchor = outerColumns.isEmpty() ? rows : outerColumns.get(0);
    RelDataType type = builder.getTypeFactory().createSqlType(SqlTypeName.BOOLEAN);
    return RuntimeFunction.call(
        builder, SingleRowCheck.class, "AT_MOST_ONE_ROW", type, List.of(rows, anchor));
  }
}
