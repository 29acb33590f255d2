package dev.aragonite.it.generator;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes GROUP BY clauses, and the aggregate calls that the rest of the block may use. */
final class AggregateGenerator {
  /**
   * The grouping of one query block.
   *
   * @param sets the GROUP BY clause, or empty if it just lists the keys
   */
  record Grouping(List<Term> keys, List<Term> calls, String sets) {
    List<Term> terms() {
      return Stream.concat(keys.stream(), calls.stream()).toList();
    }

    /** Terms on which two groups agree only if nothing can tell them apart. */
    List<Term> identity() {
      return sets.isEmpty() && !keys.isEmpty() ? keys : terms();
    }

    /** Names a key that is also a select item by its expression, its alias or its position. */
    String clause(Choices choices, List<String> items, List<String> aliases) {
      if (keys.isEmpty()) {
        boolean implied = calls.stream().anyMatch(call -> items.contains(call.sql()));
        return implied ? "" : " GROUP BY ()";
      }
      List<String> names = new ArrayList<>();
      for (Term key : keys) {
        int item = items.indexOf(key.sql());
        names.add(
            item < 0 ? key.sql() : choices.among(key.sql(), aliases.get(item), "" + (item + 1)));
      }
      return " GROUP BY " + (sets.isEmpty() ? String.join(", ", names) : sets);
    }
  }

  /** An average on which the databases agree exactly. */
  private static final String AVERAGE =
      "CAST(FLOOR(2 * AVG(CAST(%s AS DOUBLE PRECISION))) AS INTEGER)";

  private final ExpressionGenerator expressions;

  AggregateGenerator(ExpressionGenerator expressions) {
    this.expressions = expressions;
  }

  /**
   * Where the groups are sorted afterwards, the keys of grouping sets are wrapped in a call:
   * PostgreSQL takes a column that WHERE fixes to be constant even where a grouping set makes it
   * NULL.
   */
  Grouping grouping(
      Choices choices, Scope input, List<ValueType> wanted, boolean oneRow, boolean sorted) {
    boolean hasSets = choices.percent(25);
    Set<Term> distinctKeys = new LinkedHashSet<>();
    Choices keyChoices = choices.part();
    for (int count = oneRow ? 0 : choices.among(List.of(1, 1, 1, 2, 2, 0)); count > 0; count--) {
      Term column = keyChoices.among(input.local());
      if (hasSets && !distinctKeys.isEmpty()) {
        // PostgreSQL takes two derived columns that rename one column for one key.
        column = new Term("COALESCE(%s, %1$s, %1$s)".formatted(column.sql()), column.type(), false);
      } else if (hasSets && sorted) {
        column = new Term("COALESCE(%s, %1$s)".formatted(column.sql()), column.type(), false);
      }
      boolean computed = keyChoices.percent(15) && column.type() == ValueType.INTEGER;
      distinctKeys.add(
          computed ? new Term("(" + column.sql() + " + 1)", column.type(), false) : column);
    }
    List<Term> keys = List.copyOf(distinctKeys);
    List<Term> calls = new ArrayList<>();
    for (ValueType type : wanted) {
      calls.add(call(choices.part(), input, type));
    }
    calls.add(call(choices.part(), input, ValueType.INTEGER));
    if (keys.isEmpty() || !hasSets) {
      return new Grouping(keys, calls, "");
    }
    String all = keys.stream().map(Term::sql).collect(Collectors.joining(", "));
    calls.add(new Term("GROUPING(" + all + ")", ValueType.INTEGER, false));
    String sets =
        choices.among(
            "ROLLUP (%s)",
            "CUBE (%s)",
            "GROUPING SETS ((%s), ())",
            "GROUPING SETS ((%s), (%s))",
            "%2$s, ROLLUP (%1$s)");
    return new Grouping(keys, calls, sets.formatted(all, keys.get(0).sql()));
  }

  /** A call over a column of this block; used in a subquery, it is an outer aggregate. */
  private Term call(Choices choices, Scope input, ValueType type) {
    List<Term> sameType = input.local().stream().filter(term -> term.type() == type).toList();
    if (sameType.isEmpty() || (type == ValueType.INTEGER && !choices.percent(60))) {
      Term column = choices.among(input.local());
      return choices.percent(50)
          ? new Term(
              "COUNT(" + choices.among("", "DISTINCT ") + column.sql() + ")",
              ValueType.INTEGER,
              true)
          : new Term("COUNT(*)", ValueType.INTEGER, false);
    }
    Term column = choices.among(sameType);
    String argument = expressions.around(choices.part(), input, column);
    String sql =
        function(choices, type) + "(" + (choices.percent(15) ? "DISTINCT " : "") + argument + ")";
    if (type == ValueType.INTEGER && choices.percent(12)) {
      return new Term(AVERAGE.formatted(argument), type, argument.equals(column.sql()));
    }
    if (type == ValueType.TEXT && choices.percent(25)) {
      return new Term("STRING_AGG(%s, ',' ORDER BY %1$s DESC)".formatted(column.sql()), type, true);
    }
    if (choices.percent(12)) {
      return new Term(
          sql + " FILTER (WHERE " + expressions.predicate(choices.part(), input) + ")",
          type,
          false);
    }
    return new Term(sql, type, argument.equals(column.sql()));
  }

  /** An aggregate function that returns the type of its argument. */
  static String function(Choices choices, ValueType type) {
    return switch (type) {
      case INTEGER, DECIMAL -> choices.among("SUM", "MIN", "MAX");
      case BOOLEAN -> choices.among("BOOL_AND", "BOOL_OR");
      default -> choices.among("MIN", "MAX");
    };
  }
}
