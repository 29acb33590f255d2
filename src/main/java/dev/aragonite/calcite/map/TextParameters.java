package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.Parameter;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * A {@code ?} that is compared with a text column gets the column's type, and Calcite's runtime
 * cuts the value to that length: {@code 'USA'} would equal {@code 'US'}. This keeps it whole.
 */
final class TextParameters {
  private TextParameters() {}

  /** Whether the parameter's value would be cut. */
  static boolean isBounded(Parameter parameter) {
    RelDataType type = parameter.dataType();
    return SqlTypeUtil.isCharacter(type)
        && type.getPrecision() != RelDataType.PRECISION_NOT_SPECIFIED;
  }

  /** The parameter with all its characters; a short value for a CHAR is still padded. */
  static RexNode whole(Parameter parameter, RexBuilder builder) {
    RelDataType type = parameter.dataType();
    RelDataTypeFactory types = builder.getTypeFactory();
    RelDataType unbounded =
        types.createTypeWithNullability(
            types.createTypeWithCharsetAndCollation(
                types.createSqlType(SqlTypeName.VARCHAR),
                requireNonNull(type.getCharset()),
                requireNonNull(type.getCollation())),
            type.isNullable());
    RexNode value = builder.makeDynamicParam(unbounded, parameter.index());
    if (type.getSqlTypeName() == SqlTypeName.VARCHAR) {
      return value;
    }
    RexNode tooLong =
        builder.makeCall(
            SqlStdOperatorTable.GREATER_THAN,
            builder.makeCall(SqlStdOperatorTable.CHAR_LENGTH, value),
            builder.makeExactLiteral(BigDecimal.valueOf(type.getPrecision())));
    RexNode padded = builder.makeDynamicParam(type, parameter.index());
    return builder.makeCall(unbounded, SqlStdOperatorTable.CASE, List.of(tooLong, value, padded));
  }
}
