package dev.aragonite.jdbc;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.aragonite.calcite.compat.LaterFeatures;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.ExtraSqlTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Describes columns and parameters to JDBC, with the answers that Calcite's driver gives. */
final class JdbcTypes {
  private final JavaTypeFactory types;

  JdbcTypes(JavaTypeFactory types) {
    this.types = types;
  }

  static AvaticaParameter parameter(RelDataTypeField field) {
    RelDataType type = field.getType();
    return new AvaticaParameter(
        false,
        precision(type),
        scale(type),
        valueType(type).getSqlTypeName().getJdbcOrdinal(),
        name(type),
        Object.class.getName(),
        field.getName());
  }

  /** The columns of a row; those past the end of {@code origins} have none. */
  List<ColumnMetaData> columns(
      RelDataType rowType, List<? extends @Nullable List<String>> origins) {
    List<ColumnMetaData> columns = new ArrayList<>(rowType.getFieldCount());
    for (RelDataTypeField field : rowType.getFieldList()) {
      List<String> origin = columns.size() < origins.size() ? origins.get(columns.size()) : null;
      columns.add(
          column(columns.size(), field, origin == null ? List.of() : Lists.reverse(origin)));
    }
    return columns;
  }

  private ColumnMetaData column(
      int position, RelDataTypeField field, List<String> columnTableSchema) {
    RelDataType type = field.getType();
    ColumnMetaData.AvaticaType described = describe(type);
    return new ColumnMetaData(
        position,
        /* autoIncrement= */ false,
        /* caseSensitive= */ true,
        /* searchable= */ false,
        /* currency= */ false,
        type.isNullable() ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls,
        /* signed= */ !LaterFeatures.UNSIGNED_TYPES.contains(type.getSqlTypeName()),
        /* displaySize= */ type.getPrecision(),
        field.getName(),
        Iterables.get(columnTableSchema, 0, null),
        Iterables.get(columnTableSchema, 2, null),
        precision(type),
        scale(type),
        Iterables.get(columnTableSchema, 1, null),
        /* catalogName= */ null,
        described,
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        described.columnClassName());
  }

  private ColumnMetaData.AvaticaType describe(RelDataType declared) {
    RelDataType type = valueType(declared);
    String name = type == declared ? name(type) : "MEASURE<" + name(type) + ">";
    RelDataType element = type.getComponentType();
    if (element != null) {
      return ColumnMetaData.array(describeElement(element), name, representation(element));
    }
    int code = type.getSqlTypeName().getJdbcOrdinal();
    if (code == Types.STRUCT) {
      return ColumnMetaData.struct(columns(type, List.of()));
    }
    return ColumnMetaData.scalar(
        code == ExtraSqlTypes.GEOMETRY ? Types.VARCHAR : code, name, representation(declared));
  }

  /** Avatica makes objects of dates and inner arrays, and cannot put those in a primitive array. */
  private ColumnMetaData.AvaticaType describeElement(RelDataType element) {
    RelDataType inner = element.getComponentType();
    if (inner != null) {
      return ColumnMetaData.array(describeElement(inner), name(element), ColumnMetaData.Rep.OBJECT);
    }
    return describe(
        SqlTypeUtil.isDatetime(element) ? types.createTypeWithNullability(element, true) : element);
  }

  private ColumnMetaData.Rep representation(RelDataType type) {
    return ColumnMetaData.Rep.of(types.getJavaClass(type));
  }

  private static RelDataType valueType(RelDataType type) {
    return Objects.requireNonNullElse(type.getMeasureElementType(), type);
  }

  private static String name(RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    if (SqlTypeName.INTERVAL_TYPES.contains(name) && name.getStartUnit() != name.getEndUnit()) {
      return "INTERVAL_" + name.getStartUnit() + "_TO_" + name.getEndUnit();
    }
    return switch (name) {
      case ARRAY, MULTISET, MAP, ROW, MEASURE -> type.toString();
      default -> name.getName();
    };
  }

  private static int precision(RelDataType type) {
    return type.getPrecision() == RelDataType.PRECISION_NOT_SPECIFIED ? 0 : type.getPrecision();
  }

  private static int scale(RelDataType type) {
    return type.getScale() == RelDataType.SCALE_NOT_SPECIFIED ? 0 : type.getScale();
  }
}
