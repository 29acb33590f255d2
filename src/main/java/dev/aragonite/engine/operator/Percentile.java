package dev.aragonite.engine.operator;

import dev.aragonite.calcite.values.Numbers;
import dev.aragonite.engine.codegen.GeneratedCalls;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.enumerable.AggAddContext;
import org.apache.calcite.adapter.enumerable.AggContext;
import org.apache.calcite.adapter.enumerable.AggResetContext;
import org.apache.calcite.adapter.enumerable.AggResultContext;
import org.apache.calcite.adapter.enumerable.StrictAggImplementor;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.BuiltInMethod;

/** PERCENTILE_CONT and PERCENTILE_DISC, which Calcite does not implement. It sorts the values. */
public final class Percentile extends StrictAggImplementor {
  private final boolean continuous;

  private Percentile(boolean continuous) {
    this.continuous = continuous;
  }

  static boolean isCall(AggregateCall call) {
    return call.getAggregation().isPercentile() && !call.getCollation().getKeys().isEmpty();
  }

  /** Our call, which takes the sort key as a second operand. */
  static AggregateCall replace(AggregateCall call) {
    boolean continuous = call.getAggregation().getKind() == SqlKind.PERCENTILE_CONT;
    return GeneratedCalls.inPlaceOf(
        call,
        "$" + call.getAggregation().getName(),
        List.of(call.getArgList().get(0), call.getCollation().getKeys().get(0)),
        () -> new Percentile(continuous));
  }

  @Override
  public List<Type> getNotNullState(AggContext context) {
    return List.of(List.class, Object.class);
  }

  @Override
  protected void implementNotNullReset(AggContext context, AggResetContext reset) {
    super.implementNotNullReset(context, reset);
    Expression values = reset.accumulator().get(0);
    reset
        .currentBlock()
        .add(Expressions.statement(Expressions.assign(values, Expressions.new_(ArrayList.class))));
  }

  @Override
  protected void implementNotNullAdd(AggContext context, AggAddContext add) {
    List<Expression> state = add.accumulator();
    List<Expression> operands = add.arguments().stream().map(Expressions::box).toList();
    BlockBuilder block = add.currentBlock();
    block.add(Expressions.statement(Expressions.assign(state.get(1), operands.get(0))));
    block.add(
        Expressions.statement(
            Expressions.call(state.get(0), BuiltInMethod.COLLECTION_ADD.method, operands.get(1))));
  }

  @Override
  protected Expression implementNotNullResult(AggContext context, AggResultContext result) {
    List<Expression> operands = new ArrayList<>(result.accumulator().subList(0, 2));
    Type type = Primitive.box(context.returnType());
    if (continuous) {
      // Converted there, since Janino miscompiles the nested conditional that Calcite would write.
      operands.add(Expressions.constant(type));
      operands.add(Expressions.constant(context.returnRelType().getScale()));
    }
    return Expressions.convert_(
        Expressions.call(Percentile.class, continuous ? "interpolate" : "pick", operands), type);
  }

  /** Called by generated code: the first value at or past a fraction of the sorted values. */
  public static Object pick(List<Object> sorted, Object fraction) {
    BigDecimal rank = checked(fraction).multiply(BigDecimal.valueOf(sorted.size()));
    return sorted.get(Math.max(0, rank.setScale(0, RoundingMode.CEILING).intValue() - 1));
  }

  /** Called by generated code: the value at a fraction of the way from the first to the last. */
  public static Object interpolate(List<Object> sorted, Object fraction, Class<?> type, int scale) {
    BigDecimal position = checked(fraction).multiply(BigDecimal.valueOf(sorted.size() - 1));
    BigDecimal share = position.remainder(BigDecimal.ONE);
    Number below = (Number) sorted.get(position.intValue());
    Number above = (Number) sorted.get(position.intValue() + share.signum());
    Primitive primitive = Primitive.ofBox(type);
    if (primitive != null && !(Numbers.isFinite(below) && Numbers.isFinite(above))) {
      // Any share of an infinity is all of it.
      return primitive.number(below.doubleValue() + above.doubleValue());
    }
    BigDecimal start = SqlFunctions.toBigDecimal(below);
    BigDecimal value = start.add(SqlFunctions.toBigDecimal(above).subtract(start).multiply(share));
    return primitive == null ? Numbers.likeQuotient(value, scale) : primitive.number(value);
  }

  private static BigDecimal checked(Object fraction) {
    BigDecimal value = SqlFunctions.toBigDecimal(fraction);
    if (value.signum() < 0 || value.compareTo(BigDecimal.ONE) > 0) {
      throw new IllegalArgumentException("A percentile must be between 0 and 1, not " + value);
    }
    return value;
  }
}
