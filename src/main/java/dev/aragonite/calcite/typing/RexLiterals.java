package dev.aragonite.calcite.typing;

import dev.aragonite.expression.Literal;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * Builds literals of a type that is known already. It extends the builder for the one method that
 * does so; the public ones derive the type again, which costs more than the rest of a call.
 */
public final class RexLiterals extends RexBuilder {
  private final KnownTypes exact;

  RexLiterals(RelDataTypeFactory factory) {
    super(factory);
    this.exact = new KnownTypes(factory.getTypeSystem());
  }

  /** Takes a NOT NULL type as it is, where a host's factory would look it up again. */
  private static final class KnownTypes extends RexBuilder {
    KnownTypes(RelDataTypeSystem typeSystem) {
      super(
          new SqlTypeFactoryImpl(typeSystem) {
            @Override
            public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
              return type.isNullable() == nullable
                  ? type
                  : super.createTypeWithNullability(type, nullable);
            }
          });
    }

    RexLiteral literal(Comparable<?> value, RelDataType type, SqlTypeName name) {
      return makeLiteral(value, type, name);
    }
  }

  private RexLiteral literal(Comparable<?> value, RelDataType type, SqlTypeName name) {
    return type.isNullable() ? makeLiteral(value, type, name) : exact.literal(value, type, name);
  }

  /** The literal, under a cast if its type is nullable and its value is not NULL. */
  public RexNode of(Literal literal) {
    RelDataType type = literal.dataType();
    RexNode node = of(literal.value(), type);
    return node.getType().equals(type) ? node : makeAbstractCast(type, node, false);
  }

  private RexNode of(@Nullable Object value, RelDataType type) {
    if (value == null) {
      return makeNullLiteral(type);
    } else if (value instanceof Boolean truth) {
      return makeLiteral(truth.booleanValue());
    } else if (value instanceof BigDecimal number && SqlTypeUtil.isExactNumeric(type)) {
      return literal(number, type, SqlTypeName.DECIMAL);
    } else if (value instanceof NlsString text) {
      return literal(text, type, SqlTypeName.CHAR);
    }
    SqlTypeName name = RexLiteral.strictTypeName(type);
    return value instanceof Comparable<?> comparable
            && RexLiteral.valueMatchesType(comparable, name, false)
        ? literal(comparable, type, name)
        : makeLiteral(value, type, true, false);
  }

  /** The literal as another type, if that keeps a string or an exact number as it is; or null. */
  public @Nullable RexLiteral widened(Literal literal, RelDataType type) {
    if (type.isNullable() || RelDataTypeFactoryImpl.isJavaType(type)) {
      return null;
    } else if (literal.value() instanceof NlsString text) {
      int length = text.getValue().codePointCount(0, text.getValue().length());
      int room = SqlTypeUtil.comparePrecision(type.getPrecision(), length);
      boolean fits =
          type.getSqlTypeName() == SqlTypeName.VARCHAR
              ? room >= 0
              : type.getSqlTypeName() == SqlTypeName.CHAR && room == 0;
      return fits ? literal(text, type, SqlTypeName.CHAR) : null;
    } else if (literal.value() instanceof BigDecimal number
        && SqlTypeUtil.isExactNumeric(literal.dataType())) {
      boolean fits =
          type.getSqlTypeName() == SqlTypeName.DECIMAL
              ? number.scale() <= type.getScale()
                  && number.precision() - number.scale() <= type.getPrecision() - type.getScale()
              : type.getSqlTypeName() == SqlTypeName.BIGINT
                  && SqlTypeUtil.isIntType(literal.dataType());
      return fits ? literal(number, type, SqlTypeName.DECIMAL) : null;
    }
    return null;
  }
}
