package dev.aragonite.calcite.values;

import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.linq4j.function.Deterministic;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.jspecify.annotations.Nullable;

/** Functions of text that count characters, where Calcite's count UTF-16 units. */
@Deterministic
public final class Texts {
  /** Well within the longest Java string. */
  private static final int LONGEST = 1 << 28;

  private Texts() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** The index after so many characters, or the nearer end of the text. */
  static int index(String text, long characters) {
    int length = length(text);
    int count = (int) Math.max(0, Math.min(length, characters));
    return length == text.length() ? count : text.offsetByCodePoints(0, count);
  }

  public static String left(String text, long count) {
    return text.substring(0, index(text, count));
  }

  public static String right(String text, long count) {
    return text.substring(index(text, length(text) - Math.max(0, count)));
  }

  public static String substring(String text, long start) {
    return text.substring(index(text, Math.max(1, start) - 1));
  }

  public static String substring(String text, long start, long length) {
    if (length < 0) {
      throw new IllegalArgumentException("The length of a substring is negative: " + length);
    }
    return substring(left(text, Math.max(1, LongMath.saturatedAdd(start, length)) - 1), start);
  }

  /** A position that has no part gives empty text; a negative one counts from the end. */
  public static String part(String text, String separator, long position) {
    List<String> parts =
        separator.isEmpty() ? List.of(text) : Splitter.on(separator).splitToList(text);
    long index = position > 0 ? position - 1 : parts.size() + position;
    return index < 0 || index >= parts.size() ? "" : parts.get((int) index);
  }

  public static String overlay(String text, String part, long start) {
    return overlay(text, part, start, length(part));
  }

  /** The place and the length may reach past the end of the text. */
  public static String overlay(String text, String part, long start, long length) {
    if (start < 1) {
      throw new IllegalArgumentException("OVERLAY starts at position 1 or later, not " + start);
    }
    return left(text, start - 1) + part + substring(text, LongMath.saturatedAdd(start, length));
  }

  public static String pad(String text, long length, boolean before) {
    return pad(text, length, " ", before);
  }

  public static String pad(String text, long length, String fill, boolean before) {
    if (length < 0 || length > LONGEST || fill.isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot pad to a length of %d with '%s'".formatted(length, fill));
    }
    int missing = (int) length - length(text);
    if (missing <= 0) {
      return left(text, length);
    }
    String padding = left(fill.repeat(missing / length(fill) + 1), missing);
    return before ? padding + text : text + padding;
  }

  public static int position(String part, String text) {
    return positionOf(text.indexOf(part), text);
  }

  public static int position(String part, String text, long from) {
    return position(part, text, from, 1);
  }

  /** A negative start counts from the end of the text, and searches backwards. */
  public static int position(String part, String text, long from, long occurrence) {
    if (from == 0 || occurrence < 1) {
      throw new IllegalArgumentException(
          "Cannot seek occurrence %d from position %d".formatted(occurrence, from));
    }
    long before = from > 0 ? from - 1 : length(text) + from;
    if (before < 0 || before > length(text)) {
      return 0;
    }
    int step = Long.signum(from);
    int found = index(text, before) - step;
    for (long count = 0; count < occurrence; count++) {
      int next = step > 0 ? text.indexOf(part, found + 1) : text.lastIndexOf(part, found - 1);
      if (next < 0 || next == found) {
        return 0;
      }
      found = next;
    }
    return positionOf(found, text);
  }

  /** The position in SQL of an index, or 0 for none. */
  static int positionOf(int index, String text) {
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }

  public static String trim(
      SqlTrimFunction.Flag side, String characters, String text, boolean allowsSeveral) {
    if (!allowsSeveral && length(characters) != 1) {
      throw new IllegalArgumentException("TRIM takes one character, not '" + characters + "'");
    }
    int start = 0;
    int end = text.length();
    while (side.getRight() > 0 && end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    while (side.getLeft() > 0 && start < end && characters.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    return text.substring(start, end);
  }

  public static String translate(String text, String from, String to) {
    StringBuilder result = new StringBuilder();
    for (int character : text.codePoints().toArray()) {
      int position = positionOf(from.indexOf(character), from);
      result.append(position == 0 ? Character.toString(character) : substring(to, position, 1));
    }
    return result.toString();
  }

  /** Calcite knows only the letters of ASCII. */
  public static String initcap(String text) {
    StringBuilder result = new StringBuilder();
    boolean inWord = false;
    for (int character : text.codePoints().toArray()) {
      result.appendCodePoint(
          inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
      inWord = Character.isLetterOrDigit(character);
    }
    return result.toString();
  }

  public static @Nullable List<@Nullable String> split(
      @Nullable String text, @Nullable String delimiter) {
    return split(text, delimiter, null);
  }

  /** Calcite takes the delimiter for a regular expression, and drops empty parts at the end. */
  public static @Nullable List<@Nullable String> split(
      @Nullable String text, @Nullable String delimiter, @Nullable String ofNull) {
    if (text == null) {
      return null;
    }
    List<@Nullable String> parts = new ArrayList<>();
    if (delimiter == null) {
      text.codePoints().forEach(character -> parts.add(Character.toString(character)));
    } else if (delimiter.isEmpty()) {
      parts.add(text);
    } else if (!text.isEmpty()) {
      parts.addAll(Splitter.on(delimiter).splitToList(text));
    }
    parts.replaceAll(part -> Objects.equals(part, ofNull) ? null : part);
    return parts;
  }
}
