package dev.aragonite.engine;

import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Takes the parts of a plan that run somewhere else, as in a database. */
public interface Remote {
  /**
   * The physical plan of a statement as it was converted, or null to leave it to the engine.
   *
   * @param engine makes the physical plan of a query
   */
  @Nullable RelNode takeStatement(RelNode converted, UnaryOperator<RelNode> engine);

  /**
   * The optimized plan, with physical operators for the parts taken; itself if there are none.
   *
   * @param isResult whether its rows are the statement's, so that the engine does not read them
   */
  RelNode takeParts(RelNode plan, boolean isResult);

  /** Whether a node belongs to a part that was taken, and so needs no more planning. */
  boolean isTaken(RelNode node);
}
