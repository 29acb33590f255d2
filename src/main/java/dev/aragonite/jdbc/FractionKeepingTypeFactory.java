package dev.aragonite.jdbc;

import java.util.List;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's common type of BIGINT and DECIMAL has no room for a fraction, so {@code COUNT(*) UNION
 * 0.5} gives 0. This keeps the fraction; a whole number that then does not fit is an error.
 */
final class FractionKeepingTypeFactory extends JavaTypeFactoryImpl {
  FractionKeepingTypeFactory(RelDataTypeSystem typeSystem) {
    super(typeSystem);
  }

  @Override
  public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
    RelDataType common = super.leastRestrictive(types, rule);
    if (common == null || !SqlTypeUtil.isDecimal(common) || common.getScale() != 0) {
      return common;
    }
    int scale =
        types.stream()
            .filter(SqlTypeUtil::isDecimal)
            .mapToInt(RelDataType::getScale)
            .max()
            .orElse(0);
    return scale <= 0
        ? common
        : createTypeWithNullability(
            createSqlType(SqlTypeName.DECIMAL, common.getPrecision(), scale), common.isNullable());
  }
}
