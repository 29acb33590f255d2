package dev.aragonite.engine.operator;

import dev.aragonite.engine.codegen.Fold;
import dev.aragonite.engine.codegen.GeneratedCalls;
import java.util.function.Supplier;
import org.apache.calcite.adapter.enumerable.AggImplementor;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** LISTAGG in a buffer; Calcite's copies the whole text for each row. */
public final class Concatenation {
  private Concatenation() {}

  static boolean isCall(AggregateCall call) {
    return call.getAggregation().getKind() == SqlKind.LISTAGG
        && SqlTypeUtil.isCharacter(call.getType());
  }

  static AggregateCall replace(AggregateCall call) {
    Supplier<AggImplementor> code =
        () ->
            new Fold(
                StringBuilder.class,
                (text, row) ->
                    Expressions.call(
                        Concatenation.class,
                        "append",
                        text,
                        row.get(0),
                        row.size() > 1 ? row.get(1) : Expressions.constant(",")),
                (text, type) -> Expressions.call(Concatenation.class, "finish", text));
    return GeneratedCalls.calling(GeneratedCalls.aggregate("$LISTAGG", call.getType(), code), call);
  }

  /** Called by generated code; there is no buffer before the first value. */
  public static StringBuilder append(@Nullable StringBuilder text, String value, String separator) {
    return text == null ? new StringBuilder(value) : text.append(separator).append(value);
  }

  /** Called by generated code. */
  public static @Nullable String finish(@Nullable StringBuilder text) {
    return text == null ? null : text.toString();
  }
}
