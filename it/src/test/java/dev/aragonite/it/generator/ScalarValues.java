package dev.aragonite.it.generator;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads values from the two drivers, and tells whether they are the same. */
final class ScalarValues {
  private static final ObjectMapper JSON = new ObjectMapper();

  private ScalarValues() {}

  /** A value of ours, as text; a time with all its milliseconds, whatever its type shows. */
  static @Nullable String text(ResultSet row, int column) throws SQLException {
    Object value = row.getObject(column);
    if (value instanceof Array array) {
      return JSON.valueToTree(array.getArray()).toString();
    } else if (value instanceof Timestamp || value instanceof Time) {
      long fraction = Math.floorMod(((java.util.Date) value).getTime(), 1000);
      return row.getString(column).replaceFirst("\\..*", "") + ".%03d".formatted(fraction);
    }
    return value instanceof java.util.Date ? row.getString(column) : Objects.toString(value, null);
  }

  static @Nullable Object object(ResultSet row, int column) throws SQLException {
    return switch (row.getMetaData().getColumnType(column)) {
      case Types.DATE -> row.getObject(column, LocalDate.class);
      case Types.TIME -> row.getObject(column, LocalTime.class);
      case Types.TIMESTAMP -> row.getObject(column, LocalDateTime.class);
      default -> row.getObject(column);
    };
  }

  static boolean same(String result, @Nullable String expected, @Nullable String actual) {
    if (expected == null || actual == null || expected.equals(actual)) {
      return Objects.equals(expected, actual);
    }
    return switch (result) {
      case "small", "int", "big", "cents", "fine", "wide", "exact" ->
          new BigDecimal(expected).compareTo(new BigDecimal(actual)) == 0;
      case "real" -> Float.parseFloat(expected) == Float.parseFloat(actual);
      case "double" -> near(expected, actual, 0);
      case "near" -> near(expected, actual, 1e-12);
      case "rough" -> near(expected, actual, 1e-5);
      case "time", "stamp", "second", "span", "months" ->
          expected.equals(actual.replaceFirst("\\.?0{0,3}$", "").replaceFirst("\\.$", ""));
      case "ints", "doubles", "texts" -> elements(expected).equals(elements(actual));
      default -> false;
    };
  }

  private static List<String> elements(String array) {
    try {
      return Streams.stream(JSON.readTree(array))
          .map(element -> element.isNumber() ? "" + (element.asDouble() + 0.0) : element.toString())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean near(String expected, String actual, double tolerance) {
    double wanted = Double.parseDouble(expected);
    double found = Double.parseDouble(actual);
    return wanted == found || Math.abs(wanted - found) <= tolerance * Math.abs(wanted);
  }
}
