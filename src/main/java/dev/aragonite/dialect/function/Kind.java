package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import java.util.Locale;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The types as a table of functions names them, without lengths or units. Numbers widen upward. */
public enum Kind {
  NULL,
  BOOLEAN,
  TINYINT,
  SMALLINT,
  INT,
  BIGINT,
  DECIMAL,
  FLOAT,
  DOUBLE,
  STRING,
  BINARY,
  DATE,
  TIME,
  TIMESTAMP,
  /** An interval of years and months. */
  YM,
  /** An interval of days and time. */
  DT,
  VARIANT,
  ARRAY,
  MAP,
  STRUCT,
  /** A type that only the host knows. */
  OTHER;

  private static final int MILLISECONDS = 3;

  private final @Nullable SqlTypeName namesake = SqlTypeName.get(name());
  private final String word = name().toLowerCase(Locale.ROOT);

  /** The name in a table. */
  public String word() {
    return word;
  }

  public static Kind of(Expression value) {
    return of(value.dataType());
  }

  public static Kind of(RelDataType type) {
    return of(type.getSqlTypeName());
  }

  /** A parameter that has no type yet counts as NULL: it fits anything. */
  static Kind of(SqlTypeName name) {
    return switch (name) {
      case NULL, UNKNOWN -> NULL;
      case BOOLEAN -> BOOLEAN;
      case TINYINT -> TINYINT;
      case SMALLINT -> SMALLINT;
      case INTEGER -> INT;
      case BIGINT -> BIGINT;
      case DECIMAL -> DECIMAL;
      case REAL -> FLOAT;
      case FLOAT, DOUBLE -> DOUBLE;
      case CHAR, VARCHAR -> STRING;
      case BINARY, VARBINARY -> BINARY;
      case DATE -> DATE;
      case TIME -> TIME;
      case TIMESTAMP -> TIMESTAMP;
      case INTERVAL_YEAR, INTERVAL_YEAR_MONTH, INTERVAL_MONTH -> YM;
      case VARIANT -> VARIANT;
      case ARRAY -> ARRAY;
      case MAP -> MAP;
      case ROW -> STRUCT;
      default -> name.getFamily() == SqlTypeFamily.INTERVAL_DAY_TIME ? DT : OTHER;
    };
  }

  /** The widest type of a kind that has no parts. */
  public RelDataType type(Types types) {
    return switch (this) {
      case INT -> types.of(SqlTypeName.INTEGER);
      case FLOAT -> types.of(SqlTypeName.REAL);
      case STRING -> types.of(SqlTypeName.VARCHAR);
      case BINARY -> types.of(SqlTypeName.VARBINARY);
      case TIME -> types.of(SqlTypeName.TIME, MILLISECONDS);
      case TIMESTAMP -> types.of(SqlTypeName.TIMESTAMP, MILLISECONDS);
      case YM -> types.interval(TimeUnitRange.YEAR_TO_MONTH);
      case DT -> types.interval(TimeUnitRange.DAY_TO_SECOND);
      default -> types.of(requireNonNull(namesake));
    };
  }

  public boolean isIntegral() {
    return isBetween(TINYINT, BIGINT);
  }

  public boolean isExact() {
    return isBetween(TINYINT, DECIMAL);
  }

  public boolean isNumeric() {
    return isBetween(TINYINT, DOUBLE);
  }

  public boolean isInterval() {
    return isBetween(YM, DT);
  }

  public boolean isNested() {
    return isBetween(ARRAY, STRUCT);
  }

  private boolean isBetween(Kind first, Kind last) {
    return compareTo(first) >= 0 && compareTo(last) <= 0;
  }
}
