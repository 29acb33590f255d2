package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.aragonite.calcite.values.Regexes.javaMatcher;

import dev.aragonite.calcite.values.WatchedText;
import dev.aragonite.dialect.function.Invocation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Spark's functions of regular expressions, which are Java's. */
public final class Regexes {
  private Regexes() {}

  private static Matcher matcher(Invocation call, String text, String regex) {
    return javaMatcher(call.context(), text, regex);
  }

  public static boolean matches(Invocation call, String text, String regex) {
    return matcher(call, text, regex).find();
  }

  public static String extract(Invocation call, String text, String regex, int group) {
    return groups(call, text, regex, group).findFirst().orElse("");
  }

  public static List<String> extractAll(Invocation call, String text, String regex, int group) {
    return groups(call, text, regex, group).toList();
  }

  private static Stream<String> groups(Invocation call, String text, String regex, int group) {
    return matcher(call, text, regex)
        .results()
        .map(
            match -> {
              checkArgument(
                  group >= 0 && group <= match.groupCount(),
                  "The pattern '%s' has no group %s",
                  regex,
                  group);
              return Objects.requireNonNullElse(match.group(group), "");
            });
  }

  /** Spark takes a group, and gives the position of the whole match all the same. */
  public static int position(Invocation call, String text, String regex, int unusedGroup) {
    Matcher matcher = matcher(call, text, regex);
    return matcher.find() ? matcher.start() + 1 : 0;
  }

  public static String replace(
      Invocation call, String text, String regex, String replacement, int position) {
    checkArgument(
        position > 0, "The position of regexp_replace must be positive, not %s", position);
    if (position > 1 && position > text.length()) {
      return text;
    }
    Matcher matcher = matcher(call, text, regex).region(position - 1, text.length());
    StringBuilder result = new StringBuilder();
    try {
      while (matcher.find()) {
        matcher.appendReplacement(result, replacement);
      }
    } catch (IndexOutOfBoundsException e) {
      throw new IllegalArgumentException(
          "The pattern '" + regex + "' lacks a group of '" + replacement + "'");
    }
    return matcher.appendTail(result).toString();
  }

  /** Into at most as many parts as a positive limit says. */
  public static List<String> split(Invocation call, String text, String regex, int limit) {
    // An empty pattern parts the characters, and leaves nothing after the last.
    String separator = regex.isEmpty() ? "(?=[^\\x{DC00}-\\x{DFFF}])" : regex;
    return Arrays.asList(
        matcher(call, "", separator)
            .pattern()
            .split(new WatchedText(text, call.context()), limit > 0 ? limit : -1));
  }

  public static Map<?, ?> toMap(
      Invocation call, String text, String betweenPairs, String withinPair) {
    return Entries.fromPairs(
        split(call, text, betweenPairs, -1).stream()
            .map(
                pair -> Arrays.asList(Arrays.copyOf(split(call, pair, withinPair, 2).toArray(), 2)))
            .toList());
  }
}
