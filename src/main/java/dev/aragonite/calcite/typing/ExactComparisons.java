package dev.aragonite.calcite.typing;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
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
    if (left == null || right == null || common == null) {
      return common;
    }
    RelDataType exact = exact(left, right, common);
    return exact == null
        ? WideDecimals.holding(List.of(left, right), common, factory)
        : factory.createTypeWithNullability(exact, common.isNullable());
  }

  /** The type to compare in where Calcite's would change a value, or else null. */
  private @Nullable RelDataType exact(RelDataType left, RelDataType right, RelDataType common) {
    SqlTypeName name = common.getSqlTypeName();
    if (areFixedText(List.of(left, right))) {
      return name == SqlTypeName.CHAR ? null : padded(List.of(left, right));
    } else if (SqlTypeUtil.isCharacter(left) != SqlTypeUtil.isCharacter(right)) {
      RelDataType other = SqlTypeUtil.isCharacter(left) ? right : left;
      if (other.getSqlTypeName() == SqlTypeName.UUID) {
        return other;
      }
      return SqlTypeUtil.isDatetime(common) && name.allowsPrec()
          ? factory.createSqlType(name, factory.getTypeSystem().getMaxPrecision(name))
          : null;
    }
    return name == SqlTypeName.REAL
            && (SqlTypeUtil.isExactNumeric(left) || SqlTypeUtil.isExactNumeric(right))
            && LosslessTypeSystem.isOf(factory)
        ? factory.createSqlType(SqlTypeName.DOUBLE)
        : null;
  }

  /** Calcite 1.40 cannot write the type UUID in a cast. */
  @Override
  protected boolean coerceOperandType(
      @Nullable SqlValidatorScope scope, SqlCall call, int index, RelDataType target) {
    SqlNode operand = call.operand(index);
    if (target.getSqlTypeName() != SqlTypeName.UUID
        || scope == null
        || !SqlTypeUtil.isString(validator.deriveType(scope, operand))) {
      return super.coerceOperandType(scope, call, index, target);
    }
    SqlParserPos nowhere = SqlParserPos.ZERO;
    SqlNode type =
        new SqlDataTypeSpec(new SqlBasicTypeNameSpec(SqlTypeName.UUID, nowhere), nowhere);
    SqlNode cast = SqlStdOperatorTable.CAST.createCall(nowhere, operand, type);
    call.setOperand(index, cast);
    updateInferredType(
        cast,
        factory.createTypeWithNullability(
            target, validator.deriveType(scope, operand).isNullable()));
    return true;
  }

  /** Calcite would cut the text to the other side's precision. */
  @Override
  protected boolean dateTimeStringEquality(
      SqlCallBinding binding, RelDataType left, RelDataType right) {
    return false;
  }

  static boolean areFixedText(List<RelDataType> types) {
    return types.stream().allMatch(type -> type.getSqlTypeName() == SqlTypeName.CHAR);
  }

  /** The longest of some types of CHAR, to which the others are padded. */
  static RelDataType padded(List<RelDataType> types) {
    return Collections.max(types, Comparator.comparingInt(RelDataType::getPrecision));
  }

  /** Calcite pads strings of fixed length for each comparison but BETWEEN. */
  @Override
  protected @Nullable RelDataType commonTypeForComparison(List<RelDataType> types) {
    return areFixedText(types)
        ? factory.createTypeWithNullability(
            padded(types), types.stream().anyMatch(RelDataType::isNullable))
        : super.commonTypeForComparison(types);
  }
}
