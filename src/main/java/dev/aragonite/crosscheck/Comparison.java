package dev.aragonite.crosscheck;

import java.util.List;
import org.apiguardian.api.API;

/**
 * The result of cross-checking one statement.
 *
 * @param details one line for each error, each column that differs and each sampled row
 */
@API(status = API.Status.STABLE)
public record Comparison(Verdict verdict, List<String> details) {
  public Comparison {
    details = List.copyOf(details);
  }

  /** The comparison in one line. */
  @Override
  public String toString() {
    return verdict.description() + (details.isEmpty() ? "" : ": " + String.join("; ", details));
  }
}
