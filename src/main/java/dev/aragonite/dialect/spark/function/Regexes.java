package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spark's functions of regular expressions, which are Java's. */
public final class Regexes {
  private static final Cache<String, Pattern> PATTERNS =
      CacheBuilder.newBuilder().maximumSize(256).build();

  private Regexes() {}

  private static Pattern compiled(String regex) {
    return PATTERNS.asMap().computeIfAbsent(regex, Pattern::compile);
  }

  public static boolean matches(String text, String regex) {
    return compiled(regex).matcher(text).find();
  }

  public static String extract(String text, String regex, int group) {
    return groups(text, regex, group).findFirst().orElse("");
  }

  public static List<String> extractAll(String text, String regex, int group) {
    return groups(text, regex, group).toList();
  }

  private static Stream<String> groups(String text, String regex, int group) {
    return compiled(regex)
        .matcher(text)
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
  public static int position(String text, String regex, int unusedGroup) {
    Matcher matcher = compiled(regex).matcher(text);
    return matcher.find() ? matcher.start() + 1 : 0;
  }

  public static String replace(String text, String regex, String replacement, int position) {
    checkArgument(
        position > 0, "The position of regexp_replace must be positive, not %s", position);
    if (position > 1 && position > text.length()) {
      return text;
    }
    Matcher matcher = compiled(regex).matcher(text).region(position - 1, text.length());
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
  public static List<String> split(String text, String regex, int limit) {
    // An empty pattern parts the characters, and leaves nothing after the last.
    Pattern separator = compiled(regex.isEmpty() ? "(?=[^\\x{DC00}-\\x{DFFF}])" : regex);
    return Arrays.asList(separator.split(text, limit > 0 ? limit : -1));
  }

  public static Map<?, ?> toMap(String text, String betweenPairs, String withinPair) {
    return Entries.fromPairs(
        split(text, betweenPairs, -1).stream()
            .map(pair -> Arrays.asList(Arrays.copyOf(split(pair, withinPair, 2).toArray(), 2)))
            .toList());
  }
}
