package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import org.apache.calcite.rel.type.RelDataType;

/** Calcite's work on two types doubles with each level of arrays or maps in them. */
final class DeepCollections {
  private static final int MOST_LEVELS = 10;

  private DeepCollections() {}

  /** Refuses a type that is to be merged with another, if that would not end. */
  static void refuse(Origin origin, RelDataType type) {
    if (levels(type) > MOST_LEVELS) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(
              origin,
              "The nesting of arrays or maps whose types must be merged",
              MOST_LEVELS + " levels")
          .toException();
    }
  }

  private static int levels(RelDataType type) {
    RelDataType inner = type.getValueType() != null ? type.getValueType() : type.getComponentType();
    if (inner != null) {
      return 1 + levels(inner);
    }
    return type.isStruct()
        ? type.getFieldList().stream().mapToInt(field -> levels(field.getType())).max().orElse(0)
        : 0;
  }
}
