package dev.aragonite.calcite.rewrite.subquery;

import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.schema.ScalarFunction;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/**
 * Raises the error of a scalar subquery with several rows where its value is read, so that the
 * groups that no outer row asks for, and the branches of a CASE that are not taken, raise none.
 */
public final class SingleRowCheck {
  private static final SqlOperator OPERATOR = operator();

  private SingleRowCheck() {}

  /**
   * Called by generated code.
   *
   * @param rows how many rows the subquery has, or null for none
   * @param outerColumn unused; it keeps the optimizer from moving the call below the join
   */
  public static boolean atMostOne(@Nullable Long rows, @Nullable Object outerColumn) {
    if (rows != null && rows > 1) {
      String message = "A scalar subquery returned more than one row";
      throw new CalciteException(message, new SQLException(message, "21000"));
    }
    return true;
  }

  static RexNode call(RexBuilder builder, RexNode rows, List<RexNode> outerColumns) {
    RexNode anchor = outerColumns.isEmpty() ? rows : outerColumns.get(0);
    return builder.makeCall(OPERATOR, rows, anchor);
  }

  private static SqlOperator operator() {
    ScalarFunction function =
        ScalarFunctionImpl.create(
            Types.lookupMethod(SingleRowCheck.class, "atMostOne", Long.class, Object.class));
    return new SqlUserDefinedFunction(
        new SqlIdentifier("AT_MOST_ONE_ROW", SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.BOOLEAN_NOT_NULL,
        null,
        null,
        function);
  }
}
