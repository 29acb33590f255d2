package dev.aragonite.jdbc;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Calcite's types, except that no string is padded, and sums and averages are as wide as Spark's.
 */
public final class SparkTypeSystem extends RelDataTypeSystemImpl {
  /** The default of the property {@code typeSystem} in Spark's profile. */
  public static final RelDataTypeSystem INSTANCE = new SparkTypeSystem();

  private static final int MOST_DIGITS = 38;
  private static final int AVERAGE_DIGITS = 4;

  private SparkTypeSystem() {}

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public int getMaxPrecision(SqlTypeName name) {
    return name == SqlTypeName.DECIMAL ? MOST_DIGITS : super.getMaxPrecision(name);
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType operand) {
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
