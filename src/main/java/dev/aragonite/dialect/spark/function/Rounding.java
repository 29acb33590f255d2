package dev.aragonite.dialect.spark.function;

import com.google.common.primitives.Ints;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Expression;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** {@code round}, {@code bround}, {@code ceil} and {@code floor}. */
public final class Rounding {
  /** No double has a digit this far from its point. */
  private static final int FARTHEST = 1100;

  private Rounding() {}

  public static Expression toWhole(CallSite site) {
    RelDataType given = site.operands().get(0).dataType();
    RelDataType type =
        Kind.of(given) != Kind.DECIMAL
            ? Kind.BIGINT.type(site.types())
            : given.getScale() == 0
                ? given
                : Decimals.bounded(Decimals.whole(given) + 1, 0, site.types());
    return site.run(
        Rounding.class, site.name().equals("floor") ? "floor" : "ceil", type, site.operands());
  }

  public static Expression toScale(CallSite site) {
    String method = site.name().equals("ceiling") ? "ceil" : site.name();
    Expression value = site.operands().get(0);
    Kind kind = Kind.of(value);
    Object places = site.constant(1);
    if (!method.endsWith("round")) {
      if (places == null) {
        throw site.invalid("takes a scale that is not NULL");
      } else if (kind != Kind.DECIMAL) {
        int scale = kind == Kind.DOUBLE ? 15 : kind == Kind.FLOAT ? 7 : 0;
        value =
            site.cast(
                value,
                Decimals.bounded(
                    scale > 0 ? scale : Decimals.whole(value.dataType()), scale, site.types()));
      }
    }
    RelDataType type = value.dataType();
    if (Kind.of(type) == Kind.DECIMAL) {
      int scale = places instanceof Integer given ? given : 0;
      int whole = Decimals.whole(type) + 1;
      type =
          scale < 0
              ? Decimals.bounded(Math.max(whole, 1 - Math.max(scale, -FARTHEST)), 0, site.types())
              : Decimals.bounded(whole, Math.min(scale, type.getScale()), site.types());
    }
    return site.run(Rounding.class, method, type, List.of(value, site.operands().get(1)));
  }

  public static Number floor(Number value) {
    return Arithmetic.isFloating(value)
        ? (Number) Math.floor(value.doubleValue())
        : floor(value, 0);
  }

  public static Number floor(Number value, int scale) {
    return rounded(value, scale, RoundingMode.FLOOR);
  }

  public static Number ceil(Number value) {
    return Arithmetic.isFloating(value) ? (Number) Math.ceil(value.doubleValue()) : ceil(value, 0);
  }

  public static Number ceil(Number value, int scale) {
    return rounded(value, scale, RoundingMode.CEILING);
  }

  public static Number round(Number value, int scale) {
    return rounded(value, scale, RoundingMode.HALF_UP);
  }

  public static Number bround(Number value, int scale) {
    return rounded(value, scale, RoundingMode.HALF_EVEN);
  }

  private static Number rounded(Number value, int scale, RoundingMode mode) {
    return Double.isFinite(value.doubleValue())
        ? Forms.decimal(value).setScale(Ints.constrainToRange(scale, -FARTHEST, FARTHEST), mode)
        : value;
  }
}
