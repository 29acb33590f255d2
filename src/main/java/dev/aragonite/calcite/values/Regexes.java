package dev.aragonite.calcite.values;

import com.google.common.base.Strings;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.DataContext;
import org.jspecify.annotations.Nullable;

/** Regular expressions that stop with their statement, and whose positions count characters. */
public final class Regexes {
  private static final int MAX_PATTERNS = 1_000;
  private static final Cache<List<Object>, Pattern> PATTERNS =
      CacheBuilder.newBuilder().maximumSize(MAX_PATTERNS).build();
  private static final Pattern POSIX_CLASS =
      Pattern.compile(
          "(?i)\\[:(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|whitespace|xdigit):]");
  private static final Pattern NEGATED_SET = Pattern.compile("(?<!\\\\)\\[\\^");
  private static final Pattern BACK_REFERENCE = Pattern.compile("\\\\([\\d&\\\\])");

  private Regexes() {}

  static Pattern compiled(List<Object> key, Supplier<Pattern> compile) {
    Pattern pattern = PATTERNS.getIfPresent(key);
    if (pattern == null) {
      try {
        pattern = compile.get();
      } catch (PatternSyntaxException e) {
        throw new IllegalArgumentException(
            "'%s' is not a valid pattern: %s".formatted(key.get(0), e.getDescription()));
      }
      PATTERNS.put(key, pattern);
    }
    return pattern;
  }

  /** A matcher of one of Java's own patterns, which stops with the statement. */
  public static Matcher javaMatcher(DataContext context, String text, String regex) {
    return compiled(List.of(regex), () -> Pattern.compile(regex))
        .matcher(new WatchedText(text, context));
  }

  /** Java would read {@code [:digit:]} as a set of six characters. */
  static String withJavaClasses(String regex) {
    return POSIX_CLASS.matcher(regex).replaceAll("\\\\p{Is$1}");
  }

  private static Matcher matcher(DataContext context, String text, String regex, int flags) {
    return compiled(
            List.of(regex, flags),
            () -> Pattern.compile(withJavaClasses(regex), flags | Pattern.UNICODE_CASE))
        .matcher(new WatchedText(text, context));
  }

  /** In PostgreSQL a dot matches a line break unless a flag says otherwise; elsewhere, reversed. */
  private static int flags(String letters, boolean posix) {
    int flags = posix ? Pattern.DOTALL : 0;
    for (int i = 0; i < letters.length(); i++) {
      char letter = letters.charAt(i);
      flags =
          switch (letter) {
            case 'i' -> flags | Pattern.CASE_INSENSITIVE;
            case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
            case 'm', 'n' ->
                posix
                    ? (flags & ~Pattern.DOTALL) | Pattern.MULTILINE
                    : flags | (letter == 'm' ? Pattern.MULTILINE : Pattern.DOTALL);
            case 's' -> posix ? flags | Pattern.DOTALL : flags & ~Pattern.DOTALL;
            case 'g' -> flags;
            default ->
                throw new IllegalArgumentException(
                    "'" + letter + "' is not a flag of a regular expression");
          };
    }
    return flags;
  }

  public static boolean contains(DataContext context, String text, String regex) {
    return contains(context, text, regex, "");
  }

  public static boolean contains(DataContext context, String text, String regex, String flags) {
    return matcher(context, text, regex, flags(flags, false)).find();
  }

  public static boolean posix(
      DataContext context, String text, String regex, String flags, boolean wanted) {
    return matcher(context, text, regex, flags(flags, true)).find() == wanted;
  }

  /** A matcher whose result is its one group, or else all that it matches. */
  private static Matcher extractor(DataContext context, String text, String regex) {
    Matcher matcher = matcher(context, text, regex, 0);
    if (matcher.groupCount() > 1) {
      throw new IllegalArgumentException("'" + regex + "' has more than one capturing group");
    }
    return matcher;
  }

  /** After an empty match Java moves on by one UTF-16 unit, which may be half a character. */
  private static boolean next(Matcher matcher, String text) {
    if (!matcher.find()) {
      return false;
    }
    int start = matcher.start();
    return start == 0 || Character.isBmpCodePoint(text.codePointAt(start - 1)) || matcher.find();
  }

