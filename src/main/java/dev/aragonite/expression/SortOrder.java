package dev.aragonite.expression;

import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;

/** A sort key. */
public final class SortOrder extends UnaryExpression {
  /** Where NULLs sort; {@code DEFAULT} leaves it to the configured null collation. */
  public enum Nulls {
    DEFAULT,
    FIRST,
    LAST
  }

  private final boolean descending;
  private final Nulls nulls;

  public SortOrder(Origin origin, Expression child, boolean descending, Nulls nulls) {
    super(origin, child, 0, child.givenType());
    this.descending = descending;
    this.nulls = nulls;
  }

  public boolean isDescending() {
    return descending;
  }

  public Nulls nulls() {
    return nulls;
  }

  public boolean nullsLast(NullCollation collation) {
    return nulls == Nulls.DEFAULT ? collation.last(descending) : nulls == Nulls.LAST;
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
    out.add(child())
        .add(descending ? " DESC" : "")
        .add(nulls == Nulls.DEFAULT ? "" : " NULLS " + nulls);
  }
}
