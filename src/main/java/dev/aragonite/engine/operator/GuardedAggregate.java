package dev.aragonite.engine.operator;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.engine.codegen.GeneratedCalls;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.adapter.enumerable.AggAddContext;
import org.apache.calcite.adapter.enumerable.AggContext;
import org.apache.calcite.adapter.enumerable.AggImplementor;
import org.apache.calcite.adapter.enumerable.AggResetContext;
import org.apache.calcite.adapter.enumerable.AggResultContext;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.enumerable.StrictAggImplementor;
import org.apache.calcite.adapter.enumerable.impl.AggAddContextImpl;
import org.apache.calcite.adapter.enumerable.impl.AggResultContextImpl;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Stands before one of Calcite's aggregate implementors and holds back the rows that DISTINCT,
 * WITHIN DISTINCT or FILTER rule out. Calcite's operator has neither of the first two, its rules
 * expand them wrongly beside grouping sets, and only its strict implementors look at a filter.
 */
public final class GuardedAggregate implements AggImplementor {
  private final AggregateCall call;
  private final AggImplementor inner;

  private GuardedAggregate(AggregateCall call) {
    this.call = call;
    this.inner = requireNonNull(implementor(call));
  }

  private static @Nullable AggImplementor implementor(AggregateCall call) {
    return RexImpTable.INSTANCE.get(call.getAggregation(), false);
  }

  static boolean isNeeded(AggregateCall call) {
    if (!isDistinct(call) && !call.hasFilter()) {
      return false;
    }
    AggImplementor implementor = implementor(call);
    return implementor != null
        && (isDistinct(call)
            || !(implementor instanceof StrictAggImplementor
                || implementor instanceof GuardedAggregate));
  }

  private static boolean isDistinct(AggregateCall call) {
    return call.isDistinct() || call.distinctKeys != null;
  }

  /** The guarded call, whose operands are those of the first, and then its distinct keys. */
  static AggregateCall replace(AggregateCall call) {
    List<Integer> operands = new ArrayList<>(call.getArgList());
    if (call.distinctKeys != null && !call.isDistinct()) {
      operands.addAll(call.distinctKeys.asList());
    }
    String name = call.getAggregation().getName() + (isDistinct(call) ? "$DISTINCT" : "$FILTER");
    return GeneratedCalls.inPlaceOf(call, name, operands, () -> new GuardedAggregate(call));
  }

  /** Called by generated code: whether these operands have not been seen before. */
  public static boolean isNew(Map<Object, Object> seen, @Nullable Object[] operands) {
    return seen.put(NestedKey.of(operands), true) == null;
  }

  /** Called by generated code: whether a key is new. All its rows must have the same operands. */
  public static boolean isNewKey(
      Map<Object, Object> seen, @Nullable Object[] operands, @Nullable Object[] key) {
    if (Arrays.asList(operands).contains(null)) {
      return false;
    }
    Object values = NestedKey.of(operands);
    Object earlier = seen.put(NestedKey.of(key), values);
    if (earlier != null && !earlier.equals(values)) {
      throw new IllegalArgumentException(
          "More than one distinct value for the WITHIN DISTINCT key " + Arrays.toString(key));
    }
    return earlier == null;
  }

  @Override
  public List<Type> getStateType(AggContext context) {
    List<Type> state = new ArrayList<>(List.of(Map.class));
    state.addAll(inner.getStateType(new InnerContext(context, call)));
    return state;
  }

  @Override
  public void implementReset(AggContext context, AggResetContext reset) {
    Expression seen = reset.accumulator().get(0);
    reset
        .currentBlock()
        .add(Expressions.statement(Expressions.assign(seen, Expressions.new_(HashMap.class))));
    inner.implementReset(new InnerContext(context, call), innerState(reset));
  }

  @Override
  public void implementAdd(AggContext context, AggAddContext add) {
    List<Expression> guards = new ArrayList<>();
    RexNode filter = add.rexFilterArgument();
    if (filter != null) {
      guards.addAll(add.rowTranslator().translateList(List.of(filter), RexImpTable.NullAs.FALSE));
    }
    int arity = call.getArgList().size();
    if (isDistinct(call)) {
      List<Expression> all =
          add.rowTranslator().translateList(add.rexArguments(), RexImpTable.NullAs.NULL);
      Expression seen = add.accumulator().get(0);
      Expression operands = array(all.subList(0, arity));
      guards.add(
          call.isDistinct()
              ? Expressions.call(GuardedAggregate.class, "isNew", seen, operands)
              : Expressions.call(
                  GuardedAggregate.class,
                  "isNewKey",
                  seen,
                  operands,
                  array(Util.skip(all, arity))));
    }
    BlockBuilder guarded = new BlockBuilder(true, add.currentBlock());
    inner.implementAdd(new InnerContext(context, call), innerRow(add, guarded, arity));
    add.currentBlock().add(Expressions.ifThen(Expressions.foldAnd(guards), guarded.toBlock()));
  }

  @Override
  public Expression implementResult(AggContext context, AggResultContext result) {
    return inner.implementResult(new InnerContext(context, call), innerState(result));
  }

  private static Expression array(List<Expression> values) {
    return Expressions.newArrayInit(Object.class, values.stream().map(Expressions::box).toList());
  }

  private AggResultContext innerState(AggResetContext outer) {
    return new AggResultContextImpl(
        outer.currentBlock(), call, Util.skip(outer.accumulator()), null, null);
  }

  private static AggAddContext innerRow(AggAddContext outer, BlockBuilder block, int arity) {
    return new AggAddContextImpl(block, Util.skip(outer.accumulator())) {
      @Override
      public List<RexNode> rexArguments() {
        return outer.rexArguments().subList(0, arity);
      }

      @Override
      public @Nullable RexNode rexFilterArgument() {
        return null;
      }

      @Override
      public RexToLixTranslator rowTranslator() {
        return outer.rowTranslator().setBlock(currentBlock());
      }
    };
  }

  /** The call as the inner implementor knows it. */
  private record InnerContext(AggContext outer, AggregateCall call) implements AggContext {
    @Override
    public SqlAggFunction aggregation() {
      return call.getAggregation();
    }

    @Override
    public RelDataType returnRelType() {
      return outer.returnRelType();
    }

    @Override
    public Type returnType() {
      return outer.returnType();
    }

    @Override
    public List<? extends RelDataType> parameterRelTypes() {
      return outer.parameterRelTypes().subList(0, call.getArgList().size());
    }

    @Override
    public List<? extends Type> parameterTypes() {
      return outer.parameterTypes().subList(0, call.getArgList().size());
    }

    @Override
    public List<Integer> keyOrdinals() {
      return outer.keyOrdinals();
    }

    @Override
    public List<? extends RelDataType> keyRelTypes() {
      return outer.keyRelTypes();
    }

    @Override
    public List<? extends Type> keyTypes() {
      return outer.keyTypes();
    }

    @Override
    public List<ImmutableBitSet> groupSets() {
      return outer.groupSets();
    }
  }
}
