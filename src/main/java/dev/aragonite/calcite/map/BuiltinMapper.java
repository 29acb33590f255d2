package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.aragonite.calcite.runtime.ClosureBuilder;
import dev.aragonite.calcite.runtime.HigherOrderFunctions;
import dev.aragonite.calcite.runtime.JavaForms;
import dev.aragonite.calcite.runtime.RandomStreams;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import dev.aragonite.calcite.runtime.TimeWindows;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.SemanticKey;
import dev.aragonite.expression.builtin.BuiltinCall;
import dev.aragonite.expression.builtin.HigherOrderFunction;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.expression.builtin.RandomDraw;
import dev.aragonite.expression.window.WindowBounds;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Maps the calls of the functions that Aragonite adds to the host's. */
final class BuiltinMapper {
  private final ExpressionMapper mapper;
  private final RexBuilder builder;

  BuiltinMapper(ExpressionMapper mapper, RexBuilder builder) {
    this.mapper = mapper;
    this.builder = builder;
  }

  static boolean maps(Expression call) {
    return call instanceof BuiltinCall
        || call instanceof WindowBounds
        || call instanceof RandomDraw;
  }

  RexNode map(Expression call, RexInputs inputs) {
    RelDataType type = call.dataType();
    if (call instanceof HigherOrderFunction function) {
      List<RexNode> operands = new ArrayList<>(mapper.mapAll(function.values(), inputs));
      function.lambdas().forEach(lambda -> operands.add(closure((Lambda) lambda, inputs)));
      return RuntimeFunction.call(
          builder, HigherOrderFunctions.class, function.form().name(), type, operands);
    }
    List<RexNode> operands = mapper.mapAll(call.children(), inputs);
    if (call instanceof WindowBounds window) {
      return builder.makeCall(
          type,
          SqlStdOperatorTable.ROW,
          List.of(bound(window, 0, operands), bound(window, window.grid().size(), operands)));
    } else if (call instanceof RandomDraw draw) {
      return RuntimeFunction.call(
          builder,
          RandomStreams.class,
          "DRAW",
          type,
          Nodes.concat(List.of(integer(builder, draw.stream())), operands));
    }
    return call.children().stream().allMatch(Expression::nullable)
        ? RuntimeFunction.call(builder, JavaForms.class, "STRUCT", type, operands)
        : builder.makeCall(type, SqlStdOperatorTable.ROW, operands);
  }

  private RexNode bound(WindowBounds window, long fromStart, List<RexNode> timeAndStep) {
    RexNode distance =
        builder.makeCall(SqlStdOperatorTable.MINUS, bigint(fromStart), timeAndStep.get(1));
    return RuntimeFunction.call(
        builder,
        TimeWindows.class,
        "WINDOW_BOUND",
        window.time().dataType(),
        List.of(
            timeAndStep.get(0),
            bigint(window.grid().slide()),
            bigint(window.grid().offset()),
            distance));
  }

  private RexNode bigint(long value) {
    return builder.makeBigintLiteral(BigDecimal.valueOf(value));
  }

  static RexNode integer(RexBuilder builder, int value) {
    return builder.makeExactLiteral(BigDecimal.valueOf(value));
  }

  /**
   * Calcite's rules and code generator take a lambda to read nothing from outside. So what it
   * captures stands beside it, and its one parameter is the list of those values and of its
   * arguments.
   */
  private RexNode closure(Lambda lambda, RexInputs inputs) {
    List<Integer> levels = Lists.transform(lambda.variables(), LambdaVariable::level);
    Map<SemanticKey, Integer> positions = new LinkedHashMap<>();
    findCaptured(lambda.child(), new HashSet<>(levels), positions);
    ClosureBuilder closure = new ClosureBuilder(builder);
    RexNode body =
        mapper.map(
            lambda.child(),
            leaf -> {
              int position =
                  leaf instanceof LambdaVariable use && levels.contains(use.level())
                      ? positions.size() + levels.indexOf(use.level())
                      : requireNonNull(positions.get(new SemanticKey(leaf)));
              return closure.read(position, leaf.dataType());
            });
    return closure.build(
        body,
        positions.keySet().stream()
            .map(captured -> mapper.map(captured.expression(), inputs))
            .toList());
  }

  private static void findCaptured(
      Expression node, Set<Integer> own, Map<SemanticKey, Integer> positions) {
    if (node instanceof Attribute
        || node instanceof OuterReference
        || node instanceof Subquery
        || (node instanceof LambdaVariable use && !own.contains(use.level()))) {
      positions.putIfAbsent(new SemanticKey(node), positions.size());
      return;
    }
    Set<Integer> inner =
        node instanceof Lambda lambda
            ? Sets.union(
                own, Set.copyOf(Lists.transform(lambda.variables(), LambdaVariable::level)))
            : own;
    node.children().forEach(child -> findCaptured(child, inner, positions));
  }
}
