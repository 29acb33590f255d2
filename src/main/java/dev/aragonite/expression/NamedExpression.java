package dev.aragonite.expression;

import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An expression that gives an operator an output column. */
@API(status = API.Status.STABLE)
public abstract class NamedExpression extends Expression {
  protected NamedExpression(Origin origin, List<Expression> children, long ownKinds) {
    this(origin, children, ownKinds, null);
  }

  NamedExpression(
      Origin origin, List<Expression> children, long ownKinds, @Nullable RelDataType type) {
    super(origin, children, ownKinds, type);
  }

  NamedExpression(Origin origin, long ownKinds, @Nullable RelDataType type) {
    super(origin, ownKinds, type);
  }

  public abstract String name();

  public abstract ExprId exprId();

  /** The names that may be written before this one, such as a schema and a table. */
  public abstract List<String> qualifiers();

  /** Facts about the column that travel with references to it. */
  public abstract Map<String, String> metadata();

  /** A reference to the column that this expression gives. */
  public abstract Attribute toAttribute();

  /** The same expression under a fresh id. */
  public abstract NamedExpression newInstance();

  public final String qualifiedName() {
    return String.join(".", Nodes.concat(qualifiers(), List.of(name())));
  }
}
