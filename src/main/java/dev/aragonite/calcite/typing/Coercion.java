package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Common types and implicit casts, by the host's type factory and coercion rules. */
final class Coercion {
  private enum Question {
    LEAST_RESTRICTIVE,
    COMPARISON,
    ASSIGNMENT,
    CAST
  }

  private final CalciteTyping typing;
  private final Types types;

  Coercion(CalciteTyping typing) {
    this.typing = typing;
    this.types = typing.types();
  }

  /** The value as the type, with the nullability that the value has. */
  Expression coerce(Expression value, RelDataType type) {
    RelDataType source = value.dataType();
    if (source == type || Types.isError(source) || Types.isError(type)) {
      return value;
    }
    boolean nullable =
        source.isNullable()
            || ShimOperands.isUntypedParameter(value)
            || (source.getSqlTypeName() == SqlTypeName.VARIANT
                && type.getSqlTypeName() != SqlTypeName.VARIANT);
    if (type.isStruct() && OperatorCall.isA(value, SqlKind.ROW)) {
      return convert(value, type.isNullable() ? type : types.withNullability(type, nullable));
    }
    return convert(value, types.withNullability(type, nullable));
  }

  /** As {@link #coerce}, but leaves alone what an operator takes as it is. */
  Expression coerceOperand(Expression value, RelDataType type) {
    boolean untyped = ShimOperands.isBareNull(value) || ShimOperands.isUntypedParameter(value);
    return type.getSqlTypeName() == SqlTypeName.ANY && !untyped ? value : coerce(value, type);
  }

  /** The value as exactly the type. */
  Expression convert(Expression value, RelDataType type) {
    if (value.dataType().equals(type)) {
      return value;
    } else if (value instanceof Literal literal && literal.value() == null) {
      return new Literal(value.origin(), null, types.withNullability(type, true));
    } else if (ShimOperands.isUntypedParameter(value)) {
      int index = ((Parameter) value).index();
      return new Parameter(value.origin(), index, types.withNullability(type, true));
    } else if (OperatorCall.isA(value, SqlKind.ROW)
        && type.isStruct()
        && type.getFieldCount() == value.children().size()) {
      List<Expression> fields = new ArrayList<>();
      for (RelDataTypeField field : type.getFieldList()) {
        fields.add(coerce(value.children().get(field.getIndex()), field.getType()));
      }
      Expression row = typing.typer().call(value.origin(), SqlStdOperatorTable.ROW, fields);
      return row.dataType().equals(type) ? row : implicitCast(row, type);
    }
    return implicitCast(value, type);
  }

  /** Whether a value may have spaces at its end that only fill its type. */
  boolean isPadded(Expression value) {
    return value.dataType().getSqlTypeName() == SqlTypeName.CHAR
        && !(value instanceof Literal)
        && LosslessTypeSystem.isOf(types.factory());
  }

  /** The value as VARCHAR, without its padding. */
  Expression unpadded(Expression value) {
    Expression side =
        SqlLiterals.read(
            SqlTrimFunction.Flag.TRAILING.symbol(SqlParserPos.ZERO), value.origin(), types);
    return typing
        .typer()
        .call(
            value.origin(), SqlStdOperatorTable.TRIM, List.of(side, Literal.of(" ", types), value));
  }

  /** Calcite takes any number but 0 for TRUE, so that {@code flag = 2} holds where it is 1. */
  void refuseAsTruth(Expression value, RelDataType place) {
    if (place.getSqlTypeName() == SqlTypeName.BOOLEAN
        && SqlTypeUtil.isNumeric(value.dataType())
        && LosslessTypeSystem.isOf(types.factory())
        && !(value instanceof Literal literal
            && Set.of("0", "1", "null").contains(String.valueOf(literal.value())))) {
      throw ErrorClass.INVALID_CAST
          .at(value.origin(), "Of the numbers, only a literal 0 or 1 stands for a truth value")
          .toException();
    }
  }

  private Cast implicitCast(Expression value, RelDataType type) {
    refuseAsTruth(value, type);
    Expression source =
        type.getSqlTypeName() == SqlTypeName.VARCHAR && isPadded(value)
            ? unpadded(value)
            : ValueText.readIfNeeded(value, type, typing);
    return new Cast(value.origin(), source, type, Cast.Mode.IMPLICIT, typing.scope());
  }

  /** The type that takes values of all the types; parameters without a type fit any. */
  @Nullable RelDataType commonType(List<RelDataType> candidates) {
    RelDataType common = null;
    boolean anyUnknown = false;
    for (int i = 0; i < candidates.size(); i++) {
      RelDataType next = candidates.get(i);
      if (Types.isError(next)) {
        return next;
      } else if (next.getSqlTypeName() == SqlTypeName.UNKNOWN) {
        anyUnknown = true;
      } else if (common == null || common == next) {
        common = next;
      } else {
        common = answer(Question.LEAST_RESTRICTIVE, common, next);
        if (common == null) {
          return widerType(candidates);
        }
      }
    }
    if (common == null) {
      return candidates.isEmpty() ? null : candidates.get(0);
    }
    return anyUnknown ? types.withNullability(common, true) : common;
  }

  /** As {@link #commonType}, for values that are only compared, and so must keep every digit. */
  @Nullable RelDataType listType(List<RelDataType> items) {
    RelDataType common = commonType(items);
    for (int i = 0; common != null && SqlTypeUtil.isDecimal(common) && i < items.size(); i++) {
      common =
          SqlTypeUtil.isExactNumeric(items.get(i)) ? comparisonType(common, items.get(i)) : common;
    }
    return common;
  }

