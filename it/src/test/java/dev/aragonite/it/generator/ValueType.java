package dev.aragonite.it.generator;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The types of generated values. A column's name tells its type, so USING always fits. */
enum ValueType {
  INTEGER("INTEGER", "k", "v", "w", "id"),
  TEXT("VARCHAR(8)", "s", "t", "u"),
  DECIMAL("DECIMAL(6, 2)", "d", "e", "g"),
  BOOLEAN("BOOLEAN", "f", "b", "h"),
  DATE("DATE", "due", "paid", "sent");

  private static final List<ValueType> WEIGHTED =
      List.of(INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, TEXT, DECIMAL, BOOLEAN, DATE);

  final String sql;
  final List<String> columnNames;

  ValueType(String sql, String... columnNames) {
    this.sql = sql;
    this.columnNames = List.of(columnNames);
  }

  static ValueType any(Choices choices) {
    return choices.among(WEIGHTED);
  }

  static List<ValueType> row(Choices choices) {
    return IntStream.rangeClosed(0, choices.below(3)).mapToObj(i -> any(choices)).toList();
  }

  static ValueType ofColumn(String name) {
    return WEIGHTED.stream()
        .filter(type -> type.columnNames.contains(name))
        .findAny()
        .orElseThrow();
  }

  /** Few distinct values, so that joins and groups find partners. */
  Object value(int number) {
    return switch (this) {
      case INTEGER -> number;
      case TEXT -> List.of("a", "b", "ab", "", "B").get(number);
      case DECIMAL -> BigDecimal.valueOf(number * 50L, 2);
      case BOOLEAN -> number % 2 == 0;
      case DATE -> LocalDate.of(2024, 2, 27).plusDays(number);
    };
  }

  /** A text literal is cast, for Calcite pads a CHAR where the oracles do not. */
  String literal(@Nullable Object value) {
    if (value == null) {
      return "CAST(NULL AS " + sql + ")";
    }
    return switch (this) {
      case TEXT -> "CAST('" + value + "' AS " + sql + ")";
      case DATE -> "DATE '" + value + "'";
      default -> value.toString();
    };
  }

  String literal(Choices choices) {
    return literal(choices.percent(8) ? null : value(choices.below(5)));
  }
}
