package dev.aragonite.engine.operator;

import dev.aragonite.engine.codegen.GeneratedCalls;
import java.lang.reflect.Type;
import java.util.List;
import org.apache.calcite.adapter.enumerable.AggAddContext;
import org.apache.calcite.adapter.enumerable.AggContext;
import org.apache.calcite.adapter.enumerable.AggResultContext;
import org.apache.calcite.adapter.enumerable.StrictAggImplementor;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** LISTAGG in a buffer; Calcite's copies the whole text for each row. */
public final class Concatenation extends StrictAggImplementor {
  private Concatenation() {}

  static boolean isCall(AggregateCall call) {
    return call.getAggregation().getKind() == SqlKind.LISTAGG
        && SqlTypeUtil.isCharacter(call.getType());
  }

  static AggregateCall replace(AggregateCall call) {
    return GeneratedCalls.calling(
        GeneratedCalls.aggregate("$LISTAGG", call.getType(), Concatenation::new), call);
  }

  /** Called by generated code; there is no buffer before the first value. */
  public static StringBuilder append(@Nullable StringBuilder text, String value, String separator) {
    return text == null ? new StringBuilder(value) : text.append(separator).append(value);
  }

  /** Called by generated code. */
  public static @Nullable String finish(@Nullable StringBuilder text) {
    return text == null ? null : text.toString();
  }

  @Override
  public List<Type> getNotNullState(AggContext context) {
    return List.of(StringBuilder.class);
  }

  @Override
  protected void implementNotNullAdd(AggContext context, AggAddContext add) {
    Expression text = add.accumulator().get(0);
    List<Expression> operands = add.arguments();
    Expression separator = operands.size() > 1 ? operands.get(1) : Expressions.constant(",");
    accAdvance(
        add,
        text,
        Expressions.call(Concatenation.class, "append", text, operands.get(0), separator));
  }

  @Override
  protected Expression implementNotNullResult(AggContext context, AggResultContext result) {
    return Expressions.call(Concatenation.class, "finish", result.accumulator().get(0));
  }
}
