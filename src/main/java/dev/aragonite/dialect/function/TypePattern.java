package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A type in a row of the table: a {@link Kind} with any parts, a family, or a variable.
 *
 * @param kind null for a family or a variable
 * @param names of a struct's fields, or a decimal's precision and scale
 * @param nullable whether a part of a result may be NULL
 */
record TypePattern(
    String word,
    @Nullable Kind kind,
    List<TypePattern> parts,
    List<String> names,
    boolean nullable) {
  boolean isVariable() {
    return Character.isUpperCase(word.charAt(0));
  }

  /** Whether a family, or the bound of a variable, has the type. */
  boolean admits(RelDataType type) {
    Kind given = Kind.of(type);
    return switch (word) {
      case "N", "numeric" -> given.isNumeric();
      case "I", "integral" -> given.isIntegral();
      case "O", "ordered" -> NestedTypes.isOrdered(type);
      default ->
          kind == null
              || (kind == given && kind != Kind.OTHER && parts.isEmpty() && names.isEmpty());
    };
  }

  /** What a value that is not admitted must become; null if it cannot become anything. */
  @Nullable RelDataType fallback(Types types) {
    return switch (word) {
      case "N", "numeric" -> Kind.DOUBLE.type(types);
      case "I", "integral" -> Kind.INT.type(types);
      default -> null;
    };
  }

  /** Notes the types that an operand offers for each variable. */
  void collect(RelDataType type, Map<String, List<RelDataType>> offers) {
    if (isVariable()) {
      offers.computeIfAbsent(word, key -> new ArrayList<>(2)).add(type);
    } else if (!parts.isEmpty()) {
      List<RelDataType> given = NestedTypes.partsOf(type);
      for (int i = 0; i < parts.size() && i < given.size() && Kind.of(type) == kind; i++) {
        parts.get(i).collect(given.get(i), offers);
      }
    }
  }

  /** The type that the pattern stands for; null for a family. */
  @Nullable RelDataType instantiate(Map<String, RelDataType> variables, Types types) {
    RelDataType type;
    if (kind == null) {
      type =
          isVariable() ? variables.getOrDefault(word, Kind.NULL.type(types)) : variables.get(word);
      type = type == null ? fallback(types) : type;
    } else if (kind.isNested()) {
      type =
          parts.isEmpty()
              ? null
              : NestedTypes.of(
                  kind,
                  parts.stream()
                      .map(part -> requireNonNull(part.instantiate(variables, types)))
                      .toList(),
                  names,
                  types);
    } else if (kind == Kind.OTHER) {
      type =
          switch (word) {
            case "timestamptz" -> types.of(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
            case "timetz" -> types.of(SqlTypeName.TIME_WITH_LOCAL_TIME_ZONE);
            case "uuid" -> types.of(SqlTypeName.UUID);
            default -> OpaqueType.of(word);
          };
    } else {
      type =
          names.isEmpty()
              ? kind.type(types)
              : types.decimal(Integer.parseInt(names.get(0)), Integer.parseInt(names.get(1)));
    }
    return type != null && nullable ? types.withNullability(type, true) : type;
  }
}
