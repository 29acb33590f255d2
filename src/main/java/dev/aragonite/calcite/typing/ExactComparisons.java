package dev.aragonite.calcite.typing;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's coercion, with the operands of a comparison in a type that holds them all. */
final class ExactComparisons extends TypeCoercionImpl {

  ExactComparisons(RelDataTypeFactory factory, SqlValidator validator) {
    super(factory, validator);
  }

  @Override
  public @Nullable RelDataType commonTypeForBinaryComparison(
      @Nullable RelDataType left, @Nullable RelDataType right) {
    RelDataType common = super.commonTypeForBinaryComparison(left, right);
    return left == null || right == null || common == null
        ? common
        : WideDecimals.holding(List.of(left, right), common, factory);
  }

  /** Calcite pads strings of fixed length for each comparison but BETWEEN. */
  @Override
  protected @Nullable RelDataType commonTypeForComparison(List<RelDataType> types) {
    return types.stream().allMatch(type -> type.getSqlTypeName() == SqlTypeName.CHAR)
        ? factory.leastRestrictive(types)
        : super.commonTypeForComparison(types);
  }
}
