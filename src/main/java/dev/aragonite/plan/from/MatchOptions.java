package dev.aragonite.plan.from;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of MATCH_RECOGNIZE that are not expressions.
 *
 * @param anchoredAtStart whether a match must begin its partition
 * @param subsets names for sets of pattern variables
 * @param skipTarget the variable of {@link Skip#TO_FIRST} and {@link Skip#TO_LAST}
 * @param allRows whether a match gives all its rows, not one
 */
public record MatchOptions(
    RowPattern pattern,
    boolean anchoredAtStart,
    boolean anchoredAtEnd,
    Map<String, List<String>> subsets,
    Skip skip,
    @Nullable String skipTarget,
    boolean allRows) {
  /** Where the search goes on after a match. */
  public enum Skip {
    TO_NEXT_ROW,
    PAST_LAST_ROW,
    TO_FIRST,
    TO_LAST
  }

  @Override
  public String toString() {
    return (anchoredAtStart ? "^" : "")
        + pattern
        + (anchoredAtEnd ? "$" : "")
        + (subsets.isEmpty() ? "" : " SUBSET " + subsets)
        + " SKIP "
        + skip
        + (skipTarget == null ? "" : " " + skipTarget)
        + (allRows ? " ALL ROWS" : "");
  }
}
