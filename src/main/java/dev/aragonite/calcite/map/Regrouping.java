package dev.aragonite.calcite.map;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;

/** Moves an aggregate call to another input or grouping, on both of which its type depends. */
public final class Regrouping {
  private Regrouping() {}

  public static AggregateCall retyped(
      AggregateCall call, RelNode input, List<ImmutableBitSet> sets) {
    return AggregateCall.create(
        call.getParserPosition(),
        call.getAggregation(),
        call.isDistinct(),
        call.isApproximate(),
        call.ignoreNulls(),
        call.rexList,
        call.getArgList(),
        call.filterArg,
        call.distinctKeys,
        call.collation,
        sets.contains(ImmutableBitSet.of()),
        input,
        /* type= */ null,
        call.name);
  }
}
