package dev.aragonite.plan;

import java.math.BigInteger;
import org.apiguardian.api.API;

/** An estimate of how much an operator gives. */
@API(status = API.Status.STABLE)
public record Statistics(BigInteger sizeInBytes) {
  /** Counted for each column, whatever its type. */
  private static final int BYTES_PER_VALUE = 8;

  public static Statistics of(double rowCount, int columnCount) {
    long values = (long) Math.ceil(rowCount) * columnCount;
    return new Statistics(BigInteger.valueOf(values).multiply(BigInteger.valueOf(BYTES_PER_VALUE)));
  }
}
