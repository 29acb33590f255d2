package dev.aragonite.engine.codegen;

import java.lang.reflect.Type;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.adapter.enumerable.AggAddContext;
import org.apache.calcite.adapter.enumerable.AggContext;
import org.apache.calcite.adapter.enumerable.AggResultContext;
import org.apache.calcite.adapter.enumerable.StrictAggImplementor;
import org.apache.calcite.linq4j.tree.Expression;

/**
 * The code of an aggregate function of ours, which folds each row without a NULL into one value.
 *
 * <p>That state starts as zero, or as null if it is an object.
 */
public final class Fold extends StrictAggImplementor {
  private final Type state;
  private final BiFunction<Expression, List<Expression>, Expression> step;
  private final BiFunction<Expression, Type, Expression> finish;

  /**
   * Takes the parts of the code.
   *
   * @param step the next state, from the state and the operands of a row
   * @param finish the result, from the state and the Java type wanted
   */
  public Fold(
      Type state,
      BiFunction<Expression, List<Expression>, Expression> step,
      BiFunction<Expression, Type, Expression> finish) {
    this.state = state;
    this.step = step;
    this.finish = finish;
  }

  @Override
  public List<Type> getNotNullState(AggContext context) {
    return List.of(state);
  }

  @Override
  protected void implementNotNullAdd(AggContext context, AggAddContext add) {
    Expression value = add.accumulator().get(0);
    accAdvance(add, value, step.apply(value, add.arguments()));
  }

  @Override
  protected Expression implementNotNullResult(AggContext context, AggResultContext result) {
    return finish.apply(result.accumulator().get(0), context.returnType());
  }
}
