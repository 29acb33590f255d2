package dev.aragonite.plan;

import dev.aragonite.expression.Expression;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * What an operator sees around it while names are resolved, and may widen for its children.
 *
 * @param <S> the analyzer's own type of these
 */
@API(status = API.Status.STABLE)
public interface Surroundings<S extends Surroundings<S>> {
  /**
   * The surroundings of a plan that may read these names as outer references.
   *
   * @param lateral whether they are an earlier child's, not the input of a subquery's owner
   */
  S inside(Scope names, boolean lateral);

  /** The surroundings of the clauses that may name the items of their select list. */
  S underSelectList(List<Expression> items);

  /** Makes a common table expression known to the references to it. */
  void defineCte(Cte cte, LogicalPlan definition);

  /** A common table expression's definition, as the Resolution batch left it. */
  @Nullable LogicalPlan definitionOf(Cte cte);
}
