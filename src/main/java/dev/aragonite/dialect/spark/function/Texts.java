package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.jspecify.annotations.Nullable;

/** Spark's functions on strings, which count code points, and on bytes taken as characters. */
public final class Texts {
  private static final int LONGEST = 100_000_000;

  private Texts() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  public static String concat(String... parts) {
    return String.join("", parts);
  }

  public static String concatWs(String separator, @Nullable Object... parts) {
    return Stream.of(parts)
        .flatMap(part -> part instanceof List<?> array ? array.stream() : Stream.of(part))
        .filter(Objects::nonNull)
        .map(Object::toString)
        .collect(Collectors.joining(separator));
  }

  public static int ascii(String text) {
    return text.isEmpty() ? 0 : text.codePointAt(0);
  }

  public static String chr(long code) {
    return code < 0 ? "" : Character.toString((int) (code % 256));
  }

  public static @Nullable Object elt(int position, @Nullable Object... choices) {
    checkArgument(
        position >= 1 && position <= choices.length,
        "elt has %s choices, so none at %s",
        choices.length,
        position);
    return choices[position - 1];
  }

  public static int findInSet(String item, String list) {
    return Splitter.on(',').splitToList(list).indexOf(item) + 1;
  }

  public static String format(String format, @Nullable Object... values) {
    checkArgument(!format.contains("%0$"), "The arguments of a format count from 1");
    return String.format(Locale.US, format, values);
  }

  public static String initcap(String text) {
    return Splitter.on(' ')
        .splitToStream(text.toLowerCase(Locale.ROOT))
        .map(
            word ->
                word.isEmpty()
                    ? word
                    : Character.toString(Character.toTitleCase(word.codePointAt(0)))
                        + substring(word, 2, word.length()))
        .collect(Collectors.joining(" "));
  }

  /** A negative start counts from the end, and searches backward. */
  public static int instr(String text, String part, int start, int occurrence) {
    checkArgument(
        occurrence > 0, "The occurrence that instr looks for must be positive, not %s", occurrence);
    int length = length(text);
    if (start == 0 || part.isEmpty() || Math.abs((long) start) > length) {
      return part.isEmpty() ? 1 : 0;
    }
    int step = Integer.signum(start);
    int at = text.offsetByCodePoints(0, start > 0 ? start - 1 : length + start) - step;
    for (int i = 0; i < occurrence; i++) {
      at = start > 0 ? text.indexOf(part, at + step) : text.lastIndexOf(part, at + step);
      if (at < 0) {
        return 0;
      }
    }
    return text.codePointCount(0, at) + 1;
  }

  public static @Nullable Integer locate(
      @Nullable String part, @Nullable String text, @Nullable Integer start) {
    if (start == null) {
      return 0;
    }
    return part == null || text == null ? null : start < 1 ? 0 : instr(text, part, start, 1);
  }

  /** Position 0 is the first, like 1; a negative one counts from the end. */
  public static String substring(String text, int position, int count) {
    int length = length(text);
    long start = position > 0 ? position - 1 : position < 0 ? length + position : 0;
    long end = Math.min(length, start + count);
    start = Math.max(0, start);
    return start >= end
        ? ""
        : text.substring(
            text.offsetByCodePoints(0, (int) start), text.offsetByCodePoints(0, (int) end));
  }

  public static String right(String text, int count) {
    return count <= 0 ? "" : substring(text, -count, Integer.MAX_VALUE);
  }

  public static String overlay(String text, String part, int position, int count) {
    return substring(text, 1, position - 1)
        + part
        + substring(text, position + (count < 0 ? length(part) : count), Integer.MAX_VALUE);
  }

  public static String substringIndex(String text, String delimiter, int count) {
    if (count == 0 || delimiter.isEmpty()) {
      return "";
    }
    int at = count > 0 ? -1 : text.length();
    for (long i = Math.abs((long) count); i > 0; i--) {
      at = count > 0 ? text.indexOf(delimiter, at + 1) : text.lastIndexOf(delimiter, at - 1);
      if (at < 0) {
        return text;
      }
    }
    return count > 0 ? text.substring(0, at) : text.substring(at + delimiter.length());
  }

