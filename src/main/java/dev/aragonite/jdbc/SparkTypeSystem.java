package dev.aragonite.jdbc;

import dev.aragonite.calcite.compat.WideTypeSystem;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's types, except that no string is padded, and sums and averages are as wide as Spark's.
 */
@API(status = API.Status.STABLE)
public final class SparkTypeSystem {
  /** The default of the property {@code typeSystem} in Spark's profile. */
  public static final RelDataTypeSystem INSTANCE = new Rules();

  private static final int MOST_DIGITS = 38;
  private static final int SUM_DIGITS = 10;
  private static final int AVERAGE_DIGITS = 4;

  private SparkTypeSystem() {}

  private static final class Rules extends WideTypeSystem {
    @Override
    public boolean shouldConvertRaggedUnionTypesToVarying() {
      return true;
    }

    @Override
    public int getMaxPrecision(SqlTypeName name) {
      return name == SqlTypeName.DECIMAL ? MOST_DIGITS : super.getMaxPrecision(name);
    }

    @Override
    public int getMaxScale(SqlTypeName name) {
      return name == SqlTypeName.DECIMAL ? MOST_DIGITS : super.getMaxScale(name);
    }

    @Override
    public @Nullable RelDataType deriveDecimalMultiplyType(
        RelDataTypeFactory factory, RelDataType left, RelDataType right) {
      RelDataType product = super.deriveDecimalMultiplyType(factory, left, right);
      return product == null
          ? null
          : factory.createSqlType(
              SqlTypeName.DECIMAL,
              Math.min(MOST_DIGITS, product.getPrecision() + 1),
              product.getScale());
    }

    @Override
    public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType operand) {
      if (SqlTypeUtil.isDecimal(operand)) {
        return factory.createTypeWithNullability(
            factory.createSqlType(
                SqlTypeName.DECIMAL,
                Math.min(MOST_DIGITS, operand.getPrecision() + SUM_DIGITS),
                operand.getScale()),
            operand.isNullable());
      }
      return SqlTypeUtil.isIntType(operand)
          ? factory.createTypeWithNullability(
              factory.createSqlType(SqlTypeName.BIGINT), operand.isNullable())
          : super.deriveSumType(factory, operand);
    }

    @Override
    public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType operand) {
      if (!SqlTypeUtil.isNumeric(operand)) {
        return operand;
      }
      RelDataType type =
          SqlTypeUtil.isDecimal(operand)
              ? factory.createSqlType(
                  SqlTypeName.DECIMAL,
                  MOST_DIGITS,
                  Math.min(operand.getScale() + AVERAGE_DIGITS, getMaxScale(SqlTypeName.DECIMAL)))
              : factory.createSqlType(SqlTypeName.DOUBLE);
      return factory.createTypeWithNullability(type, operand.isNullable());
    }
  }
}