  private @Nullable RelDataType widerType(List<RelDataType> candidates) {
    if (!typing.config().typeCoercionEnabled()) {
      return null;
    }
    List<RelDataType> known =
        candidates.stream()
            .filter(type -> type.getSqlTypeName() != SqlTypeName.UNKNOWN)
            .distinct()
            .toList();
    RelDataType wider =
        typing.withShim(shim -> shim.getTypeCoercion().getWiderTypeFor(known, true));
    boolean nullable =
        candidates.stream()
            .anyMatch(type -> type.isNullable() || type.getSqlTypeName() == SqlTypeName.UNKNOWN);
    return wider == null ? null : types.withNullability(toSql(wider), nullable);
  }

  @Nullable RelDataType comparisonType(RelDataType left, RelDataType right) {
    if (left == right || Types.isError(left)) {
      return left;
    } else if (Types.isError(right)) {
      return right;
    } else if (left.getSqlTypeName() == SqlTypeName.UNKNOWN) {
      return types.withNullability(right, true);
    } else if (right.getSqlTypeName() == SqlTypeName.UNKNOWN) {
      return types.withNullability(left, true);
    }
    return answer(Question.COMPARISON, left, right);
  }

  boolean canAssign(RelDataType target, RelDataType source) {
    return Types.isError(source)
        || Types.isError(target)
        || source.getSqlTypeName() == SqlTypeName.UNKNOWN
        || answer(Question.ASSIGNMENT, target, source) != null;
  }

  boolean canCast(RelDataType target, RelDataType source) {
    return answer(Question.CAST, target, source) != null;
  }

  private @Nullable RelDataType answer(Question question, RelDataType first, RelDataType second) {
    MemoKey key = MemoKey.ofTypes(question, first, second);
    Object known = typing.scope().recall(key);
    if (known == null) {
      DeepCollections.refuse(Origin.NONE, first);
      DeepCollections.refuse(Origin.NONE, second);
      Optional<RelDataType> found = typing.withShim(shim -> ask(shim, question, first, second));
      known = found.isPresent() ? found.get() : question;
      typing.scope().remember(key, known);
    }
    return known instanceof RelDataType type ? type : null;
  }

  private Optional<RelDataType> ask(
      Shim shim, Question question, RelDataType first, RelDataType second) {
    return switch (question) {
      case LEAST_RESTRICTIVE -> Optional.ofNullable(leastRestrictive(first, second));
      case COMPARISON -> Optional.ofNullable(compare(shim, toSql(first), toSql(second)));
      case ASSIGNMENT ->
          Optional.of(first)
              .filter(
                  target ->
                      SqlTypeUtil.canAssignFrom(target, second)
                          || (typing.config().typeCoercionEnabled()
                              && casts(shim, target, second)));
      case CAST -> Optional.of(first).filter(target -> casts(shim, target, second));
    };
  }

  private static boolean casts(Shim shim, RelDataType target, RelDataType source) {
    // Calcite 1.40 overlooks that NULL can be a UUID.
    return (SqlTypeUtil.isNull(source) && target.getSqlTypeName() == SqlTypeName.UUID)
        || SqlTypeUtil.canCastFrom(target, source, shim.getTypeMappingRule());
  }

  private @Nullable RelDataType leastRestrictive(RelDataType first, RelDataType second) {
    if (isEither(SqlTypeName.NULL, first, second) && first.isStruct() != second.isStruct()) {
      return types.withNullability(SqlTypeUtil.isNull(first) ? second : first, true);
    }
    RelDataType common =
        first.isStruct() == second.isStruct() || isEither(SqlTypeName.ANY, first, second)
            ? types.factory().leastRestrictive(List.of(first, second))
            : null;
    // A variant that holds some other type converts to NULL.
    return common != null
            && common.getSqlTypeName() != SqlTypeName.VARIANT
            && isEither(SqlTypeName.VARIANT, first, second)
        ? types.withNullability(common, true)
        : common;
  }

  private static boolean isEither(SqlTypeName name, RelDataType first, RelDataType second) {
    return first.getSqlTypeName() == name || second.getSqlTypeName() == name;
  }

  private @Nullable RelDataType compare(Shim shim, RelDataType left, RelDataType right) {
    RelDataType common = null;
    if (typing.config().typeCoercionEnabled()) {
      common = shim.getTypeCoercion().commonTypeForBinaryComparison(left, right);
      if (common == null) {
        common = shim.getTypeCoercion().getTightestCommonType(left, right);
      }
    }
    if (common == null
        && (isEither(SqlTypeName.ANY, left, right) || SqlTypeUtil.isComparable(left, right))) {
      common = leastRestrictive(left, right);
      if (common == null && SqlTypeUtil.isCharacter(left) != SqlTypeUtil.isCharacter(right)) {
        common = SqlTypeUtil.isCharacter(left) ? right : left;
      }
    }
    return common == null || common.isStruct()
        ? common
        : types.withNullability(common, left.isNullable() || right.isNullable());
  }

  private RelDataType toSql(RelDataType type) {
    return RelDataTypeFactoryImpl.isJavaType(type)
            && types.factory() instanceof JavaTypeFactory factory
        ? factory.toSql(type)
        : type;
  }
}
