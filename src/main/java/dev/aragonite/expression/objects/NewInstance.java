package dev.aragonite.expression.objects;

import static java.util.Objects.requireNonNull;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Makes a record of its operands. It is resolved once its constructor has been found. */
public final class NewInstance extends Expression {
  private final Class<?> target;
  private final RelDataType type;
  private final @Nullable Constructor<?> constructor;

  public NewInstance(
      Origin origin,
      Class<?> target,
      RelDataType type,
      List<Expression> components,
      @Nullable Constructor<?> constructor) {
    super(origin, components, constructor == null ? unresolved(NodeKind.JAVA_OBJECT) : 0);
    this.target = target;
    this.type = type;
    this.constructor = constructor;
  }

  public Class<?> target() {
    return target;
  }

  public boolean hasConstructor() {
    return constructor != null;
  }

  @Override
  protected RelDataType deriveType() {
    return type;
  }

  @Override
  public Object eval(InputRow row) {
    @Nullable Object[] values = new Object[children().size()];
    Arrays.setAll(values, i -> children().get(i).eval(row));
    try {
      return requireNonNull(constructor).newInstance(values);
    } catch (InvocationTargetException e) {
      throw Util.throwAsRuntime(Util.causeOrSelf(e));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return new NewInstance(origin(), target, type, newChildren, constructor);
  }

  @Override
  protected List<?> arguments() {
    return List.of(target.getSimpleName());
  }
}
