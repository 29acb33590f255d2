package dev.aragonite.calcite.typing;

import dev.aragonite.calcite.compat.WideTypeSystem;
import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The type system of the driver, the builder and the command line: it loses no digit or fraction.
 */
public final class LosslessTypeSystem extends WideTypeSystem {
  /** The default of the property {@code typeSystem}. */
  public static final RelDataTypeSystem INSTANCE = new LosslessTypeSystem();

  private static final int MOST_DIGITS = 38;
  private static final int PLACES_OF_A_QUOTIENT = 16;
  private static final int MICROSECONDS = 6;
  private static final int NANOSECONDS = 9;

  private LosslessTypeSystem() {}

  /** Whether a factory has these types, and not those of a host, whose rules then stand. */
  public static boolean isOf(RelDataTypeFactory factory) {
    return factory.getTypeSystem() == INSTANCE;
  }

  private static boolean hasSeconds(SqlTypeName name) {
    return SqlTypeName.DATETIME_TYPES.contains(name) && name != SqlTypeName.DATE;
  }

  @Override
  public int getMaxPrecision(SqlTypeName name) {
    if (name == SqlTypeName.DECIMAL) {
      return MOST_DIGITS;
    } else if (SqlTypeName.STRING_TYPES.contains(name)) {
      return Integer.MAX_VALUE;
    }
    return hasSeconds(name) ? NANOSECONDS : super.getMaxPrecision(name);
  }

  @Override
  public int getMaxScale(SqlTypeName name) {
    return name == SqlTypeName.DECIMAL ? MOST_DIGITS : super.getMaxScale(name);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName name) {
    return hasSeconds(name) ? MICROSECONDS : super.getDefaultPrecision(name);
  }

  /** As the databases do, so that a cast has one result wherever it runs. */
  @Override
  public RoundingMode roundingMode() {
    return RoundingMode.HALF_UP;
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType operand) {
    return SqlTypeName.INT_TYPES.contains(operand.getSqlTypeName())
        ? factory.createTypeWithNullability(
            factory.createSqlType(SqlTypeName.BIGINT), operand.isNullable())
        : super.deriveSumType(factory, operand);
  }

  @Override
  public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType operand) {
    return SqlTypeUtil.isNumeric(operand) ? deriveCovarType(factory, operand, operand) : operand;
  }

  @Override
  public RelDataType deriveCovarType(RelDataTypeFactory factory, RelDataType x, RelDataType y) {
    RelDataType type;
    if (SqlTypeUtil.isExactNumeric(x) && SqlTypeUtil.isExactNumeric(y)) {
      int scale = Math.max(factory.decimalOf(x).getScale(), factory.decimalOf(y).getScale());
      type =
          factory.createSqlType(
              SqlTypeName.DECIMAL, MOST_DIGITS, Math.max(scale, PLACES_OF_A_QUOTIENT));
    } else {
      type = factory.createSqlType(SqlTypeName.DOUBLE);
    }
    return factory.createTypeWithNullability(type, x.isNullable());
  }

  /** Calcite's has six places once its operands are wide, though the dividend may have more. */
  @Override
  public @Nullable RelDataType deriveDecimalDivideType(
      RelDataTypeFactory factory, RelDataType dividend, RelDataType divisor) {
    if (super.deriveDecimalDivideType(factory, dividend, divisor) == null) {
      return null;
    }
    RelDataType left = factory.decimalOf(dividend);
    int wholeDigits = left.getPrecision() - left.getScale() + factory.decimalOf(divisor).getScale();
    int scale = Math.max(left.getScale(), PLACES_OF_A_QUOTIENT);
    return factory.createSqlType(
        SqlTypeName.DECIMAL, Math.min(wholeDigits + scale, MOST_DIGITS), scale);
  }
}
