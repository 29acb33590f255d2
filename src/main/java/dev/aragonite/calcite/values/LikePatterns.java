package dev.aragonite.calcite.values;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.DataContext;

/** LIKE and SIMILAR TO. */
public final class LikePatterns {
  private static final int NO_ESCAPE = -1;
  private static final Pattern NAMED_CLASS = Pattern.compile("\\[:\\p{Alpha}+:]");

  private LikePatterns() {}

  public static boolean like(DataContext context, String text, String pattern, boolean anyCase) {
    return like(context, text, pattern, "", anyCase);
  }

  /**
   * The part after each {@code %} is matched at the first place where it fits, and never tried
   * again. Calcite's regular expression tries every combination of places.
   */
  public static boolean like(
      DataContext context, String value, String pattern, String escapeText, boolean anyCase) {
    int escape = escape(escapeText, pattern, "%_");
    WatchedText text = new WatchedText(value, context);
    int place = 0;
    int part = -1;
    int partStart = 0;
    for (int at = 0; at < text.length(); ) {
      int wanted = place < pattern.length() ? pattern.codePointAt(place) : Integer.MIN_VALUE;
      boolean escaped = wanted == escape;
      if (escaped) {
        place += Character.charCount(escape);
        wanted = pattern.codePointAt(place);
      }
      place += Character.charCount(wanted);
      int found = Character.codePointAt(text, at);
      if (wanted == '%' && !escaped) {
        part = place;
        partStart = at;
      } else if (wanted == found
          || (wanted == '_' && !escaped)
          || (anyCase && Character.toLowerCase(wanted) == Character.toLowerCase(found))) {
        at += Character.charCount(found);
      } else if (part < 0) {
        return false;
      } else {
        place = part;
        partStart += Character.charCount(value.codePointAt(partStart));
        at = partStart;
      }
    }
    while (place < pattern.length() && pattern.charAt(place) == '%' && escape != '%') {
      place++;
    }
    return place == pattern.length();
  }

  /** The escape character, which in the pattern must stand before itself or a special one. */
  private static int escape(String text, String pattern, String special) {
    if (text.isEmpty()) {
      return NO_ESCAPE;
    } else if (Texts.length(text) > 1) {
      throw new IllegalArgumentException("ESCAPE takes one character, not '" + text + "'");
    }
    for (int at = pattern.indexOf(text); at >= 0; at = pattern.indexOf(text, at)) {
      at += text.length();
      if (pattern.startsWith(text, at)) {
        at += text.length();
      } else if (at == pattern.length() || special.indexOf(pattern.charAt(at)) < 0) {
        throw new IllegalArgumentException("Invalid escape sequence in '" + pattern + "'");
      }
    }
    return text.codePointAt(0);
  }

  public static boolean similar(DataContext context, String text, String pattern) {
    return similar(context, text, pattern, "");
  }

  public static boolean similar(DataContext context, String text, String pattern, String escape) {
    return Regexes.compiled(List.of(pattern, escape), () -> regex(pattern, escape))
        .matcher(new WatchedText(text, context))
        .matches();
  }

  /** Calcite leaves {@code .} and {@code ^} the meanings that they have in Java. */
  private static Pattern regex(String pattern, String escapeText) {
    int escape = escape(escapeText, pattern, "[]()|^-+*_%?{}");
    StringBuilder regex = new StringBuilder();
    Matcher named = NAMED_CLASS.matcher(pattern);
    int setStart = -1;
    for (int at = 0; at < pattern.length(); at = pattern.offsetByCodePoints(at, 1)) {
      int character = pattern.codePointAt(at);
      boolean inSet = setStart >= 0;
      if (character == escape) {
        at += escapeText.length();
        regex.append(literal(pattern.codePointAt(at)));
      } else if (inSet && named.region(at, pattern.length()).lookingAt()) {
        regex.append(Regexes.withJavaClasses(named.group()));
        at = named.end() - 1;
      } else if (inSet) {
        boolean special =
            character == ']' || character == '-' || (character == '^' && at == setStart);
        regex.append(special ? Character.toString(character) : literal(character));
        setStart = character == ']' ? -1 : setStart;
      } else {
        setStart = character == '[' ? at + 1 : -1;
        regex.append(
            switch (character) {
              case '%' -> "(?:.*)";
              case '_' -> ".";
              case '(' -> "(?:";
              case '[', ')', '|', '*', '+', '?', '{', '}', ',' -> Character.toString(character);
              default -> literal(character);
            });
      }
    }
    return Pattern.compile(regex.toString(), Pattern.DOTALL);
  }

  private static String literal(int character) {
    return Character.isLetterOrDigit(character)
        ? Character.toString(character)
        : "\\x{" + Integer.toHexString(character) + "}";
  }
}
