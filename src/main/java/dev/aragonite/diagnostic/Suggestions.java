package dev.aragonite.diagnostic;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a user probably meant. */
public final class Suggestions {
  private Suggestions() {}

  /** A sentence that offers the nearest candidate, or null if none is near. */
  public static @Nullable String didYouMean(String name, Iterable<String> candidates) {
    String nearest = nearest(name, candidates);
    if (nearest == null) {
      return null;
    } else if (nearest.equalsIgnoreCase(name)) {
      return "Did you mean '" + nearest + "'? It differs only in case.";
    }
    return "Did you mean '" + nearest + "'?";
  }

  /** The candidate that the fewest slips of the hand, a third of the name at most, lead to. */
  public static @Nullable String nearest(String name, Iterable<String> candidates) {
    String wanted = name.toLowerCase(Locale.ROOT);
    String best = null;
    int bestDistance = (name.length() + 1) / 3 + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - name.length()) < bestDistance && !candidate.equals(name)) {
        int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
        if (distance < bestDistance) {
          best = candidate;
          bestDistance = distance;
        }
      }
    }
    return best;
  }

  /** Edit distance in which swapping two neighbours is one edit. */
  private static int distance(String left, String right) {
    int[][] cost = new int[left.length() + 1][right.length() + 1];
    for (int i = 0; i <= left.length(); i++) {
      for (int j = 0; j <= right.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1;
        cost[i][j] =
            Math.min(cost[i - 1][j - 1] + change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && left.charAt(i - 1) == right.charAt(j - 2)
            && left.charAt(i - 2) == right.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[left.length()][right.length()];
  }
}
