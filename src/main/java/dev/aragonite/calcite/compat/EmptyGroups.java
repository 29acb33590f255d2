package dev.aragonite.calcite.compat;

import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * An aggregate call is nullable where its group may be empty. Calcite asks exactly that from 1.41
 * on; 1.40 asks whether there are no keys, and so overlooks the empty set of a ROLLUP.
 */
@SuppressWarnings({"deprecation", "MissingOverride"}) // Each version declares other methods.
public final class EmptyGroups {
  private EmptyGroups() {}

  public static boolean has(Aggregate aggregate) {
    return aggregate.getGroupSets().contains(ImmutableBitSet.of());
  }

  /** Whether Calcite types the calls over these grouping sets as over an empty group. */
  public static boolean isSeenIn(List<ImmutableBitSet> sets) {
    return CalciteVersion.isAtLeast("1.41")
        ? sets.contains(ImmutableBitSet.of())
        : sets.stream().allMatch(ImmutableBitSet::isEmpty);
  }

  /** A call over some columns of the input, typed by its function. */
  public static AggregateCall call(
      SqlAggFunction function, List<Integer> arguments, RelNode input, boolean emptyGroup) {
    return AggregateCall.create(
        function,
        /* distinct= */ false,
        /* approximate= */ false,
        /* ignoreNulls= */ false,
        List.of(),
        arguments,
        /* filterArg= */ -1,
        /* distinctKeys= */ null,
        RelCollations.EMPTY,
        keyCount(emptyGroup),
        input,
        /* type= */ null,
        /* name= */ null);
  }

  /** The call over other columns of another input, typed anew for some grouping sets. */
  public static AggregateCall retyped(
      AggregateCall call, RelNode input, List<Integer> arguments, List<ImmutableBitSet> sets) {
    if (call.getAggregation().isPercentile()) {
      // Its type is that of its key, whatever the grouping, and adaptTo cannot infer it.
      return call.withArgList(arguments);
    }
    boolean empty = isSeenIn(sets);
    // Calcite infers the type only when it is told that the grouping has changed.
    return call.adaptTo(input, arguments, call.filterArg, keyCount(!empty), keyCount(empty));
  }

  private static int keyCount(boolean emptyGroup) {
    return emptyGroup ? 0 : 1;
  }

  /** Answers a convertlet in the terms of either version. */
  public abstract static class Context implements SqlRexContext {
    public abstract boolean hasEmptyGroup();

    public final int getGroupCount() {
      return hasEmptyGroup() ? 0 : -1;
    }
  }

  /** Answers an aggregate function in the terms of either version. */
  public static class Binding extends SqlCallBinding {
    private final boolean emptyGroup;

    protected Binding(
        SqlValidator validator, SqlValidatorScope scope, SqlCall call, boolean emptyGroup) {
      super(validator, scope, call);
      this.emptyGroup = emptyGroup;
    }

    public final boolean hasEmptyGroup() {
      return emptyGroup;
    }

    @Override
    public final int getGroupCount() {
      return keyCount(emptyGroup);
    }
  }
}
