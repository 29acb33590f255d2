package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.Types;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;

/** Arrays, maps and structs as lists of their parts' types. */
public final class NestedTypes {
  private NestedTypes() {}

  public static List<RelDataType> partsOf(RelDataType type) {
    return switch (Kind.of(type)) {
      case ARRAY -> List.of(requireNonNull(type.getComponentType()));
      case MAP -> List.of(requireNonNull(type.getKeyType()), requireNonNull(type.getValueType()));
      case STRUCT -> Lists.transform(type.getFieldList(), RelDataTypeField::getType);
      default -> List.of();
    };
  }

  public static List<String> namesOf(RelDataType type) {
    return type.isStruct() ? type.getFieldNames() : List.of();
  }

  public static RelDataType of(
      Kind kind, List<RelDataType> parts, List<String> names, Types types) {
    RelDataTypeFactory factory = types.factory();
    return switch (kind) {
      case ARRAY -> factory.createArrayType(parts.get(0), -1);
      case MAP -> factory.createMapType(parts.get(0), parts.get(1));
      default -> factory.createStructType(parts, names);
    };
  }

  /** Whether two types are of one kind with as many parts, and each pair of parts passes a test. */
  public static boolean partsMatch(
      RelDataType left, RelDataType right, BiPredicate<RelDataType, RelDataType> test) {
    List<RelDataType> first = partsOf(left);
    List<RelDataType> second = partsOf(right);
    return Kind.of(left) == Kind.of(right)
        && first.size() == second.size()
        && IntStream.range(0, first.size()).allMatch(i -> test.test(first.get(i), second.get(i)));
  }

  /** Whether the values of one type are, just as they are held, values of the other. */
  public static boolean isHeldAs(RelDataType source, RelDataType target) {
    Kind kind = Kind.of(source);
    if (kind.isNested()) {
      return partsMatch(
          source, target, (from, to) -> Kind.of(from) == Kind.NULL || isHeldAs(from, to));
    }
    return kind == Kind.of(target)
        && (kind != Kind.OTHER || source.getSqlTypeName() == target.getSqlTypeName())
        && (!(target instanceof OpaqueType) || source.equals(target))
        && (kind != Kind.DECIMAL
            || (source.getScale() == target.getScale()
                && source.getPrecision() <= target.getPrecision()));
  }

  public static boolean isOrdered(RelDataType type) {
    Kind kind = Kind.of(type);
    return kind != Kind.MAP
        && kind != Kind.VARIANT
        && (!kind.isNested() || partsOf(type).stream().allMatch(NestedTypes::isOrdered));
  }
}
