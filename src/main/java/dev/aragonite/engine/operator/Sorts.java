package dev.aragonite.engine.operator;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import org.apache.calcite.adapter.enumerable.EnumerableLimit;
import org.apache.calcite.adapter.enumerable.EnumerableSort;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** ORDER BY, OFFSET and FETCH. */
final class Sorts {
  private static final BigDecimal MOST_ROWS = BigDecimal.valueOf(Integer.MAX_VALUE);

  private Sorts() {}

  static RelNode convert(Sort sort) {
    RelNode input = sort.getInput();
    if (!sort.getCollation().getFieldCollations().isEmpty()) {
      input = EnumerableSort.create(input, sort.getCollation(), null, null);
    }
    return limit(input, sort.offset, sort.fetch);
  }

  static RelNode limit(RelNode input, @Nullable RexNode offset, @Nullable RexNode fetch) {
    RexBuilder rexBuilder = input.getCluster().getRexBuilder();
    return offset == null && fetch == null
        ? input
        : EnumerableLimit.create(
            input, withinInt(offset, rexBuilder), withinInt(fetch, rexBuilder));
  }

  /** Calcite counts rows in an int, and tools write a huge LIMIT to mean none. */
  private static @Nullable RexNode withinInt(@Nullable RexNode count, RexBuilder rexBuilder) {
    return count instanceof RexLiteral literal
            && requireNonNull(literal.getValueAs(BigDecimal.class)).compareTo(MOST_ROWS) > 0
        ? rexBuilder.makeExactLiteral(MOST_ROWS)
        : count;
  }
}
