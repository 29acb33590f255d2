package dev.aragonite.engine.codegen;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.calcite.runtime.SqlFunctions;

/**
 * What a variance or a covariance needs to know of some pairs of numbers. The usual difference of
 * sums cancels most digits of values that lie close together, such as times.
 */
public sealed interface Moments {
  long count();

  /** The moments of these pairs and of others of the same kind. */
  Moments plus(Moments others);

  /** The moments of one pair, which are exact unless floating-point numbers are asked for. */
  static Moments of(Object x, Object y, boolean approximate) {
    if (approximate) {
      return new Approximate(1, SqlFunctions.toDouble(x), SqlFunctions.toDouble(y), 0);
    }
    BigDecimal first = SqlFunctions.toBigDecimal(x);
    BigDecimal second = SqlFunctions.toBigDecimal(y);
    return new Exact(1, first, second, first.multiply(second));
  }

  /** Sums with all their digits. */
  record Exact(long count, BigDecimal sumX, BigDecimal sumY, BigDecimal sumOfProducts)
      implements Moments {
    @Override
    public Moments plus(Moments others) {
      Exact that = (Exact) others;
      return new Exact(
          count + that.count,
          sumX.add(that.sumX),
          sumY.add(that.sumY),
          sumOfProducts.add(that.sumOfProducts));
    }

    /**
     * The sum of the products of the distances from the means.
     *
     * @param scale how many decimal places the one division keeps
     */
    BigDecimal spread(int scale) {
      return sumOfProducts.subtract(
          sumX.multiply(sumY).divide(BigDecimal.valueOf(count), scale, RoundingMode.DOWN));
    }
  }

  /**
   * Means, and the sum of the products of the distances from them, after Chan, Golub and LeVeque.
   */
  record Approximate(long count, double meanX, double meanY, double spread) implements Moments {
    @Override
    public Moments plus(Moments others) {
      Approximate that = (Approximate) others;
      double share = (double) that.count / (count + that.count);
      double gapX = that.meanX - meanX;
      double gapY = that.meanY - meanY;
      return new Approximate(
          count + that.count,
          meanX + gapX * share,
          meanY + gapY * share,
          spread + that.spread + gapX * gapY * count * share);
    }
  }
}
