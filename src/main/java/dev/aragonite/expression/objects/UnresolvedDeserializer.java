package dev.aragonite.expression.objects;

import dev.aragonite.expression.LeafExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/** Reads a row as an object of a class, whose fields have yet to be matched with the columns. */
public final class UnresolvedDeserializer extends LeafExpression {
  private final Class<?> target;

  public UnresolvedDeserializer(Origin origin, Class<?> target) {
    super(origin, unresolved(NodeKind.JAVA_OBJECT));
    this.target = target;
  }

  public Class<?> target() {
    return target;
  }

  @Override
  protected List<?> arguments() {
    return List.of(target.getName());
  }
}
