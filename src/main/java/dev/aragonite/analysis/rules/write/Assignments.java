package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.SafeCasts;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;

/** Fits a value to the column that it is written to. */
final class Assignments {
  private Assignments() {}

  /** The value as the column's type, or an error. */
  static Expression fit(
      Expression value, Attribute column, boolean onlySafeCasts, AnalysisContext context) {
    RelDataType source = value.dataType();
    RelDataType target = column.dataType();
    if (Types.isError(source)) {
      return value;
    } else if (value instanceof Literal literal && literal.value() == null) {
      return target.isNullable()
          ? context.typeChecker().coerce(value, target)
          : context.reject(value, ErrorClass.NULL_NOT_ALLOWED, column.name());
    }
    Expression typed = typeParameters(value, target, context.types());
    if (typed != value) {
      return typed instanceof Parameter ? typed : context.typeChecker().coerce(value, target);
    } else if (onlySafeCasts
        ? !SafeCasts.isSafe(source, target)
        : !context.typeChecker().canAssign(target, source)) {
      return context.reject(
          ErrorClass.CANNOT_ASSIGN
              .at(value.origin(), column.name(), target, source)
              .withHelp(
                  onlySafeCasts && context.typeChecker().canAssign(target, source)
                      ? "That could lose data; cast it if it may."
                      : null));
    } else if (mayBeCutShort(source, target)) {
      if (!(value instanceof Literal literal)) {
        // A cast would cut it silently; without one the table sees the whole value, and refuses it.
        return value;
      } else if (lengthOf(literal) > target.getPrecision()) {
        return context.reject(value, ErrorClass.VALUE_TOO_LONG, column.name(), target);
      }
    }
    boolean converts =
        (target instanceof OpaqueType && value instanceof Literal)
            || (source instanceof OpaqueType
                && (target instanceof OpaqueType || SqlTypeUtil.isCharacter(target)));
    if (!converts
        && (target.getSqlTypeName() == SqlTypeName.ANY
            || source.getSqlTypeName() == SqlTypeName.ANY)) {
      return value;
    }
    return context
        .typeChecker()
        .coerce(
            value,
            RelDataTypeFactoryImpl.isJavaType(target)
                    && context.types().factory() instanceof JavaTypeFactory java
                ? java.toSql(target)
                : target);
  }

  /**
   * Gives a bare parameter, also as a field of a row, the type of the place where it is written.
   */
  static Expression typeParameters(Expression value, RelDataType target, Types types) {
    if (!value.contains(NodeKind.UNTYPED_PARAMETER)) {
      return value;
    } else if (value instanceof Parameter parameter) {
      return new Parameter(value.origin(), parameter.index(), types.withNullability(target, true));
    }
    boolean isRow =
        OperatorCall.isA(value, SqlKind.ROW)
            || (value instanceof UnresolvedFunction call
                && call.operator() == SqlStdOperatorTable.ROW);
    if (!isRow || !target.isStruct() || target.getFieldCount() != value.children().size()) {
      return value;
    }
    return value.withNewChildren(
        target.getFieldList().stream()
            .map(
                field ->
                    typeParameters(value.children().get(field.getIndex()), field.getType(), types))
            .toList());
  }

  private static boolean mayBeCutShort(RelDataType source, RelDataType target) {
    return SqlTypeUtil.isString(source)
        && SqlTypeUtil.isString(target)
        && SqlTypeUtil.isCharacter(source) == SqlTypeUtil.isCharacter(target)
        && target.getPrecision() >= 0
        && SqlTypeUtil.comparePrecision(source.getPrecision(), target.getPrecision()) > 0;
  }

  /** Spaces at the end do not count: SQL lets an assignment drop them. */
  private static int lengthOf(Literal literal) {
    return literal.value() instanceof NlsString text
        ? (int) SqlFunctions.rtrim(text.getValue()).codePoints().count()
        : literal.dataType().getPrecision();
  }
}
