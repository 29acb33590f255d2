package dev.aragonite.it.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes typed expressions, with subqueries of every kind. None can raise an error. */
final class ExpressionGenerator {
  /** Stands before a row of operands; the parser limits what may follow the keyword ROW. */
  static final String ROW_MARK = "/*row*/";

  private static final int MAXIMUM_DEPTH = 2;

  private record Conversion(String format, ValueType operand, ValueType result) {}

  private static final List<Conversion> CONVERSIONS =
      List.of(
          new Conversion("MOD(%s, 2)", ValueType.INTEGER, ValueType.INTEGER),
          new Conversion("CAST(%s AS BIGINT)", ValueType.INTEGER, ValueType.INTEGER),
          new Conversion("CHAR_LENGTH(%s)", ValueType.TEXT, ValueType.INTEGER),
          new Conversion("CAST(FLOOR(%s) AS INTEGER)", ValueType.DECIMAL, ValueType.INTEGER),
          new Conversion(
              "CAST(EXTRACT(DAY FROM %s) AS INTEGER)", ValueType.DATE, ValueType.INTEGER),
          new Conversion("CAST(%s AS VARCHAR(8))", ValueType.INTEGER, ValueType.TEXT),
          new Conversion("SUBSTRING(%s FROM 1 FOR 1)", ValueType.TEXT, ValueType.TEXT),
          new Conversion("CAST(%s AS DECIMAL(9, 1))", ValueType.INTEGER, ValueType.DECIMAL),
          new Conversion("(%s LIKE 'a%%')", ValueType.TEXT, ValueType.BOOLEAN),
          new Conversion("CAST(%s + INTERVAL '1' DAY AS DATE)", ValueType.DATE, ValueType.DATE));

  private final QueryGenerator queries;
  private int depth;

  ExpressionGenerator(QueryGenerator queries) {
    this.queries = queries;
  }

  String value(Choices choices, Scope scope, ValueType type) {
    choices.kind = "value";
    int kind = choices.below(100);
    if (type == ValueType.DECIMAL && kind >= 50 && kind < 65) {
      return value(choices.part(), scope, ValueType.INTEGER);
    }
    if (kind >= 85 && queries.mayNest()) {
      return "(" + atDepth(0, () -> queries.scalar(choices.part(), scope.nested(), type)) + ")";
    }
    if (type == ValueType.BOOLEAN && kind >= 30 && depth < MAXIMUM_DEPTH) {
      return "(" + predicate(choices.part(), scope) + ")";
    }
    if (kind >= 65 && kind < 85 && depth < MAXIMUM_DEPTH) {
      return atDepth(depth + 1, () -> call(choices, scope, type));
    }
    return leaf(choices, scope, type);
  }

  String row(Choices choices, Scope scope, List<ValueType> types) {
    return types.stream()
        .map(type -> value(choices.part(), scope, type))
        .collect(Collectors.joining(", "));
  }

  /** An expression that is sure to use the given term. */
  String around(Choices choices, Scope scope, Term term) {
    if (!choices.percent(30)) {
      return term.sql();
    }
    String format = term.type() == ValueType.INTEGER ? "(%s + %s)" : "COALESCE(%s, %s)";
    return format.formatted(term.sql(), value(choices.part(), scope, term.type()));
  }

  /** A WHERE or HAVING condition, which in a subquery is mostly correlated. */
  String filter(Choices choices, Scope scope) {
    Choices rest = choices.part();
    Term column = choices.among(scope.local());
    List<String> outer = Scope.ofType(scope.outer(), column.type());
    if (outer.isEmpty() || !choices.percent(70)) {
      return predicate(rest, scope);
    }
    String operator = choices.percent(35) ? comparison(choices) : "=";
    String correlation = column.sql() + " " + operator + " " + choices.among(outer);
    return choices.percent(45) ? correlation + " AND " + predicate(rest, scope) : correlation;
  }

  String predicate(Choices choices, Scope scope) {
    choices.kind = "predicate";
    int kind = choices.below(100);
    if (kind >= 62 && queries.mayNest()) {
      return atDepth(0, () -> subqueryTest(choices.part(), scope));
    }
    return atDepth(
        depth + 1,
        () ->
            kind >= 42 && kind < 62 && depth <= MAXIMUM_DEPTH
                ? connective(choices, scope)
                : test(choices, scope));
  }

  private String connective(Choices choices, Scope scope) {
    String format =
        choices.among(
            "(%s AND %s)",
            "(%s OR %s)", "(%s OR %s)", "NOT (%s)", "(%s) IS NOT TRUE", "(%s) IS NULL");
    String first = predicate(choices.part(), scope);
    return format.endsWith(" %s)")
        ? format.formatted(first, predicate(choices.part(), scope))
        : format.formatted(first);
  }

