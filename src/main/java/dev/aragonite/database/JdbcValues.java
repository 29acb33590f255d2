package dev.aragonite.database;

import dev.aragonite.database.connection.Database;
import dev.aragonite.database.sql.Dialect;
import dev.aragonite.database.sql.SqlText;
import dev.aragonite.expression.objects.ScalarClass;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.DataContext;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Gives values to a database with their types. The runtime keeps dates and times as numbers. */
final class JdbcValues {
  private JdbcValues() {}

  static Database.Binder binder(SqlText text, Dialect dialect, DataContext context) {
    List<RexNode> parameters = text.parameters();
    if (parameters.isEmpty()) {
      return Database.Binder.NONE;
    }
    return statement -> {
      for (int i = 0; i < parameters.size(); i++) {
        RexNode parameter = parameters.get(i);
        bind(statement, i + 1, valueOf(parameter, context), parameter.getType(), dialect);
      }
    };
  }

  private static @Nullable Object valueOf(RexNode parameter, DataContext context) {
    if (parameter instanceof RexDynamicParam given) {
      Object exact = context.get(given.getName() + ".exact");
      return exact == null ? context.get(given.getName()) : exact;
    }
    Object value = ((RexLiteral) parameter).getValueAs(Comparable.class);
    if (value instanceof NlsString text) {
      return text.getValue();
    } else if (value instanceof DateString) {
      return LocalDate.parse(value.toString());
    } else if (value instanceof TimeString) {
      return LocalTime.parse(value.toString());
    } else if (value instanceof TimestampString) {
      LocalDateTime time = LocalDateTime.parse(value.toString().replace(' ', 'T'));
      return SqlTypeUtil.isTimestamp(parameter.getType())
              && parameter.getType().getSqlTypeName() != SqlTypeName.TIMESTAMP
          ? time.atOffset(ZoneOffset.UTC)
          : time;
    }
    return value;
  }

  static void bind(
      PreparedStatement statement,
      int index,
      @Nullable Object value,
      RelDataType type,
      Dialect dialect)
      throws SQLException {
    SqlTypeName name = type.getSqlTypeName();
    // PostgreSQL reads text of the type OTHER as whatever its place needs.
    boolean other =
        dialect.has("OTHER PARAMETERS")
            && (name == SqlTypeName.ANY || name == SqlTypeName.ARRAY || name == SqlTypeName.UUID);
    if (value == null) {
      statement.setNull(index, other ? Types.OTHER : nullType(type));
    } else if (other) {
      statement.setObject(index, text(value), Types.OTHER);
    } else {
      statement.setObject(index, forJdbc(value, type));
    }
  }

  private static int nullType(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Types.TIMESTAMP_WITH_TIMEZONE;
      case ANY, UUID -> Types.NULL;
      default -> type.getSqlTypeName().getJdbcOrdinal();
    };
  }

  private static Object forJdbc(Object value, RelDataType type) {
    if (value instanceof List<?> elements) {
      return elements.toArray();
    }
    ScalarClass scalar = ScalarClass.of(type);
    Object object = scalar == null || value instanceof Temporal ? value : scalar.fromRuntime(value);
    if (object instanceof ByteString bytes) {
      return bytes.getBytes();
    }
    return object instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : object;
  }

  /** A value as PostgreSQL reads it. */
  private static String text(Object value) {
    if (value instanceof List<?> elements) {
      return elements.stream().map(JdbcValues::element).collect(Collectors.joining(",", "{", "}"));
    } else if (value instanceof byte[] bytes) {
      return text(new ByteString(bytes));
    }
    return value instanceof ByteString bytes ? "\\x" + bytes : value.toString();
  }

  private static String element(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    return value instanceof List
        ? text(value)
        : '"' + text(value).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
