package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.values.WholeNumbers;
import java.math.BigDecimal;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * SUM of whole numbers or intervals that fails if the total does not fit its type; Calcite's wraps
 * round.
 */
public final class ExactSum {
  private ExactSum() {}

  /** The function to run for an aggregate of some type: ours for such a sum, else itself. */
  public static SqlAggFunction inPlaceOf(SqlAggFunction function, RelDataType type) {
    boolean sum = function.getKind() == SqlKind.SUM || function.getKind() == SqlKind.SUM0;
    return sum
            && (SqlTypeName.INT_TYPES.contains(type.getSqlTypeName())
                || SqlTypeUtil.isInterval(type))
        ? GeneratedCalls.aggregate(function.getName(), type, ExactSum::code)
        : function;
  }

  /** A total in the class that holds the values of a type, if that type has room for it. */
  public static Object as(SqlTypeName type, BigDecimal total) {
    Primitive primitive = WholeNumbers.primitiveOf(type);
    return primitive.number(WholeNumbers.of(total, primitive.size));
  }

  /** Called by generated code. */
  public static long add(long total, long value) {
    long sum = total + value;
    if (WholeNumbers.wrapped(total, value, sum)) {
      throw new ArithmeticException("SUM is out of range for BIGINT");
    }
    return sum;
  }

  /** Called by generated code: the total, if a type of so many bits holds it. */
  public static long within(long total, int bits) {
    if (!WholeNumbers.fits(total, bits)) {
      throw new ArithmeticException(
          "Value %s out of range for the type of SUM; cast its operand to BIGINT".formatted(total));
    }
    return total;
  }

  private static Fold code() {
    return new Fold(
        long.class,
        (total, row) ->
            Expressions.call(
                ExactSum.class, "add", total, EnumUtils.convert(row.get(0), long.class)),
        (total, type) -> {
          Primitive whole = requireNonNull(Primitive.ofBoxOr(type));
          return Expressions.convert_(
              Expressions.call(ExactSum.class, "within", total, Expressions.constant(whole.size)),
              whole.getPrimitiveClass());
        });
  }
}
