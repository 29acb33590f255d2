package dev.aragonite.engine.operator.nested;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.aragonite.calcite.runtime.ClosureBuilder;
import dev.aragonite.calcite.runtime.HigherOrderFunctions;
import dev.aragonite.calcite.runtime.JavaForms;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Casts a struct, an array or a map part by part. Calcite fails on a NULL part, does not cut or
 * round an element, and leaves a map's entries as they are.
 */
final class NestedCasts {
  private final RexBuilder builder;
  private final Keys keys;

  NestedCasts(RexBuilder builder, Keys keys) {
    this.builder = builder;
    this.keys = keys;
  }

  static boolean handles(RelDataType from, RelDataType to) {
    return (from.isStruct() && to.isStruct())
        || (from.getComponentType() != null && to.getComponentType() != null)
        || (from.getKeyType() != null && to.getKeyType() != null);
  }

  RexNode cast(RexNode value, RelDataType type) {
    RelDataType from = value.getType();
    if (!handles(from, type)) {
      return builder.makeAbstractCast(type, value, false);
    } else if (!converts(from, type)) {
      return from.equals(type) ? value : keys.as(type, value);
    } else if (type.isStruct()) {
      return struct(value, type);
    } else if (type.getKeyType() == null) {
      return each("TRANSFORM", value, type, 0, RelDataType::getComponentType);
    }
    RexNode entries = each("TRANSFORM_VALUES", value, type, 1, RelDataType::getValueType);
    return each("TRANSFORM_KEYS", keys.as(from, entries), type, 0, RelDataType::getKeyType);
  }

  private boolean converts(RelDataType from, RelDataType to) {
    if (!handles(from, to)) {
      return !SqlTypeUtil.equalSansNullability(builder.getTypeFactory(), from, to);
    }
    return Streams.zip(parts(from), parts(to), this::converts).anyMatch(differs -> differs);
  }

  private static Stream<RelDataType> parts(RelDataType type) {
    return type.isStruct()
        ? type.getFieldList().stream().map(RelDataTypeField::getType)
        : Stream.of(type.getComponentType(), type.getKeyType(), type.getValueType())
            .filter(Objects::nonNull);
  }

  private RexNode each(
      String function,
      RexNode collection,
      RelDataType type,
      int argument,
      Function<RelDataType, @Nullable RelDataType> part) {
    ClosureBuilder closure = new ClosureBuilder(builder);
    RexNode element =
        closure.read(argument, nullable(requireNonNull(part.apply(collection.getType()))));
    RexNode body = part(element, requireNonNull(part.apply(type)));
    return RuntimeFunction.call(
        builder,
        HigherOrderFunctions.class,
        function,
        type,
        List.of(collection, closure.build(body, List.of())));
  }

  private RexNode struct(RexNode struct, RelDataType type) {
    List<RexNode> fields = new ArrayList<>();
    for (RelDataTypeField target : type.getFieldList()) {
      fields.add(part(builder.makeFieldAccess(struct, target.getIndex()), target.getType()));
    }
    RelDataType any = keys.type(SqlTypeName.ANY, true);
    RexNode converted = RuntimeFunction.call(builder, JavaForms.class, "STRUCT", any, fields);
    return keys.as(
        type,
        !struct.getType().isNullable()
            ? converted
            : builder.makeCall(
                any,
                SqlStdOperatorTable.CASE,
                List.of(
                    builder.makeCall(SqlStdOperatorTable.IS_NULL, struct),
                    builder.makeNullLiteral(any),
                    converted)));
  }

  private RexNode part(RexNode value, RelDataType type) {
    return converts(value.getType(), type) ? cast(value, nullable(type)) : value;
  }

  private RelDataType nullable(RelDataType type) {
    return builder.getTypeFactory().enforceTypeWithNullability(type, true);
  }
}
