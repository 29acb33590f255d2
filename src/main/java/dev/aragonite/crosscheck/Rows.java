package dev.aragonite.crosscheck;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A query's rows as a bag of plain values. */
final class Rows {
  static final int MOST_ROWS = 200_000;
  private static final int SAMPLE_SIZE = 5;

  /** Floating-point sums depend on the order of their terms, and so on the plan. */
  private static final double RELATIVE_TOLERANCE = 1e-9;

  private final Multiset<Object> rows;

  private Rows(Multiset<Object> rows) {
    this.rows = rows;
  }

  static Outcome<Rows> read(ResultSet results) throws SQLException {
    int width = results.getMetaData().getColumnCount();
    Multiset<Object> rows = LinkedHashMultiset.create();
    while (results.next()) {
      Quarantine.checkWanted();
      if (rows.size() == MOST_ROWS) {
        return new Outcome.Unfinished<>("more than " + MOST_ROWS + " rows");
      }
      List<@Nullable Object> row = new ArrayList<>(width);
      for (int i = 1; i <= width; i++) {
        Object cell = results.getObject(i);
        row.add(cell instanceof java.util.Date ? results.getString(i) : plain(cell));
      }
      rows.add(row);
    }
    return new Outcome.Accepted<>(new Rows(rows));
  }

  static Comparison compare(Rows aragonite, Rows calcite) {
    List<Object> ours = surplus(aragonite, calcite);
    List<Object> theirs = surplus(calcite, aragonite);
    List<Object> onlyOurs = new ArrayList<>();
    List<Object> onlyTheirs = new ArrayList<>();
    int next = 0;
    for (Object row : ours) {
      while (next < theirs.size() && order(theirs.get(next), row, RELATIVE_TOLERANCE) < 0) {
        onlyTheirs.add(theirs.get(next++));
      }
      if (next < theirs.size() && order(theirs.get(next), row, RELATIVE_TOLERANCE) == 0) {
        next++;
      } else {
        onlyOurs.add(row);
      }
    }
    onlyTheirs.addAll(theirs.subList(next, theirs.size()));
    if (onlyOurs.isEmpty() && onlyTheirs.isEmpty()) {
      return new Comparison(Verdict.BOTH_ACCEPT, List.of());
    }
    List<String> details = new ArrayList<>();
    details.add(
        "row count: %d in Aragonite, %d in Calcite"
            .formatted(aragonite.rows.size(), calcite.rows.size()));
    onlyOurs.stream().limit(SAMPLE_SIZE).forEach(row -> details.add("only in Aragonite: " + row));
    onlyTheirs.stream().limit(SAMPLE_SIZE).forEach(row -> details.add("only in Calcite: " + row));
    return new Comparison(Verdict.ROWS_DIFFER, details);
  }

  /** The rows that have no exact match, sorted so that those within the tolerance meet. */
  private static List<Object> surplus(Rows side, Rows other) {
    return Multisets.difference(side.rows, other.rows).stream()
        .sorted(
            Comparator.<Object, String>comparing(Rows::exactPart)
                .thenComparing((left, right) -> numberOrder(left, right, 0)))
        .toList();
  }

  private static int order(Object left, Object right, double tolerance) {
    int exact = exactPart(left).compareTo(exactPart(right));
    return exact != 0 ? exact : numberOrder(left, right, tolerance);
  }

  /** A value as text, without its floating-point numbers. */
  private static String exactPart(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Rows::exactPart).collect(Collectors.joining(",", "[", "]"));
    }
    if (value == null || value instanceof Double) {
      return value == null ? "null" : "~";
    }
    String text = value.toString();
    return text.length() + (value instanceof String ? "'" : ":") + text;
  }

  /** Orders two values with the same exact part by their floating-point numbers. */
  private static int numberOrder(@Nullable Object left, @Nullable Object right, double tolerance) {
    if (left instanceof Double x && right instanceof Double y) {
      boolean near =
          Double.isFinite(x - y)
              && Math.abs(x - y) <= tolerance * Math.max(Math.abs(x), Math.abs(y));
      return near ? 0 : Double.compare(x, y);
    }
    int order = 0;
    if (left instanceof List<?> xs && right instanceof List<?> ys) {
      for (int i = 0; order == 0 && i < xs.size(); i++) {
        order = numberOrder(xs.get(i), ys.get(i), tolerance);
      }
    }
    return order;
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof Double || value instanceof Float) {
      return ((Number) value).doubleValue();
    } else if (value instanceof Number number) {
      BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
      return exact.scale() < 0 ? exact.setScale(0) : exact;
    } else if (value instanceof byte[] bytes) {
      return "x'" + HexFormat.of().formatHex(bytes) + "'";
    } else if (value instanceof Array array) {
      return plain(array.getArray());
    } else if (value instanceof Struct struct) {
      return plain(struct.getAttributes());
    } else if (value instanceof Map<?, ?> map) {
      return plain(
          map.entrySet().stream()
              .sorted(Comparator.comparing(entry -> String.valueOf(entry.getKey())))
              .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
              .toList());
    } else if (value instanceof Collection<?> elements) {
      return plain(elements.toArray());
    } else if (value != null && value.getClass().isArray()) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
        elements.add(plain(java.lang.reflect.Array.get(value, i)));
      }
      return elements;
    }
    return value == null || value instanceof Boolean ? value : value.toString();
  }
}
