package dev.aragonite.expression.objects;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.tree.NodeKind;
import java.util.List;

/** Asks for a value as a Java class, if that cannot lose data. It is never resolved. */
public final class UpCast extends UnaryExpression {
  private final Class<?> target;
  private final String place;
  private final boolean toObject;

  /**
   * Makes the request.
   *
   * @param place what an error calls the field or parameter that takes the value
   * @param toObject whether the Java object is wanted, or a SQL value of the type that stands for
   *     its class
   */
  public UpCast(Expression child, Class<?> target, String place, boolean toObject) {
    super(child.origin(), child, unresolved(NodeKind.JAVA_OBJECT));
    this.target = target;
    this.place = place;
    this.toObject = toObject;
  }

  public Class<?> target() {
    return target;
  }

  public String place() {
    return place;
  }

  public boolean isToObject() {
    return toObject;
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new UpCast(newChild, target, place, toObject);
  }

  @Override
  protected List<?> arguments() {
    return List.of(target.getSimpleName(), place);
  }
}
