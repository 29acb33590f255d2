package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;

/** A sort key. */
@API(status = API.Status.STABLE)
public final class SortOrder extends UnaryExpression {
  /** Where NULLs sort; {@code DEFAULT} is unresolved until a rule has chosen. */
  public enum Nulls {
    DEFAULT,
    FIRST,
    LAST
  }

  private final boolean descending;
  private final Nulls nulls;

  public SortOrder(Origin origin, Expression child, boolean descending, Nulls nulls) {
    super(
        origin,
        child,
        nulls == Nulls.DEFAULT ? unresolved(NodeKind.DEFAULT_NULL_ORDER) : 0,
        child.givenType());
    this.descending = descending;
    this.nulls = nulls;
  }

  public boolean isDescending() {
    return descending;
  }

  public Nulls nulls() {
    return nulls;
  }

  /** Whether the key says that NULL sorts below every value, where Calcite's default is above. */
  public boolean hasLowNulls() {
    return nulls == (descending ? Nulls.LAST : Nulls.FIRST);
  }

  public SortOrder withNullsLast(boolean last) {
    return new SortOrder(origin(), child(), descending, last ? Nulls.LAST : Nulls.FIRST);
  }

  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  public SortOrder withChild(Expression newChild) {
    return new SortOrder(origin(), newChild, descending, nulls);
  }

  @Override
  protected List<?> arguments() {
    return List.of(descending, nulls);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child()).add(descending ? " DESC" : "").add(hasLowNulls() ? " NULLS " + nulls : "");
  }
}
