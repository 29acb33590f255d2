package dev.aragonite.dsl;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.objects.ScalarClass;
import dev.aragonite.plan.LocalRelation;
import dev.aragonite.tree.Origin;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Turns Java records into a relation: components become columns, lists arrays, and records inside
 * structs.
 */
final class RecordRows {
  /**
   * The SQL type of all the values at one place, and what turns one that is not null into the
   * runtime's form.
   */
  private record Encoding(RelDataType type, UnaryOperator<Object> conversion) {
    @Nullable Object encode(@Nullable Object value) {
      return value == null ? null : conversion.apply(value);
    }
  }

  private final Types types;
  private final Set<Class<?>> enclosing = new HashSet<>();

  private RecordRows(Types types) {
    this.types = types;
  }

  static LocalRelation of(List<?> records, Class<?> type, Types types) {
    List<?> present = List.copyOf(records);
    Encoding encoding = new RecordRows(types).struct(type, present, type.getSimpleName());
    return new LocalRelation(
        encoding.type,
        Lists.transform(present, record -> (@Nullable Object[]) encoding.conversion.apply(record)),
        types);
  }

  static ScalarClass scalarClassOf(Type type, String place) {
    ScalarClass scalar = ScalarClass.of(type);
    if (scalar == null) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "For " + place + ", the type " + type.getTypeName())
          .toException();
    }
    return scalar;
  }

  /** The narrowest type that holds all the numbers exactly. */
  static RelDataType decimalFor(List<?> numbers, String place, Types types) {
    int scale = 0;
    int wholeDigits = 0;
    for (Object value : numbers) {
      BigDecimal number = (BigDecimal) value;
      scale = Math.max(scale, number.scale());
      wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
    }
    int most = types.factory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
    if (wholeDigits > most - scale) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(Origin.NONE, "The precision of " + place, most + " digits")
          .toException();
    }
    return types.decimal(Math.max(1, wholeDigits + scale), scale);
  }

  private Encoding encoding(Type type, Stream<?> values, String place) {
    Encoding found = notNull(type, values.filter(Objects::nonNull).toList(), place);
    return type instanceof Class<?> plain && plain.isPrimitive()
        ? found
        : new Encoding(types.withNullability(found.type, true), found.conversion);
  }

  private Encoding notNull(Type type, List<?> values, String place) {
    if (type instanceof Class<?> plain && plain.isRecord()) {
      return struct(plain, values, place);
    } else if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
      Encoding element =
          encoding(
              generic.getActualTypeArguments()[0],
              values.stream().flatMap(list -> ((List<?>) list).stream()),
              place + "[]");
      return new Encoding(
          types.factory().createArrayType(element.type, -1),
          list -> ((List<?>) list).stream().map(element::encode).toList());
    } else if (type instanceof ParameterizedType generic && generic.getRawType() == Map.class) {
      return map(generic.getActualTypeArguments(), values, place);
    }
    ScalarClass scalar = scalarClassOf(type, place);
    if (scalar != ScalarClass.DECIMAL) {
      return new Encoding(scalar.sqlType(0, types), scalar::toRuntime);
    }
    RelDataType decimal = decimalFor(values, place, types);
    return new Encoding(
        decimal,
        number -> ((BigDecimal) number).setScale(decimal.getScale(), RoundingMode.UNNECESSARY));
  }

  private Encoding map(Type[] parts, List<?> maps, String place) {
    Encoding keys =
        encoding(
            parts[0],
            maps.stream().flatMap(map -> ((Map<?, ?>) map).keySet().stream()),
            place + "[key]");
    Encoding values =
        encoding(
            parts[1],
            maps.stream().flatMap(map -> ((Map<?, ?>) map).values().stream()),
            place + "[value]");
    return new Encoding(
        types.factory().createMapType(keys.type, values.type),
        map -> {
          Map<@Nullable Object, @Nullable Object> encoded = new LinkedHashMap<>();
          ((Map<?, ?>) map)
              .forEach((key, value) -> encoded.put(keys.encode(key), values.encode(value)));
          return encoded;
        });
  }

  private Encoding struct(Class<?> type, List<?> records, String place) {
    if (!enclosing.add(type) || type.getRecordComponents().length == 0) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "For " + place + ", a record that is empty or contains itself")
          .toException();
    }
    List<Method> accessors = new ArrayList<>();
    List<Encoding> fields = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      accessors.add(accessor);
      fields.add(
          encoding(
              component.getGenericType(),
              records.stream().map(record -> read(accessor, record)),
              place + "." + component.getName()));
    }
    enclosing.remove(type);
    return new Encoding(
        types
            .factory()
            .createStructType(
                Lists.transform(fields, Encoding::type),
                Lists.transform(accessors, Method::getName)),
        record -> {
          @Nullable Object[] values = new Object[fields.size()];
          Arrays.setAll(values, i -> fields.get(i).encode(read(accessors.get(i), record)));
          return values;
        });
  }

  private static @Nullable Object read(Method accessor, Object record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw Util.throwAsRuntime(Util.causeOrSelf(e));
    }
  }
}
