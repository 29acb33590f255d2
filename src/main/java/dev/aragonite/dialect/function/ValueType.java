package dev.aragonite.dialect.function;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A type as a method sees it while a query runs, where there is no type factory.
 *
 * @param names of a struct's fields
 */
public record ValueType(
    SqlTypeName name, int precision, int scale, List<String> names, List<ValueType> parts) {
  public static ValueType of(RelDataType type) {
    boolean sized = Kind.of(type) == Kind.DECIMAL;
    return new ValueType(
        type.getSqlTypeName(),
        sized ? type.getPrecision() : 0,
        sized ? type.getScale() : 0,
        NestedTypes.namesOf(type),
        NestedTypes.partsOf(type).stream().map(ValueType::of).toList());
  }

  public static ValueType of(SqlTypeName name) {
    return new ValueType(name, 0, 0, List.of(), List.of());
  }

  public Kind kind() {
    return Kind.of(name);
  }

  public ValueType part(int position) {
    return parts.get(position);
  }

  /** The type as words, which generated code can hold. */
  String write() {
    return Stream.of(
            Stream.of(name, precision, scale, names.size(), parts.size()).map(Object::toString),
            names.stream().map(field -> URLEncoder.encode(field, StandardCharsets.UTF_8)),
            parts.stream().map(ValueType::write))
        .flatMap(words -> words)
        .collect(Collectors.joining(" "));
  }

  static ValueType read(Iterator<String> words) {
    SqlTypeName name = SqlTypeName.valueOf(words.next());
    int[] sizes = IntStream.range(0, 4).map(i -> Integer.parseInt(words.next())).toArray();
    return new ValueType(
        name,
        sizes[0],
        sizes[1],
        IntStream.range(0, sizes[2])
            .mapToObj(i -> URLDecoder.decode(words.next(), StandardCharsets.UTF_8))
            .toList(),
        IntStream.range(0, sizes[3]).mapToObj(i -> read(words)).toList());
  }
}
