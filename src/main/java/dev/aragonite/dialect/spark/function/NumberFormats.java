package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.expression.Expression;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers written by a format such as {@code $9,990.00MI}, or by a pattern of Java's. */
public final class NumberFormats {
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?<before>(?:S|MI)?\\$?)(?<whole>(?:[09]+(?:,[09]+)*)?)(?<point>\\.?)(?<fraction>[09]*)(?<after>\\$?(?:S|MI|PR)?)");

  private NumberFormats() {}

  /** The digits of a format, and the signs before and after them. */
  private record Format(String before, String whole, boolean point, int scale, String after) {
    static Format of(String written) {
      String text = written.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.');
      Matcher parts = SHAPE.matcher(text);
      checkArgument(
          parts.matches()
              && text.matches(".*[09].*")
              && !text.matches(".*(\\$.*\\$|S.*S|MI.*MI).*"),
          "'%s' is not a format for numbers",
          written);
      return new Format(
          parts.group("before"),
          parts.group("whole"),
          !parts.group("point").isEmpty(),
          parts.group("fraction").length(),
          parts.group("after"));
    }

    int wholeDigits() {
      return whole.replace(",", "").length();
    }

    /** From the first 0 on, digits must be there. */
    boolean isFixed() {
      return whole.startsWith("0");
    }
  }

  public static Expression toNumber(CallSite site) {
    try {
      Format format = Format.of(site.constant(1) instanceof String text ? text : "9");
      checkArgument(
          format.wholeDigits() + format.scale <= Decimals.most(site.types()),
          "it has too many digits");
      return site.run(
          NumberFormats.class,
          "read",
          site.types().decimal(format.wholeDigits() + format.scale, format.scale),
          site.operands());
    } catch (IllegalArgumentException e) {
      throw site.invalid("has a bad format: " + e.getMessage());
    }
  }

  public static BigDecimal read(String text, String written) {
    Format format = Format.of(written);
    Matcher parts =
        Pattern.compile(
                (format.after.endsWith("PR") ? "<?" : "")
                    + signs(format.before)
                    + "([0-9,]*)"
                    + (format.point ? "\\.?" : "")
                    + "([0-9]{0,"
                    + format.scale
                    + "})"
                    + signs(format.after))
            .matcher(CharMatcher.whitespace().removeFrom(text));
    boolean matches = parts.matches() && text.contains("<") == text.contains(">");
    String whole = matches ? parts.group(1) : "";
    String shape = format.whole.replace('0', '9');
    String given = whole.replaceAll("[0-9]", "9");
    checkArgument(
        matches
            && text.matches("(?s).*[0-9].*")
            && (format.isFixed() ? shape.equals(given) : shape.endsWith(given)),
        "'%s' does not match the format '%s'",
        text,
        written);
    BigDecimal value = new BigDecimal("0" + whole.replace(",", "") + "." + parts.group(2));
    return (CharMatcher.anyOf("-<").countIn(text) % 2 == 1) ? value.negate() : value;
  }

  private static String signs(String marks) {
    return marks.replace("$", "\\$").replace("S", "[+-]?").replace("MI", "-?").replace("PR", ">?");
  }

  public static String toChar(BigDecimal value, String written) {
    Format format = Format.of(written);
    BigDecimal size = value.abs().stripTrailingZeros();
    String digits = size.toBigInteger().signum() == 0 ? "" : size.toBigInteger().toString();
    boolean overflows = digits.length() > format.wholeDigits() || size.scale() > format.scale;
    StringBuilder number = new StringBuilder();
    int left = digits.length();
    for (int i = format.whole.length() - 1; i >= 0; i--) {
      boolean shown =
          left > 0
              || format.isFixed()
              || (format.whole.lastIndexOf('0', i) >= 0
                  && format.whole.lastIndexOf('0', i) > format.whole.lastIndexOf(',', i));
      if (format.whole.charAt(i) == ',') {
        number.append(shown && !overflows ? ',' : ' ');
      } else {
        number.append(overflows ? '#' : left > 0 ? digits.charAt(--left) : shown ? '0' : ' ');
      }
    }
    number.reverse().append(format.point ? format.scale == 0 ? " " : "." : "");
    if (format.scale > 0) {
      number.append(
          overflows
              ? "#".repeat(format.scale)
              : size.remainder(BigDecimal.ONE).setScale(format.scale).toPlainString().substring(2));
    }
    boolean negative = value.signum() < 0;
    String marks = marks(format.before, negative);
    if (format.after.endsWith("PR") && negative) {
      marks = "<" + marks;
    }
    // A sign stands next to the first digit, but a currency sign keeps its place.
    String text =
        marks.endsWith("$")
            ? marks + number
            : number.insert(CharMatcher.isNot(' ').indexIn(number + "."), marks).toString();
    return text.replace(" .", "0.") + marks(format.after, negative);
  }

  private static String marks(String marks, boolean negative) {
    return marks
        .replace("S", negative ? "-" : "+")
        .replace("MI", negative ? "-" : " ")
        .replace("PR", negative ? ">" : "  ");
  }

  public static @Nullable String withPlaces(Number value, int places) {
    return places < 0
        ? null
        : withPattern(value, "#,##0" + (places > 0 ? "." + Texts.repeat("0", places) : ""));
  }

  public static String withPattern(Number value, String pattern) {
    return new DecimalFormat(
            pattern.isEmpty() ? "#,##0" : pattern, DecimalFormatSymbols.getInstance(Locale.US))
        .format(value);
  }
}
