package dev.aragonite.dialect.spark.function;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.ValueType;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;

/** Types as Spark writes them. */
public final class TypeNames {
  private TypeNames() {}

  public static Expression typeOf(CallSite site) {
    return Literal.of(of(site.written().get(0).dataType()), site.types());
  }

  static String of(RelDataType type) {
    return of(ValueType.of(type));
  }

  static String of(ValueType type) {
    String name = type.kind().name().toLowerCase(Locale.ROOT);
    return switch (type.kind()) {
      case NULL -> "void";
      case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
      case TIME -> "time(6)";
      case YM, DT -> "interval " + Intervals.units(type).toLowerCase(Locale.ROOT);
      case ARRAY, MAP, STRUCT ->
          IntStream.range(0, type.parts().size())
              .mapToObj(
                  i -> (type.names().isEmpty() ? "" : type.names().get(i) + ":") + of(type.part(i)))
              .collect(Collectors.joining(",", name + "<", ">"));
      case OTHER -> type.name().getSpaceName().toLowerCase(Locale.ROOT);
      default -> name;
    };
  }
}
