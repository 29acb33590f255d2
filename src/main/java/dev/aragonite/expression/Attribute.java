package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A reference to a column. */
@API(status = API.Status.STABLE)
public abstract class Attribute extends NamedExpression {
  protected Attribute(Origin origin, long ownKinds) {
    this(origin, ownKinds, null);
  }

  Attribute(Origin origin, long ownKinds, @Nullable RelDataType type) {
    super(origin, ownKinds, type);
  }

  /** Nullability is part of a host's type, so changing it takes the host's type factory. */
  public abstract Attribute withNullability(boolean nullable, Types types);

  public abstract Attribute withQualifiers(List<String> newQualifiers);

  public abstract Attribute withName(String newName);

  @Override
  public abstract Attribute newInstance();

  @Override
  public final Attribute toAttribute() {
    return this;
  }

  @Override
  protected final Expression rebuild(List<Expression> newChildren) {
    return this;
  }
}
