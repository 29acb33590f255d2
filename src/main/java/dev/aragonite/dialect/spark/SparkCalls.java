package dev.aragonite.dialect.spark;

import com.google.common.collect.Lists;
import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.CollectionFunction;
import dev.aragonite.expression.builtin.Concat;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.builtin.HigherOrderFunction;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.unresolved.UnresolvedGroupingId;
import dev.aragonite.expression.window.TimeWindow;
import dev.aragonite.expression.window.WindowExpression;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** What the names of the functions that Spark's profile adds stand for. */
record SparkCalls(FunctionRegistry hosts) implements FunctionRegistry {
  private static final Map<String, Function<UnresolvedFunction, Expression>> BUILT_IN = builtIn();

  /** Other names for standard operators. */
  private static final Map<String, SqlOperator> SYNONYMS =
      Map.of(
          "size",
          SqlStdOperatorTable.CARDINALITY,
          "substr",
          SqlStdOperatorTable.SUBSTRING,
          "ucase",
          SqlStdOperatorTable.UPPER,
          "lcase",
          SqlStdOperatorTable.LOWER,
          "random",
          SqlStdOperatorTable.RAND,
          "day",
          SqlStdOperatorTable.DAYOFMONTH,
          "mean",
          SqlStdOperatorTable.AVG,
          "std",
          SqlStdOperatorTable.STDDEV_SAMP);

  @Override
  public FunctionRegistry over(FunctionRegistry others) {
    return new SparkCalls(others);
  }

  @Override
  public boolean exists(UnresolvedFunction call) {
    return hosts.exists(call);
  }

  @Override
  public Diagnostic notFound(UnresolvedFunction call) {
    return hosts.notFound(call);
  }

  @Override
  public @Nullable SqlOperator aggregateOf(UnresolvedFunction call) {
    return hosts.aggregateOf(call);
  }

  @Override
  public @Nullable Expression withoutParentheses(UnresolvedAttribute name) {
    return hosts.withoutParentheses(name);
  }

  private static Map<String, Function<UnresolvedFunction, Expression>> builtIn() {
    Map<String, Function<UnresolvedFunction, Expression>> calls = new HashMap<>();
    for (Generator.Form form : Generator.Form.values()) {
      for (boolean outer : List.of(false, true)) {
        calls.put(
            form.functionName(outer),
            call -> new Generator(call.origin(), form, outer, call.children(), List.of()));
      }
    }
    for (HigherOrderFunction.Form form : HigherOrderFunction.Form.values()) {
      calls.put(
          form.name().toLowerCase(Locale.ROOT),
          call -> new HigherOrderFunction(call.origin(), form, call.children()));
    }
    for (CollectionFunction.Form form :
        EnumSet.complementOf(EnumSet.of(CollectionFunction.Form.OR_EMPTY))) {
      calls.put(
          form.name().toLowerCase(Locale.ROOT),
          call -> new CollectionFunction(call.origin(), form, call.children()));
    }
    calls.put(
        "reduce",
        call ->
            new HigherOrderFunction(
                call.origin(), HigherOrderFunction.Form.AGGREGATE, call.children()));
    calls.put("struct", call -> CreateNamedStruct.of(call.origin(), call.children()));
    calls.put("named_struct", call -> CreateNamedStruct.ofPairs(call.origin(), call.children()));
    calls.put("concat", call -> new Concat(call.origin(), call.children()));
    calls.put(TimeWindow.NAME, call -> new TimeWindow(call.origin(), call.children()));
    calls.put(
        "grouping_id",
        call -> call.children().isEmpty() ? new UnresolvedGroupingId(call.origin()) : call);
    calls.put("isnull", call -> reversed(call, 1, SqlStdOperatorTable.IS_NULL));
    calls.put("isnotnull", call -> reversed(call, 1, SqlStdOperatorTable.IS_NOT_NULL));
    calls.put("instr", call -> reversed(call, 2, SqlStdOperatorTable.POSITION));
    calls.put(
        "locate",
        call ->
            call.children().size() < 2
                ? call
                : as(SqlStdOperatorTable.POSITION, call, call.children(), call.modifiers()));
    return Map.copyOf(calls);
  }

  @Override
  public Expression bind(Expression node) {
    if (node instanceof WindowExpression window
        && window.function() instanceof UnresolvedFunction function) {
      return collects(function) ? orEmpty(window.withFunction(collection(function))) : node;
    }
    if (!(node instanceof UnresolvedFunction call)) {
      return node;
    }
    String name = nameOf(call);
    SqlOperator synonym = SYNONYMS.get(name);
    if (synonym != null) {
      return as(synonym, call, call.children(), call.modifiers());
    } else if (collects(call)) {
      return call.modifiers().windowed() ? call : orEmpty(collection(call));
    } else if (name.equals("count_if")) {
      return as(SqlLibraryOperators.COUNTIF, call, call.children(), call.modifiers());
    }
    Function<UnresolvedFunction, Expression> builder = BUILT_IN.get(name);
    Expression bound = builder == null ? call : builder.apply(call);
    boolean isPlain =
        call.modifiers().equals(CallModifiers.NONE)
            && CallClause.argumentsOf(call).size() == call.children().size();
    return bound == call || isPlain
        ? bound
        : new ErrorExpression(
            call.origin(),
            ErrorClass.INVALID_CALL.at(call.origin(), name, "is not an aggregate function"));
  }

  private static String nameOf(UnresolvedFunction call) {
    return call.operator() == null && call.name().size() == 1
        ? call.name().get(0).toLowerCase(Locale.ROOT)
        : "";
  }

  private static boolean collects(UnresolvedFunction call) {
    return nameOf(call).equals("collect_list") || nameOf(call).equals("collect_set");
  }

  private static Expression collection(UnresolvedFunction call) {
    CallModifiers written = call.modifiers();
    boolean distinct = written.distinct() || nameOf(call).equals("collect_set");
    return as(
        SqlLibraryOperators.ARRAY_AGG,
        call,
        call.children(),
        new CallModifiers(distinct, false, true, written.windowed()));
  }

  private static Expression orEmpty(Expression array) {
    return new CollectionFunction(array.origin(), CollectionFunction.Form.OR_EMPTY, List.of(array));
  }

  private static Expression reversed(
      UnresolvedFunction call, int operandCount, SqlOperator operator) {
    return call.children().size() == operandCount
        ? as(operator, call, Lists.reverse(call.children()), call.modifiers())
        : call;
  }

  private static Expression as(
      SqlOperator operator,
      UnresolvedFunction call,
      List<Expression> operands,
      CallModifiers modifiers) {
    return new UnresolvedFunction(
        call.origin(), List.of(operator.getName()), operator, operands, modifiers);
  }
}
