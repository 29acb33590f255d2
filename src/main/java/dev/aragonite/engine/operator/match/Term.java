package dev.aragonite.engine.operator.match;

import java.util.List;
import org.apache.calcite.linq4j.function.Function1;
import org.jspecify.annotations.Nullable;

/** A value that a condition or a measure reads from a match. */
@FunctionalInterface
interface Term {
  /**
   * The value.
   *
   * @param seen how many of the match's rows have been reached
   * @param functions the statement's compiled expressions
   */
  @Nullable Object of(MatchedRows match, int seen, List<Function1<Object[], Object>> functions);
}
