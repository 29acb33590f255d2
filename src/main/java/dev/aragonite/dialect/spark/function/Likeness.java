package dev.aragonite.dialect.spark.function;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import java.util.stream.IntStream;

/** How alike two strings are, or sound. */
public final class Likeness {
  /** The group of each letter from A to Z. A vowel (0) parts equal groups; H and W (-) do not. */
  private static final String SOUNDS = "0123012-02245501262301-202";

  private Likeness() {}

  /** The number of edits, or -1 if that is past the limit. */
  public static int levenshtein(String first, String second, int limit) {
    int[] others = second.codePoints().toArray();
    int[] costs = IntStream.rangeClosed(0, others.length).toArray();
    for (int code : first.codePoints().toArray()) {
      int diagonal = costs[0]++;
      for (int i = 1; i < costs.length; i++) {
        int cost =
            Ints.min(costs[i] + 1, costs[i - 1] + 1, diagonal + (code == others[i - 1] ? 0 : 1));
        diagonal = costs[i];
        costs[i] = cost;
      }
    }
    return costs[others.length] > limit ? -1 : costs[others.length];
  }

  public static String soundex(String text) {
    String upper = Ascii.toUpperCase(text);
    if (upper.isEmpty() || soundOf(upper.charAt(0)) == ' ') {
      return text;
    }
    StringBuilder code = new StringBuilder().append(upper.charAt(0));
    char last = soundOf(upper.charAt(0));
    for (int i = 1; i < upper.length(); i++) {
      char sound = soundOf(upper.charAt(i));
      if (sound > '0' && sound != last) {
        code.append(sound);
      }
      last = sound == '-' ? last : sound;
    }
    return code.append("000").substring(0, 4);
  }

  private static char soundOf(char letter) {
    return Ascii.isUpperCase(letter) ? SOUNDS.charAt(letter - 'A') : ' ';
  }
}
