package dev.aragonite.dialect.postgresql;

import static com.google.common.base.Preconditions.checkArgument;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Nodes;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.jspecify.annotations.Nullable;

/** Functions of text, whose positions count code points from 1. */
public final class Texts {
  private Texts() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** From one position up to another, as far as the text has them. */
  private static String between(String text, long start, long end) {
    int first = (int) Math.min(Math.max(start - 1, 0), length(text));
    int last = (int) Math.min(Math.max(end - 1, first), length(text));
    return text.substring(text.offsetByCodePoints(0, first), text.offsetByCodePoints(0, last));
  }

  public static String substring(String text, int start) {
    return between(text, start, Long.MAX_VALUE);
  }

  public static String substring(String text, int start, int count) {
    checkArgument(count >= 0, "A substring cannot have a negative length");
    return between(text, start, (long) start + count);
  }

  public static String left(String text, int count) {
    return between(text, 1, 1L + count + (count < 0 ? length(text) : 0));
  }

  public static String right(String text, int count) {
    return between(text, 1L - count + (count < 0 ? 0 : length(text)), Long.MAX_VALUE);
  }

  /** Letter by letter, so that the length stays. */
  public static String lower(String text) {
    return new String(text.codePoints().map(Character::toLowerCase).toArray(), 0, length(text));
  }

  public static String upper(String text) {
    return new String(text.codePoints().map(Character::toUpperCase).toArray(), 0, length(text));
  }

  public static int strpos(String text, String part) {
    int index = text.indexOf(part);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }

  public static String replace(String text, String part, String with) {
    return part.isEmpty() ? text : text.replace(part, with);
  }

  /** The side is that of TRIM: BOTH, LEADING or TRAILING. */
  public static String trim(String side, String characters, String text) {
    return dev.aragonite.calcite.values.Texts.trim(
        SqlTrimFunction.Flag.valueOf(side), characters, text, true);
  }

  private static String padding(String text, int length, String fill) {
    int missing = length - length(text);
    return missing <= 0 || fill.isEmpty()
        ? ""
        : left(fill.repeat(missing / length(fill) + 1), missing);
  }

  public static String lpad(String text, int length, String fill) {
    return padding(text, length, fill) + between(text, 1, length + 1L);
  }

  public static String rpad(String text, int length, String fill) {
    return between(text, 1, length + 1L) + padding(text, length, fill);
  }

  public static String repeat(String text, int count) {
    return text.repeat(Math.max(0, count));
  }

  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  public static String splitPart(String text, String separator, int position) {
    checkArgument(position != 0, "The position of a part cannot be zero");
    return dev.aragonite.calcite.values.Texts.part(text, separator, position);
  }

  /** {@code concat} and {@code concat_ws} run if their operands can be written as text. */
  public static Expression concatenation(CallSite site) {
    RelDataType text = Kind.STRING.type(site.types());
    List<Expression> operands =
        Nodes.map(
            site.operands(),
            operand -> Kind.of(operand) == Kind.NULL ? site.cast(operand, text) : operand);
    boolean runs = operands.stream().allMatch(operand -> Output.converts(operand.dataType(), text));
    return site.run(
        runs ? Texts.class : null,
        site.name().equals("concat") ? "concat" : "separated",
        text,
        operands);
  }

  public static String concat(Invocation call, @Nullable Object... values) {
    return joined(call, "", 0, values);
  }

  public static String separated(Invocation call, String separator, @Nullable Object... values) {
    return joined(call, separator, 1, values);
  }

  private static String joined(
      Invocation call, String separator, int first, @Nullable Object[] values) {
    StringJoiner text = new StringJoiner(separator);
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value != null) {
        text.add(
            value instanceof Boolean truth
                ? truth ? "t" : "f"
                : value instanceof String padded
                    ? padded
                    : Output.text(value, call.operand(first + i)));
      }
    }
    return text.toString();
  }

  /** {@code string_agg}: each value but the first comes after its own separator. */
  public static String aggregate(List<String> values, List<@Nullable String> separators) {
    StringBuilder text = new StringBuilder(values.get(0));
    for (int i = 1; i < values.size(); i++) {
      text.append(Objects.toString(separators.get(i), "")).append(values.get(i));
    }
    return text.toString();
  }

  /** {@code ||} of text and a value of another type. */
  public static Expression appended(CallSite site) {
    RelDataType text = Kind.STRING.type(site.types());
    return site.host(
        SqlStdOperatorTable.CONCAT,
        Nodes.map(site.written(), part -> site.explicitCast(part, text)));
  }

  public static boolean startsWith(String text, String start) {
    return text.startsWith(start);
  }
}
