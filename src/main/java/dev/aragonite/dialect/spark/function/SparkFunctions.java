package dev.aragonite.dialect.spark.function;

import static java.util.Objects.requireNonNull;

import dev.aragonite.dialect.function.FunctionTable;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.builtin.HigherOrderFunction;
import dev.aragonite.expression.unresolved.UnresolvedGroupingId;
import dev.aragonite.expression.window.TimeWindow;
import dev.aragonite.tree.Nodes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Spark's table of functions, with the calls that rules of their own type. */
public final class SparkFunctions {
  public static final FunctionTable TABLE =
      new FunctionTable(SparkFunctions.class, forms(), AnsiConversions::new);

  private SparkFunctions() {}

  private static Expression unnamed(Expression operand) {
    return operand instanceof NamedArgument named && named.name().matches("(?i)collection|input")
        ? named.children().get(0)
        : operand;
  }

  private static Map<String, Function<UnresolvedFunction, Expression>> forms() {
    Map<String, Function<UnresolvedFunction, Expression>> calls = new HashMap<>();
    for (Generator.Form form : Generator.Form.values()) {
      for (boolean outer : List.of(false, true)) {
        calls.put(
            form.functionName(outer),
            call ->
                new Generator(
                    call.origin(),
                    form,
                    outer,
                    Nodes.map(call.children(), SparkFunctions::unnamed),
                    List.of()));
      }
    }
    for (HigherOrderFunction.Form form : HigherOrderFunction.Form.values()) {
      calls.put(
          form.name().toLowerCase(Locale.ROOT),
          call -> new HigherOrderFunction(call.origin(), form, call.children()));
    }
    calls.put("reduce", requireNonNull(calls.get("aggregate")));
    calls.put("struct", call -> CreateNamedStruct.of(call.origin(), call.children()));
    calls.put("named_struct", call -> CreateNamedStruct.ofPairs(call.origin(), call.children()));
    calls.put(TimeWindow.NAME, call -> new TimeWindow(call.origin(), call.children()));
    calls.put(
        "grouping_id",
        call -> call.children().isEmpty() ? new UnresolvedGroupingId(call.origin()) : call);
    return Map.copyOf(calls);
  }
}
