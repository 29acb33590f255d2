package dev.aragonite.it.generator;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Makes a window call. One that counts rows orders them so that those which tie are the same. */
final class WindowGenerator {
  /**
   * A call and its type.
   *
   * @param definition the WINDOW clause that it needs, or empty
   */
  record Call(String sql, ValueType type, String definition) {}

  private static final List<String> FRAMES =
      List.of(
          "UNBOUNDED PRECEDING AND CURRENT ROW",
          "CURRENT ROW AND UNBOUNDED FOLLOWING",
          "UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING",
          "1 PRECEDING AND CURRENT ROW",
          "1 PRECEDING AND 1 FOLLOWING",
          "2 PRECEDING AND 1 PRECEDING",
          "1 FOLLOWING AND UNBOUNDED FOLLOWING");
  private static final int FRAMES_WITHOUT_OFFSETS = 3;

  private final QueryGenerator queries;
  private final Scope scope;
  private final List<Term> identity;

  WindowGenerator(QueryGenerator queries, Scope scope, List<Term> identity) {
    this.queries = queries;
    this.scope = scope;
    this.identity = identity;
  }

  Call call(Choices choices) {
    Choices keys = choices.part();
    String partition = keys.percent(55) ? "PARTITION BY " + key(keys.part()) : "";
    if (!partition.isEmpty() && keys.percent(30)) {
      partition += ", " + key(keys.part());
    }
    Term argument = choices.among(scope.local());
    String value = queries.expressions.around(choices.part(), scope, argument);
    boolean counting = choices.percent(30);
    String aggregate =
        (counting ? "COUNT" : AggregateGenerator.function(choices, argument.type()))
            + "("
            + value
            + ")";
    if (choices.percent(12)) {
      aggregate += " FILTER (WHERE " + queries.expressions.predicate(choices.part(), scope) + ")";
    }
    ValueType type = counting ? ValueType.INTEGER : argument.type();
    Choices order = choices.part();
    return switch (choices.below(9)) {
      case 0 -> over(choices, aggregate, type, partition);
      case 1 -> over(choices, aggregate, type, partition + order(order, false));
      case 2 -> over(choices, aggregate, type, partition + rangeFrame(order));
      case 3, 4 -> over(choices, aggregate, type, partition + rowsFrame(order));
      case 5 ->
          over(
              choices,
              choices.among("RANK()", "DENSE_RANK()"),
              ValueType.INTEGER,
              partition + order(order, false));
      case 6 ->
          over(
              choices,
              choices.among("ROW_NUMBER()", "NTILE(2)"),
              ValueType.INTEGER,
              partition + order(order, true));
      case 7 -> {
        String function =
            choices
                .among("LAG(%s)", "LEAD(%s)", "LAG(%s, 2)", "LEAD(%s, 1, %1$s)")
                .formatted(value);
        yield over(choices, function, argument.type(), partition + order(order, true));
      }
      default -> {
        String function = choices.among("FIRST_VALUE(%s)", "LAST_VALUE(%s)", "NTH_VALUE(%s, 2)");
        yield over(
            choices, function.formatted(value), argument.type(), partition + rowsFrame(order));
      }
    };
  }

  private Call over(Choices choices, String function, ValueType type, String window) {
    // PostgreSQL can return rows that fail a correlated condition on a bare rank.
    String format = type == ValueType.INTEGER ? "(%s OVER %s + 0)" : "%s OVER %s";
    if (!choices.percent(15)) {
      return new Call(format.formatted(function, "(" + window.strip() + ")"), type, "");
    }
    String name = queries.name("o");
    return new Call(
        format.formatted(function, name), type, " WINDOW " + name + " AS (" + window.strip() + ")");
  }

  private String key(Choices choices) {
    return queries.expressions.around(choices.part(), scope, choices.among(scope.local()));
  }

  private String order(Choices choices, boolean total) {
    Set<String> keys = new LinkedHashSet<>(List.of(key(choices.part())));
    if (total) {
      identity.forEach(term -> keys.add(term.sql()));
    }
    return " ORDER BY " + QueryGenerator.sortKeys(choices, List.copyOf(keys));
  }

  private String rowsFrame(Choices choices) {
    return order(choices.part(), true) + " ROWS BETWEEN " + choices.among(FRAMES);
  }

  private String rangeFrame(Choices choices) {
    Term key = choices.among(scope.local());
    List<String> frames =
        key.type() == ValueType.INTEGER ? FRAMES : FRAMES.subList(0, FRAMES_WITHOUT_OFFSETS);
    return " ORDER BY %s RANGE BETWEEN %s%s"
        .formatted(
            QueryGenerator.sortKeys(choices, List.of(key.sql())),
            choices.among(frames),
            choices.among("", "", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES"));
  }
}