  private static boolean find(Matcher matcher, String text, long from, long occurrence) {
    if (from < 1 || occurrence < 1) {
      throw new IllegalArgumentException(
          "Cannot seek occurrence %d from position %d".formatted(occurrence, from));
    }
    matcher.region(Texts.index(text, from - 1), text.length());
    boolean found = from <= Texts.length(text);
    for (long count = 0; found && count < occurrence; count++) {
      found = next(matcher, text);
    }
    return found;
  }

  public static @Nullable String extract(
      DataContext context, String text, String regex, long from, long occurrence) {
    Matcher matcher = extractor(context, text, regex);
    return find(matcher, text, from, occurrence) ? matcher.group(matcher.groupCount()) : null;
  }

  public static List<String> extractAll(DataContext context, String text, String regex) {
    return extractor(context, text, regex)
        .results()
        .map(match -> match.group(match.groupCount()))
        .filter(Objects::nonNull)
        .toList();
  }

  public static int position(
      DataContext context, String text, String regex, long from, long occurrence, long after) {
    if (after != 0 && after != 1) {
      throw new IllegalArgumentException("A match has the ends 0 and 1, not " + after);
    }
    Matcher matcher = extractor(context, text, regex);
    int group = matcher.groupCount();
    return !regex.isEmpty() && find(matcher, text, from, occurrence)
        ? Texts.positionOf(after == 0 ? matcher.start(group) : matcher.end(group), text)
        : 0;
  }

  public static String replace(
      DataContext context, String text, String regex, String with, long from, Object last) {
    return last instanceof Number occurrence
        ? replace(context, text, regex, with, from, occurrence.longValue(), "")
        : replace(context, text, regex, with, from, 0, last.toString());
  }

  /** Replaces one occurrence, or all for 0; the replacement names a group as {@code $1}. */
  public static String replace(
      DataContext context,
      String text,
      String regex,
      String with,
      long from,
      long occurrence,
      String flags) {
    if (from < 1 || from > Texts.length(text) + 1) {
      throw new IllegalArgumentException("Position " + from + " is outside the text");
    }
    StringBuilder result = new StringBuilder(Texts.left(text, from - 1));
    String rest = Texts.substring(text, from);
    Matcher matcher = matcher(context, rest, regex, flags(flags, false));
    try {
      for (long count = 1;
          (occurrence == 0 || count <= occurrence) && next(matcher, rest);
          count++) {
        if (count >= occurrence) {
          matcher.appendReplacement(result, with);
        }
      }
    } catch (IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("'" + with + "' names a group that the pattern lacks");
    }
    return matcher.appendTail(result).toString();
  }

  public static String replacePosix(
      DataContext context, String text, String regex, String with, String flags) {
    int mode = flags(flags, true);
    // Where a dot matches no line break, nor does a negated set.
    String sets =
        (mode & Pattern.DOTALL) == 0 ? NEGATED_SET.matcher(regex).replaceAll("$0[\n]") : regex;
    return replaced(matcher(context, text, sets, mode), text, with, flags.contains("g"));
  }

  public static String replaceAll(DataContext context, String text, String regex, String with) {
    return replaced(matcher(context, text, regex, 0), text, with, true);
  }

  /** The replacement names a group as {@code \1}, and the whole match as {@code \&}. */
  private static String replaced(Matcher matcher, String text, String with, boolean all) {
    StringBuilder result = new StringBuilder();
    for (boolean more = true; more && next(matcher, text); more = all) {
      matcher.appendReplacement(result, "");
      result.append(
          BACK_REFERENCE
              .matcher(with)
              .replaceAll(name -> Matcher.quoteReplacement(named(name.group(1), matcher))));
    }
    return matcher.appendTail(result).toString();
  }

  private static String named(String name, MatchResult match) {
    if (name.equals("\\")) {
      return name;
    }
    int group = name.equals("&") ? 0 : Integer.parseInt(name);
    return group > match.groupCount() ? "" : Strings.nullToEmpty(match.group(group));
  }
}
