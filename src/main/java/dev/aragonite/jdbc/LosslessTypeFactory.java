package dev.aragonite.jdbc;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.jdbc.JavaRecordType;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.sql.type.ArraySqlType;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Makes the types of Aragonite's own type systems, where that interface has no say. */
final class LosslessTypeFactory extends JavaTypeFactoryImpl {
  LosslessTypeFactory(RelDataTypeSystem typeSystem) {
    super(typeSystem);
  }

  @Override
  public Charset getDefaultCharset() {
    return StandardCharsets.UTF_8;
  }

  /** A table may bring its types from a factory of its own, whose text is Latin-1. */
  @Override
  public RelDataType copyType(RelDataType type) {
    RelDataType copy;
    if (type instanceof RelRecordType && !(type instanceof JavaRecordType)) {
      copy =
          createStructType(
              type.getStructKind(),
              type.getFieldList().stream().map(field -> copyType(field.getType())).toList(),
              type.getFieldNames());
    } else if (SqlTypeUtil.isArray(type)) {
      // Setting the nullability copies the element again, which would double with each level.
      RelDataType element = copyType(Objects.requireNonNull(type.getComponentType()));
      return canonize(new ArraySqlType(element, type.isNullable()));
    } else if (StandardCharsets.ISO_8859_1.equals(type.getCharset())) {
      copy =
          createTypeWithCharsetAndCollation(
              type, getDefaultCharset(), Objects.requireNonNull(type.getCollation()));
    } else {
      return super.copyType(type);
    }
    return enforceTypeWithNullability(copy, type.isNullable());
  }

  /** Calcite gives up places for whole digits, and takes REAL to hold any whole number. */
  @Override
  public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
    RelDataType common = super.leastRestrictive(types, rule);
    if (common == null) {
      // Calcite 1.40 finds no type for a UUID that comes after a NULL.
      RelDataType rest =
          types.size() > 1 && SqlTypeUtil.isNull(types.get(0))
              ? leastRestrictive(types.subList(1, types.size()), rule)
              : null;
      return rest != null && rest.getSqlTypeName() == SqlTypeName.UUID
          ? createTypeWithNullability(rest, true)
          : null;
    } else if (SqlTypeUtil.isDecimal(common)) {
      int scale = common.getScale();
      for (RelDataType type : types) {
        scale = SqlTypeUtil.isDecimal(type) ? Math.max(scale, type.getScale()) : scale;
      }
      return scale == common.getScale()
          ? common
          : createTypeWithNullability(
              createSqlType(SqlTypeName.DECIMAL, common.getPrecision(), scale),
              common.isNullable());
    }
    return common.getSqlTypeName() == SqlTypeName.REAL
            && types.stream().anyMatch(SqlTypeUtil::isExactNumeric)
        ? createTypeWithNullability(createSqlType(SqlTypeName.DOUBLE), common.isNullable())
        : common;
  }
}
