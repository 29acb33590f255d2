package dev.aragonite.dialect.postgresql;

import dev.aragonite.calcite.compat.WideTypeSystem;
import dev.aragonite.calcite.typing.LosslessTypeSystem;
import dev.aragonite.dialect.function.Conversions;
import dev.aragonite.dialect.function.Kind;
import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Calcite's types with PostgreSQL's limits, as far as the runtime can hold them. */
public final class PostgresTypeSystem extends WideTypeSystem {
  /** The default of the property {@code typeSystem} in PostgreSQL's profile. */
  public static final RelDataTypeSystem INSTANCE = new PostgresTypeSystem();

  static final int MOST_DIGITS = 1000;

  /** The scale at which a numeric is held whose scale depends on its value. */
  static final int FREE_SCALE = 20;

  private static final int LONGEST_VARCHAR = 10_485_760;
  private static final int SUM_DIGITS = 19;

  private PostgresTypeSystem() {}

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public RoundingMode roundingMode() {
    return RoundingMode.HALF_UP;
  }

  @Override
  public int getDefaultPrecision(SqlTypeName name) {
    return switch (name) {
      case DECIMAL -> MOST_DIGITS;
      case TIME, TIME_WITH_LOCAL_TIME_ZONE, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          getMaxPrecision(name);
      default -> super.getDefaultPrecision(name);
    };
  }

  @Override
  public int getMaxPrecision(SqlTypeName name) {
    return switch (name) {
      case DECIMAL -> MOST_DIGITS;
      case CHAR, VARCHAR -> LONGEST_VARCHAR;
      default -> super.getMaxPrecision(name);
    };
  }

  @Override
  public int getMaxScale(SqlTypeName name) {
    return name == SqlTypeName.DECIMAL ? MOST_DIGITS : super.getMaxScale(name);
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType operand) {
    if (!SqlTypeUtil.isExactNumeric(operand)) {
      return operand;
    }
    int digits = Math.min(MOST_DIGITS, operand.getPrecision() + SUM_DIGITS);
    return factory.createTypeWithNullability(
        SqlTypeUtil.isDecimal(operand)
            ? factory.createSqlType(SqlTypeName.DECIMAL, digits, operand.getScale())
            : factory.createSqlType(SqlTypeName.BIGINT),
        operand.isNullable());
  }

  /**
   * Whether the type is a numeric declared without a precision, also as the default types cut it.
   */
  public static boolean isFree(RelDataType type) {
    return type.getScale() == FREE_SCALE
        && type.getPrecision() >= LosslessTypeSystem.INSTANCE.getMaxPrecision(SqlTypeName.DECIMAL);
  }

  /**
   * Whether a function's parameter may take a value. Any number passes for another, as some are
   * wider here than in PostgreSQL, and nested types are not looked into.
   */
  public static boolean mayPass(RelDataType given, RelDataType wanted) {
    Kind from = Kind.of(given);
    Kind to = Kind.of(wanted);
    return given.getSqlTypeName() == SqlTypeName.CHAR
        || from == Kind.STRUCT
        || to == Kind.STRUCT
        || (from == to && from.isNested())
        || (from.isNumeric() && to.isNumeric())
        || PostgresConversions.nameOf(given).equals(PostgresConversions.nameOf(wanted))
        || PostgresConversions.cost(given, wanted) != Conversions.Cost.IMPOSSIBLE;
  }
}
