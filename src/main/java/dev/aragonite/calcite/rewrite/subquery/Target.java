package dev.aragonite.calcite.rewrite.subquery;

import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What the engine that will run a plan has, beyond joins and the standard aggregates.
 *
 * @param windowFunctions whether a correlated LIMIT may become a ROW_NUMBER
 * @param rowCountCheck without it, a scalar subquery becomes a SINGLE_VALUE, for which the outer
 *     rows are read twice
 */
public record Target(boolean windowFunctions, @Nullable RowCountCheck rowCountCheck) {
  /** Makes a call that fails if a subquery has several rows, and is otherwise true. */
  public interface RowCountCheck {
    /** The call must stay above the join on the outer columns. */
    RexNode call(RexBuilder builder, RexNode rowCount, List<RexNode> outerColumns);
  }
}
