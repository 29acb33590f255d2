package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnaryExpression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.TreePrinter;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A select item that was given no name. */
public final class UnresolvedAlias extends UnaryExpression {
  private final @Nullable String writtenName;

  public UnresolvedAlias(Expression child) {
    this(child, child instanceof UnresolvedAttribute column ? column.name() : null);
  }

  public UnresolvedAlias(Expression child, @Nullable String writtenName) {
    super(child.origin(), child, unresolved(NodeKind.UNRESOLVED_ALIAS));
    this.writtenName = writtenName;
  }

  /** If the item was a name, its last part as it was written; else the host's label, if any. */
  public @Nullable String writtenName() {
    return writtenName;
  }

  public UnresolvedAlias withName(String name) {
    return new UnresolvedAlias(child(), name);
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new UnresolvedAlias(newChild, writtenName);
  }

  @Override
  protected List<?> arguments() {
    return Collections.singletonList(writtenName);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(child());
  }
}
