package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.LeafExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** {@code DATE '2020-01-02'} and the like: the catalog may give the type's name its own meaning. */
public final class UnresolvedLiteral extends LeafExpression {
  private final String typeName;
  private final String text;

  public UnresolvedLiteral(Origin origin, String typeName, String text) {
    super(origin, unresolved(NodeKind.UNRESOLVED_CALL));
    this.typeName = typeName;
    this.text = text;
  }

  public String typeName() {
    return typeName;
  }

  public String text() {
    return text;
  }

  @Override
  protected List<?> arguments() {
    return List.of(typeName, text);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(typeName + " '" + text.replace("'", "''") + "'");
  }
}
