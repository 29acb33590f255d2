package dev.aragonite.expression;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Gives a value a name and an identity. */
@API(status = API.Status.STABLE)
public final class Alias extends NamedExpression {
  /** A struct of one column twice doubles its type, each time that it is named and used again. */
  private static final int MAX_TYPE_LENGTH = 4_000_000;

  private final String name;
  private final ExprId exprId;

  public Alias(Origin origin, Expression child, String name, ExprId exprId) {
    super(origin, FixedList.of(child), NodeKind.ALIAS.bit(), child.givenType());
    this.name = name;
    this.exprId = exprId;
  }

  public static Alias of(Expression child, String name) {
    return new Alias(child.origin(), child, name, ExprId.next());
  }

  /** The value behind an expression that may be an alias. */
  public static Expression strip(Expression expression) {
    return expression instanceof Alias alias ? alias.child() : expression;
  }

  public Expression child() {
    return children().get(0);
  }

  public Alias withChild(Expression newChild) {
    return new Alias(origin(), newChild, name, exprId);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ExprId exprId() {
    return exprId;
  }

  @Override
  public List<String> qualifiers() {
    return List.of();
  }

  @Override
  public Map<String, String> metadata() {
    return child() instanceof NamedExpression named ? named.metadata() : Map.of();
  }

  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  public Attribute toAttribute() {
    if (resolved() && dataType().getFullTypeString().length() > MAX_TYPE_LENGTH) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(origin(), "The description of this column's type", MAX_TYPE_LENGTH + " characters")
          .toException();
    }
    return resolved()
        ? new AttributeReference(origin(), name, dataType(), exprId, List.of(), metadata())
        : new UnresolvedAttribute(origin(), List.of(name), true);
  }

  @Override
  public Alias newInstance() {
    return new Alias(origin(), child(), name, ExprId.next());
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    return child().eval(row);
  }

  @Override
  protected Expression rebuild(List<Expression> newChildren) {
    return withChild(newChildren.get(0));
  }

  @Override
  protected List<?> arguments() {
    return List.of(name, exprId);
  }

  @Override
  protected Object semanticArguments() {
    return List.of();
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child());
    if (out.style() == TreePrinter.Style.CANONICAL
        && child() instanceof AttributeReference column) {
      out.unify(exprId, column.exprId());
    } else {
      out.add(" AS ").name(name).id(exprId);
    }
  }
}
