package dev.aragonite.analysis;

import java.util.List;
import org.apiguardian.api.API;

/** Decides which columns of a table {@code *} stands for. A hidden column can still be named. */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface StarFilter {
  StarFilter ALL = (relation, column) -> true;

  /**
   * Whether the column is shown.
   *
   * @param relation the qualified name of a table or view
   */
  boolean shows(List<String> relation, String column);
}
