package dev.aragonite.engine.formula;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.values.Numbers;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Set;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The objects that stand for SQL's values at run time. */
final class JavaValues {
  private static final Set<Type> JDBC_DATETIMES = Set.of(Date.class, Time.class, Timestamp.class);
  private static final Set<SqlTypeName> READ_AS_THEY_ARE =
      Sets.immutableEnumSet(
          SqlTypeName.BOOLEAN,
          SqlTypeName.CHAR,
          SqlTypeName.VARCHAR,
          SqlTypeName.BINARY,
          SqlTypeName.VARBINARY,
          SqlTypeName.DECIMAL,
          SqlTypeName.DATE,
          SqlTypeName.TIME,
          SqlTypeName.TIMESTAMP);

  private final JavaTypeFactory types;

  JavaValues(JavaTypeFactory types) {
    this.types = types;
  }

  /** A literal's value; null if it is NULL, or of a type that only generated code can make. */
  @Nullable Object of(RexLiteral literal) {
    RelDataType type = inside(literal.getType());
    Type java = Primitive.box(types.getJavaClass(type));
    Primitive primitive = Primitive.ofBox(java);
    if (primitive != null && Numbers.isPlain(type) && literal.getValue() instanceof Number number) {
      return primitive.number(number);
    }
    return READ_AS_THEY_ARE.contains(type.getSqlTypeName())
            && literal.getTypeName().getFamily() == type.getSqlTypeName().getFamily()
        ? literal.getValueAs((Class<?>) java)
        : null;
  }

  /** The type that a column has inside a formula, where a java.sql datetime is a number. */
  RelDataType inside(RelDataType type) {
    return isJdbcDatetime(type) ? types.toSql(type) : type;
  }

  private boolean isJdbcDatetime(RelDataType type) {
    return type instanceof RelDataTypeFactoryImpl.JavaType java
        && JDBC_DATETIMES.contains(java.getJavaClass());
  }

  /** A formula for the number that a java.sql datetime stands for; any other stays as it is. */
  Formula enter(Formula column, RelDataType type) {
    if (!isJdbcDatetime(type)) {
      return column;
    }
    return frame -> {
      Object value = frame.valueOf(column);
      if (value instanceof Timestamp timestamp) {
        return SqlFunctions.toLong(timestamp);
      }
      return value instanceof Time time
          ? (Object) SqlFunctions.toInt(time)
          : value instanceof Date date ? (Object) SqlFunctions.toInt(date) : value;
    };
  }

  /** The reverse of {@link #enter}. */
  @Nullable Object leave(@Nullable Object value, RelDataType type) {
    if (!(value instanceof Number number) || !isJdbcDatetime(type)) {
      return value;
    }
    return switch (type.getSqlTypeName()) {
      case DATE -> SqlFunctions.internalToDate(number.intValue());
      case TIME -> SqlFunctions.internalToTime(number.intValue());
      default -> SqlFunctions.internalToTimestamp(number.longValue());
    };
  }

  Formula leaving(Formula formula, RelDataType type) {
    return isJdbcDatetime(type) ? frame -> leave(formula.of(frame), type) : formula;
  }

  /** A table may give a Long for an INTEGER, say, which would not equal an Integer as a key. */
  Formula inOwnClass(Formula column, RelDataType type) {
    Type wanted = Primitive.box(types.getJavaClass(inside(type)));
    Primitive primitive = Primitive.ofBox(wanted);
    return frame -> {
      Object value = frame.valueOf(column);
      if (value == null || value.getClass() == wanted) {
        return value;
      } else if (wanted == String.class) {
        return value.toString();
      } else if (wanted == BigDecimal.class) {
        return SqlFunctions.toBigDecimal(value);
      }
      return primitive != null && value instanceof Number number ? primitive.number(number) : value;
    };
  }
}
