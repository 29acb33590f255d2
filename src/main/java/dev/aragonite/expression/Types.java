package dev.aragonite.expression;

import dev.aragonite.tree.Caches;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The host's type factory, with a memory of the types that analysis asks for again and again: the
 * factory builds and interns a digest on every request.
 */
@API(status = API.Status.STABLE)
public final class Types {
  /** The type of an expression that was refused, and of each column that comes from one. */
  public static final RelDataType ERROR = new ErrorType();

  private static final int MOST_REMEMBERED = 4096;
  private static final int LONGEST_REMEMBERED = 255;

  private final RelDataTypeFactory factory;
  private final RelDataType notNullBoolean;
  private final RelDataType nullableBoolean;
  private final Map<RelDataType, RelDataType> oppositeNullability = Caches.bounded(MOST_REMEMBERED);

  private final Map<RelDataType, NameIndex> fieldIndexes = Caches.bounded(MOST_REMEMBERED);

  // Threads may race to fill a slot, with equal and immutable types.
  private final @Nullable RelDataType[] plain = new RelDataType[SqlTypeName.values().length];
  private final @Nullable RelDataType[] characters = new RelDataType[LONGEST_REMEMBERED + 1];
  private final @Nullable RelDataType[] decimals = new RelDataType[1024];
  private final Map<Integer, RelDataType> sized = new ConcurrentHashMap<>();
  private final Map<TimeUnitRange, RelDataType> intervals = new ConcurrentHashMap<>();

  public Types(RelDataTypeFactory factory) {
    this.factory = factory;
    this.notNullBoolean = factory.createSqlType(SqlTypeName.BOOLEAN);
    this.nullableBoolean = factory.createTypeWithNullability(notNullBoolean, true);
  }

  @SuppressWarnings("ReferenceEquality")
  public static boolean isError(RelDataType type) {
    return type == ERROR;
  }

  public RelDataTypeFactory factory() {
    return factory;
  }

  public RelDataType bool(boolean nullable) {
    return nullable ? nullableBoolean : notNullBoolean;
  }

  /** The type of that name, with the default precision and not nullable. */
  public RelDataType of(SqlTypeName name) {
    RelDataType type = plain[name.ordinal()];
    if (type == null) {
      type = factory.createSqlType(name);
      plain[name.ordinal()] = type;
    }
    return type;
  }

  /** The type of that name with a small precision, such as a time's. */
  public RelDataType of(SqlTypeName name, int precision) {
    return sized.computeIfAbsent(
        precision << Byte.SIZE | name.ordinal(), key -> factory.createSqlType(name, precision));
  }

  public RelDataType interval(TimeUnitRange units) {
    return intervals.computeIfAbsent(
        units,
        key ->
            factory.createSqlIntervalType(
                new SqlIntervalQualifier(key.startUnit, key.endUnit, SqlParserPos.ZERO)));
  }

  /** The type of a string literal. */
  public RelDataType character(int length) {
    RelDataType type = length <= LONGEST_REMEMBERED ? characters[length] : null;
    if (type == null) {
      type =
          factory.createTypeWithCharsetAndCollation(
              factory.createSqlType(SqlTypeName.CHAR, length),
              factory.getDefaultCharset(),
              SqlCollation.COERCIBLE);
      if (length <= LONGEST_REMEMBERED) {
        characters[length] = type;
      }
    }
    return type;
  }

  public RelDataType decimal(int precision, int scale) {
    int slot = (precision * 23 + scale) & (decimals.length - 1);
    RelDataType type = decimals[slot];
    if (type == null || type.getPrecision() != precision || type.getScale() != scale) {
      type = factory.createSqlType(SqlTypeName.DECIMAL, precision, scale);
      decimals[slot] = type;
    }
    return type;
  }

  public RelDataType withNullability(RelDataType type, boolean nullable) {
    if (type.isNullable() == nullable || isError(type)) {
      return type;
    }
    RelDataType opposite = oppositeNullability.get(type);
    if (opposite == null) {

      opposite = factory.createTypeWithNullability(type, nullable);
      oppositeNullability.put(type, opposite);
    }
    return opposite;
  }

  /** The index of a row type's field names. */
  @API(status = API.Status.INTERNAL)
  public NameIndex fieldIndex(RelDataType rowType) {
    NameIndex index = fieldIndexes.get(rowType);
    if (index == null) {

      index = NameIndex.lasting(List.copyOf(rowType.getFieldNames()));
      fieldIndexes.put(rowType, index);
    }
    return index;
  }

  /** The row type of the columns, under their own names. */
  public RelDataType rowType(List<? extends NamedExpression> columns) {
    List<RelDataType> types = new ArrayList<>(columns.size());
    List<String> names = new ArrayList<>(columns.size());
    for (NamedExpression column : columns) {
      types.add(column.dataType());
      names.add(column.name());
    }
    return factory.createStructType(types, names);
  }

  private static final class ErrorType extends RelDataTypeImpl {
    ErrorType() {
      super(null);
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      text.append("ERROR");
    }

    @Override
    public SqlTypeName getSqlTypeName() {
      return SqlTypeName.UNKNOWN;
    }

    @Override
    public boolean isNullable() {
      return true;
    }
  }
}
