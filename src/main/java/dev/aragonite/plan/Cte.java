package dev.aragonite.plan;

import dev.aragonite.expression.ExprId;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import org.apiguardian.api.API;

/**
 * The identity of a common table expression.
 *
 * @param recursive whether its own name is in scope within its definition
 */
@API(status = API.Status.STABLE)
public record Cte(Origin origin, String name, ExprId id, boolean recursive) {
  public void print(TreePrinter out) {
    out.name(name).id(id);
  }
}
