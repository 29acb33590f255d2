package dev.aragonite.expression.objects;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.LeafExpression;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.SqlFunctions;
import org.jspecify.annotations.Nullable;

/**
 * A struct, a collection or a map as a Java object, or null for NULL. The first child is the value.
 * The others read its {@link Part}s: the struct itself, each element, or each key and each value.
 */
public final class ReadNested extends Expression {
  /** What the reader around it is looking at. */
  public static final class Part extends LeafExpression {
    private final Attribute slot;

    public Part(RelDataType type) {
      super(Origin.NONE, 0);
      this.slot = AttributeReference.of("part", type);
    }

    @Override
    protected RelDataType deriveType() {
      return slot.dataType();
    }

    @Override
    public @Nullable Object eval(InputRow row) {
      return row.get(slot);
    }

    @Override
    protected List<?> arguments() {
      return List.of(dataType());
    }
  }

  public ReadNested(List<Expression> valueAndReaders) {
    super(valueAndReaders.get(0).origin(), valueAndReaders, 0);
  }

  /** A struct's fields, in whichever form the runtime has it. */
  public static List<@Nullable Object> fieldsOf(Object struct, RelDataType type) {
    List<@Nullable Object> fields = new ArrayList<>(type.getFieldCount());
    type.getFieldList()
        .forEach(
            field ->
                fields.add(SqlFunctions.structAccess(struct, field.getIndex(), field.getName())));
    return fields;
  }

  /** A collection's elements, in whichever form the runtime has it. */
  public static Collection<?> elementsOf(Object collection) {
    return collection instanceof Object[] array ? Arrays.asList(array) : (Collection<?>) collection;
  }

  @Override
  protected RelDataType deriveType() {
    return children().get(0).dataType();
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    Object value = children().get(0).eval(row);
    if (value == null) {
      return null;
    } else if (dataType().isStruct()) {
      return read(1, fieldsOf(value, dataType()));
    } else if (value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      entries.forEach((key, entry) -> map.put(read(1, key), read(2, entry)));
      return Collections.unmodifiableMap(map);
    }
    return elementsOf(value).stream().map(element -> read(1, element)).toList();
  }

  private @Nullable Object read(int reader, @Nullable Object part) {
    return children().get(reader).eval(slot -> part);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new ReadNested(newChildren);
  }

  @Override
  protected List<?> arguments() {
    return List.of();
  }
}
