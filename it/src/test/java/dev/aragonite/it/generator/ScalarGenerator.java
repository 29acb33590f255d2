package dev.aragonite.it.generator;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Makes scalar expressions over the table {@code edge}, from the table of calls. */
final class ScalarGenerator {
  /**
   * An expression, as each database is given it.
   *
   * @param result the name of a type, or of a way to compare numbers
   * @param operands PostgreSQL's form of each call inside; a row on which one fails proves nothing
   * @param parameters the value of each {@code ?} in our form, as SQL
   */
  record Scalar(
      String result,
      String ours,
      String theirs,
      List<String> operands,
      List<String> parameters,
      Call call) {
    String shown(String form) {
      ScalarType type = ScalarType.ALL.get(result);
      return type == null ? form : type.shown(form);
    }
  }

  /** A line of the table, for one type in place of T; the difference is empty for most. */
  record Call(String result, String ours, @Nullable String theirs, String difference) {
    /** Whether it reads other rows, and so is no operand and has no place in DML. */
    boolean readsTable() {
      return ours.contains(" OVER ") || ours.contains("SELECT");
    }
  }

  private static final String DIFFERS = "# Differs: ";

  static final List<List<Call>> LINES = read();

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
  private static final String TYPES_OF_LITERALS =
      "BOOLEAN|INTEGER|DECIMAL.*|VARCHAR|DATE|TIME.*|INTERVAL.*";
  private static final String NOT_BOUND = "INTERVAL.*|.*ARRAY|UUID";
  private static final Pattern REPEAT = Pattern.compile("\\$(\\d)");

  private ScalarGenerator() {}

  private static List<List<Call>> read() {
    List<List<Call>> lines = new ArrayList<>();
    String difference = "";
    for (String line : ScalarType.lines("scalar-calls.txt")) {
      if (line.isBlank() || line.startsWith("#")) {
        difference =
            line.startsWith(DIFFERS)
                ? line.substring(DIFFERS.length())
                : line.isBlank() ? "" : difference;
        continue;
      }
      List<String> fields = ScalarType.fields(line);
      String[] result = fields.get(0).split(" ");
      List<Call> calls = new ArrayList<>();
      for (ScalarType type : ScalarType.named(result.length > 1 ? result[1] : "bool")) {
        calls.add(
            new Call(
                result[0].equals("T") ? type.name() : result[0],
                fields.get(1).replaceAll("\\{T\\b(?=[ }])", "{" + type.name()),
                fields.size() > 2 ? fields.get(2) : null,
                difference));
      }
      lines.add(calls);
    }
    return lines;
  }

  /** Any call, with calls as some of its operands. */
  static Scalar any(Choices choices) {
    return fill(choices.among(choices.among(LINES)), choices, choices.below(3));
  }

  /** A call of the type that reads one row, or a column if there is none. */
  static Scalar of(ScalarType type, Choices choices, int depth) {
    List<Call> calls =
        LINES.stream()
            .flatMap(List::stream)
            .filter(call -> call.result.equals(type.name()) && !call.readsTable())
            .toList();
    Call column = new Call(type.name(), "{" + type.name() + " column}", null, "");
    return fill(calls.isEmpty() ? column : choices.among(calls), choices, depth);
  }

  private static Scalar fill(Call call, Choices choices, int depth) {
    List<String> operands = new ArrayList<>();
    List<String> parameters = new ArrayList<>();
    List<String> theirParts = new ArrayList<>();
    String ours =
        replace(
            PLACEHOLDER,
            call.ours,
            placeholder -> {
              String[] words = placeholder.split(" ");
              if (placeholder.contains("/")) {
                theirParts.add(choices.among(placeholder.split("/")));
                return Util.last(theirParts);
              }
              ScalarType type = choices.among(ScalarType.named(words[0]));
              if (words.length > 1 || choices.percent(50)) {
                theirParts.add(
                    placeholder.endsWith(" type") ? type.sql() : type.column(choices.below(2)));
              } else if (depth > 0 && choices.percent(60)) {
                Scalar operand = of(type, choices, depth - 1);
                operands.addAll(operand.operands);
                operands.add(operand.shown(operand.theirs));
                parameters.addAll(operand.parameters);
                theirParts.add(operand.theirs);
                return operand.ours;
              } else {
                String value = choices.among(type.values());
                if (choices.percent(30) && type.sql().matches(TYPES_OF_LITERALS)) {
                  theirParts.add(type.cast(value));
                  return "(" + value + ")";
                }
                theirParts.add(type.value(choices));
                if (choices.percent(40) && !type.sql().matches(NOT_BOUND)) {
                  parameters.add(Util.last(theirParts));
                  return type.cast("?");
                }
              }
              return Util.last(theirParts);
            });
    Iterator<String> parts = theirParts.iterator();
    String theirs =
        call.theirs == null
            ? replace(PLACEHOLDER, call.ours, placeholder -> parts.next())
            : replace(REPEAT, call.theirs, number -> theirParts.get(Integer.parseInt(number) - 1));
    ScalarType type = ScalarType.ALL.get(call.result);
    return new Scalar(
        call.result,
        "(" + ours + ")",
        type == null ? "(" + theirs + ")" : type.cast(theirs),
        operands,
        parameters,
        call);
  }

  private static String replace(Pattern pattern, String text, UnaryOperator<String> replacement) {
    return pattern
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(replacement.apply(match.group(1))));
  }
}
