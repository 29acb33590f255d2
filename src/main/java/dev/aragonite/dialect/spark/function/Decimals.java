package dev.aragonite.dialect.spark.function;

import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/** Spark's rules for the precision and scale of decimals. */
final class Decimals {
  private static final int LEAST_KEPT_SCALE = 6;

  private Decimals() {}

  /** The digits before the point. */
  static int whole(RelDataType type) {
    return switch (Kind.of(type)) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 20;
      default -> type.getPrecision() - type.getScale();
    };
  }

  /** A whole literal counts with the digits that it has. */
  static int whole(Expression value) {
    return value instanceof Literal literal
            && Kind.of(value).isIntegral()
            && Kind.of(value) != Kind.TINYINT
            && literal.value() instanceof BigDecimal number
        ? number.precision()
        : whole(value.dataType());
  }

  static int scale(RelDataType type) {
    return Kind.of(type) == Kind.DECIMAL ? type.getScale() : 0;
  }

  static int most(Types types) {
    return types.factory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
  }

  static boolean holds(RelDataType decimal, Expression value) {
    return whole(decimal) >= whole(value) && decimal.getScale() >= scale(value.dataType());
  }

  /** Where there are too many digits, those of the fraction give way. */
  static RelDataType wider(RelDataType left, RelDataType right, Types types) {
    return fitted(
        Math.max(whole(left), whole(right)), Math.max(scale(left), scale(right)), 0, types);
  }

  /** The type of a result of arithmetic, which keeps a few digits of its fraction come what may. */
  static RelDataType adjusted(int whole, int scale, Types types) {
    return fitted(whole, scale, Math.min(scale, LEAST_KEPT_SCALE), types);
  }

  /** A type with that scale and as many of the whole digits as there is room for. */
  static RelDataType bounded(int whole, int scale, Types types) {
    return fitted(whole, scale, Math.min(scale, most(types)), types);
  }

  private static RelDataType fitted(int whole, int scale, int leastScale, Types types) {
    int most = most(types);
    return whole + scale <= most
        ? types.decimal(Math.max(1, whole + scale), scale)
        : types.decimal(most, Math.max(most - whole, leastScale));
  }
}