  public static Object splitPart(String text, String delimiter, int position) {
    List<String> parts =
        delimiter.isEmpty() ? List.of(text) : Splitter.on(delimiter).splitToList(text);
    return Objects.requireNonNullElse(Elements.tryElementAt(parts, position), "");
  }

  public static String trim(String side, String characters, String text) {
    checkArgument(
        List.of("BOTH", "LEADING", "TRAILING").contains(side), "trim takes one or two arguments");
    return dev.aragonite.calcite.values.Texts.trim(
        SqlTrimFunction.Flag.valueOf(side), characters, text, true);
  }

  public static String lpad(String text, int length, String pad) {
    return padding(text, length, pad) + substring(text, 1, length);
  }

  public static String rpad(String text, int length, String pad) {
    return substring(text, 1, length) + padding(text, length, pad);
  }

  private static String padding(String text, int length, String pad) {
    int missing = Math.max(0, length) - length(text);
    return missing <= 0 || pad.isEmpty()
        ? ""
        : substring(repeat(pad, (missing - 1) / length(pad) + 1), 1, missing);
  }

  public static String repeat(String text, int count) {
    checkArgument(
        (long) text.length() * count <= LONGEST,
        "The string would be past the limit of %s characters",
        LONGEST);
    return text.repeat(Math.max(0, count));
  }

  public static String replace(String text, String part, String replacement) {
    return part.isEmpty() ? text : text.replace(part, replacement);
  }

  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  public static String quote(String text) {
    return "'" + text.replace("'", "\\'") + "'";
  }

  public static String translate(String text, String from, String to) {
    int[] sources = from.codePoints().toArray();
    return mapped(
        text,
        code -> {
          int position = Ints.indexOf(sources, code);
          return position < 0 ? null : substring(to, position + 1, 1);
        });
  }

  public static String mask(
      String text,
      @Nullable String upper,
      @Nullable String lower,
      @Nullable String digit,
      @Nullable String other) {
    checkArgument(
        Stream.of(upper, lower, digit, other).allMatch(each -> each == null || each.length() == 1),
        "mask takes single characters");
    return mapped(
        text,
        code ->
            switch (Character.getType(code)) {
              case Character.UPPERCASE_LETTER -> upper;
              case Character.LOWERCASE_LETTER -> lower;
              case Character.DECIMAL_DIGIT_NUMBER -> digit;
              default -> other;
            });
  }

  /** A character for which there is no replacement stays. */
  private static String mapped(String text, IntFunction<@Nullable String> replacement) {
    return text.codePoints()
        .mapToObj(
            code -> Objects.requireNonNullElse(replacement.apply(code), Character.toString(code)))
        .collect(Collectors.joining());
  }

  public static boolean luhnCheck(String digits) {
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int value = Character.digit(digits.charAt(digits.length() - 1 - i), 10) * (1 + i % 2);
      if (value < 0) {
        return false;
      }
      sum += value / 10 + value % 10;
    }
    return !digits.isEmpty() && sum % 10 == 0;
  }

  public static List<List<String>> sentences(
      String text, @Nullable String language, @Nullable String country) {
    Locale locale =
        language == null || language.isEmpty()
            ? Locale.US
            : Locale.forLanguageTag(language + "-" + country);
    return pieces(text, BreakIterator.getSentenceInstance(locale)).stream()
        .map(
            sentence ->
                pieces(sentence, BreakIterator.getWordInstance(locale)).stream()
                    .filter(word -> Character.isLetterOrDigit(word.charAt(0)))
                    .toList())
        .toList();
  }

  private static List<String> pieces(String text, BreakIterator breaks) {
    breaks.setText(text);
    List<String> pieces = new ArrayList<>();
    for (int start = 0; breaks.next() != BreakIterator.DONE; start = breaks.current()) {
      pieces.add(text.substring(start, breaks.current()));
    }
    return pieces;
  }
}