  private String test(Choices choices, Scope scope) {
    ValueType type =
        scope.local().isEmpty() ? ValueType.INTEGER : choices.among(scope.local()).type();
    String left = value(choices.part(), scope, type);
    Supplier<String> right = () -> value(choices.part(), scope, type);
    return switch (choices.below(10)) {
      case 0, 1 -> left + choices.among(" IS NULL", " IS NOT NULL");
      case 2 ->
          left
              + choices.among(" IN (", " NOT IN (")
              + right.get()
              + ", "
              + type.literal(choices)
              + ")";
      case 3 ->
          left + choices.among(" BETWEEN ", " NOT BETWEEN ") + right.get() + " AND " + right.get();
      case 4 ->
          "("
              + left
              + choices.among(" IS DISTINCT FROM ", " IS NOT DISTINCT FROM ")
              + right.get()
              + ")";
      case 5, 6 -> left + " " + comparison(choices) + " " + type.literal(choices);
      default -> left + " " + comparison(choices) + " " + right.get();
    };
  }

  private String subqueryTest(Choices choices, Scope scope) {
    Choices body = choices.part();
    Choices operands = choices.part();
    int kind = choices.below(10);
    List<ValueType> types = new ArrayList<>(List.of(ValueType.any(choices)));
    if (kind == 9) {
      types.add(ValueType.any(choices));
    }
    String query = " (" + queries.query(body, scope.nested(), types) + ")";
    if (kind < 3) {
      return choices.among("EXISTS", "NOT EXISTS") + query;
    }
    String left = row(operands, scope, types);
    String operator =
        kind == 7 || kind == 8
            ? comparison(choices) + choices.among(" ANY", " ALL")
            : choices.among("IN", "NOT IN");
    return (kind == 9 ? ROW_MARK + " (" + left + ")" : left) + " " + operator + query;
  }

  private String call(Choices choices, Scope scope, ValueType type) {
    Supplier<String> operand = () -> value(choices.part(), scope, type);
    int kind = choices.below(11);
    if (kind > 8) {
      return conversion(choices, scope, type);
    } else if (kind == 8) {
      ValueType tested = ValueType.any(choices);
      return "CASE %s WHEN %s THEN %s ELSE %s END"
          .formatted(
              value(choices.part(), scope, tested),
              value(choices.part(), scope, tested),
              operand.get(),
              operand.get());
    }
    if (kind == 0) {
      return "COALESCE(" + operand.get() + ", " + operand.get() + ")";
    } else if (kind == 1) {
      return "NULLIF(" + operand.get() + ", " + operand.get() + ")";
    } else if (kind < 4 || type == ValueType.BOOLEAN || type == ValueType.DATE) {
      String branch = "CASE WHEN " + predicate(choices.part(), scope) + " THEN " + operand.get();
      return branch + (choices.percent(70) ? " ELSE " + operand.get() : "") + " END";
    } else if (type == ValueType.TEXT) {
      return kind == 4
          ? "UPPER(" + operand.get() + ")"
          : "(" + operand.get() + " || " + operand.get() + ")";
    } else if (kind == 4) {
      return choices.among("ABS(%s)", "(2 * %s)", "(- %s)").formatted(operand.get());
    }
    return "("
        + operand.get()
        + choices.among(" + ", " - ")
        + value(choices.part(), scope, ValueType.INTEGER)
        + ")";
  }

  /** A call whose operand may be of another type. */
  private String conversion(Choices choices, Scope scope, ValueType type) {
    Conversion call =
        choices.among(CONVERSIONS.stream().filter(each -> each.result() == type).toList());
    return call.format().formatted(value(choices.part(), scope, call.operand()));
  }

  private static String leaf(Choices choices, Scope scope, ValueType type) {
    List<String> local = Scope.ofType(scope.local(), type);
    List<String> outer = Scope.ofType(scope.outer(), type);
    List<String> terms =
        (choices.percent(25) && !outer.isEmpty()) || local.isEmpty() ? outer : local;
    return choices.percent(8) || terms.isEmpty() ? type.literal(choices) : choices.among(terms);
  }

  private static String comparison(Choices choices) {
    return choices.among("=", "<>", "<", "<=", ">", ">=");
  }

  private String atDepth(int inner, Supplier<String> generator) {
    int before = depth;
    depth = inner;
    String sql = generator.get();
    depth = before;
    return sql;
  }
}
