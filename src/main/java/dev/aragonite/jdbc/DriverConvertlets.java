package dev.aragonite.jdbc;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.typing.Convertlets;
import dev.aragonite.engine.codegen.Dispersion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's convertlets, but for the variances and their kin over a window: the driver computes
 * those itself, without the loss of digits that their expansion into sums has.
 */
enum DriverConvertlets implements Convertlets.Amended {
  INSTANCE;

  @Override
  public boolean overrides(SqlOperator operator) {
    return Dispersion.isFunction(operator);
  }

  @Override
  public @Nullable SqlRexConvertlet get(SqlCall call) {
    return overrides(call.getOperator())
        ? DriverConvertlets::dispersion
        : StandardConvertletTable.INSTANCE.get(call);
  }

  /** The sums of whole numbers are exact, and their rounding is part of Calcite's meaning. */
  private static RexNode dispersion(SqlRexContext context, SqlCall call) {
    RelDataType type = context.getValidator().getValidatedNodeType(call);
    if (SqlTypeUtil.isIntType(type) || !Dispersion.computes(call.getOperator(), type)) {
      return requireNonNull(StandardConvertletTable.INSTANCE.get(call)).convertCall(context, call);
    }
    return context
        .getRexBuilder()
        .makeCall(
            type,
            call.getOperator(),
            call.getOperandList().stream().map(context::convertExpression).toList());
  }
}
