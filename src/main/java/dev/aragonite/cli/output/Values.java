package dev.aragonite.cli.output;

import dev.aragonite.dialect.postgresql.PostgresTypeSystem;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.DateTimeUtils;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Turns what JDBC returns into numbers, booleans, text, lists and maps, which any format can show.
 */
public final class Values {
  private Values() {}

  /** The current row of a result of this type. */
  public static List<@Nullable Object> row(ResultSet result, RelDataType rowType)
      throws SQLException {
    List<@Nullable Object> row = new ArrayList<>();
    for (RelDataTypeField field : rowType.getFieldList()) {
      int column = field.getIndex() + 1;
      RelDataType type = field.getType();
      // The driver's own text for these is free of the JVM's time zone.
      boolean temporal = SqlTypeUtil.isDatetime(type) || SqlTypeUtil.isInterval(type);
      row.add(temporal ? result.getString(column) : plain(result.getObject(column), type));
    }
    return row;
  }

  static String text(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof List || value instanceof Map ? Json.of(value) : value.toString();
  }

  private static @Nullable Object plain(@Nullable Object value, RelDataType type)
      throws SQLException {
    // The scale of a numeric that was declared without one is not its values' own.
    if (value instanceof BigDecimal number && PostgresTypeSystem.isFree(type)) {
      return number.stripTrailingZeros();
    }
    if (value == null || value instanceof Boolean || value instanceof String) {
      return value;
    } else if (value instanceof Number number) {
      return number(number, type);
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof Timestamp) {
      return value.toString().replaceFirst("\\.0$", "");
    } else if (value instanceof java.sql.Array array) {
      return plain(array.getArray(), type);
    } else if (value instanceof Struct struct) {
      return plain(struct.getAttributes(), type);
    } else if (value.getClass().isArray()) {
      return elements(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList(),
          type);
    } else if (value instanceof List<?> list) {
      return elements(list, type);
    } else if (value instanceof Map<?, ?> map) {
      return entries(map, type);
    }
    return value.toString();
  }

  /** Inside a map or a row, dates and times arrive as the numbers that the runtime holds. */
  private static Object number(Number number, RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case DATE -> DateTimeUtils.unixDateToString(number.intValue());
      case TIME -> DateTimeUtils.unixTimeToString(number.intValue(), type.getPrecision());
      case TIMESTAMP ->
          DateTimeUtils.unixTimestampToString(number.longValue(), type.getPrecision());
      default -> number;
    };
  }

  private static Object elements(List<?> elements, RelDataType type) throws SQLException {
    if (type.isStruct()) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (RelDataTypeField field : type.getFieldList()) {
        fields.put(field.getName(), plain(elements.get(field.getIndex()), field.getType()));
      }
      return fields;
    }
    List<@Nullable Object> list = new ArrayList<>();
    for (Object element : elements) {
      list.add(plain(element, Objects.requireNonNullElse(type.getComponentType(), type)));
    }
    return list;
  }

  private static Object entries(Map<?, ?> map, RelDataType type) throws SQLException {
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = plain(entry.getKey(), Objects.requireNonNullElse(type.getKeyType(), type));
      entries.put(
          key == null ? "null" : text(key),
          plain(entry.getValue(), Objects.requireNonNullElse(type.getValueType(), type)));
    }
    return entries;
  }
}
