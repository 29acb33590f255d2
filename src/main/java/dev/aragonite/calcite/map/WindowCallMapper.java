package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.rewrite.aggregate.Means;
import dev.aragonite.calcite.typing.CalciteTyping;
import dev.aragonite.calcite.typing.Convertlets;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;

/** Maps one call over a window. */
final class WindowCallMapper {
  private final ExpressionMapper mapper;
  private final CalciteTyping typing;
  private final RexBuilder builder;
  private final RexInputs inputs;

  WindowCallMapper(
      ExpressionMapper mapper, CalciteTyping typing, RexBuilder builder, RexInputs inputs) {
    this.mapper = mapper;
    this.typing = typing;
    this.builder = builder;
    this.inputs = inputs;
  }

  RexNode map(WindowExpression window) {
    AggregateCall function = (AggregateCall) window.function();
    WindowSpec spec = window.spec();
    WindowFrame frame = requireNonNull(spec.frame());
    List<RexNode> partition = mapper.mapAll(spec.partition(), inputs);
    ImmutableList<RexFieldCollation> order =
        spec.order().stream().map(this::collation).collect(ImmutableList.toImmutableList());
    RexWindowBound lower = bound(frame.lower());
    RexWindowBound upper = bound(frame.upper());
    Over over =
        (type, aggregate, arguments) ->
            builder.makeOver(
                type,
                aggregate,
                arguments,
                partition,
                order,
                lower,
                upper,
                exclusion(frame.exclusion()),
                frame.isRows(),
                true,
                false,
                function.modifiers().distinct(),
                Boolean.TRUE.equals(function.modifiers().ignoreNulls()));
    RexNode result =
        function.isDerivedFromSums() || typing.convertlets().isOverridden(function.function())
            ? expand(function, !frame.isAlwaysNonEmpty(), over)
            : over.of(
                function.dataType(),
                function.function(),
                mapper.mapAll(function.children(), inputs));
    return builder.ensureType(function.dataType(), result, false);
  }

  /** Puts an aggregate function over the window. */
  private interface Over {
    RexNode of(RelDataType type, SqlAggFunction function, List<RexNode> arguments);
  }

  private RexNode expand(AggregateCall function, boolean emptyFrame, Over over) {
    Convertlets.Conversion conversion =
        typing.convertlets().ofWindowed(function, emptyFrame, builder);
    RexNode formula = conversion.template().body();
    RexNode expansion =
        new RexCalls(builder, typing.types())
            .fill(
                function.isDerivedFromSums() ? Means.withWideSums(formula, builder) : formula,
                mapper.mapAll(conversion.operands(), inputs));
    return expansion.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            return call.getOperator() instanceof SqlAggFunction part
                ? over.of(call.getType(), part, call.getOperands())
                : super.visitCall(call);
          }
        });
  }

  private RexFieldCollation collation(Expression key) {
    SortOrder order = (SortOrder) key;
    Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
    if (order.isDescending()) {
      flags.add(SqlKind.DESCENDING);
    }
    if (order.hasLowNulls()) {
      flags.add(order.isDescending() ? SqlKind.NULLS_LAST : SqlKind.NULLS_FIRST);
    }
    return new RexFieldCollation(mapper.map(order.child(), inputs), flags);
  }

  private RexWindowBound bound(FrameBound bound) {
    return switch (bound.position()) {
      case UNBOUNDED_PRECEDING -> RexWindowBounds.UNBOUNDED_PRECEDING;
      case PRECEDING -> RexWindowBounds.preceding(offset(bound));
      case CURRENT_ROW -> RexWindowBounds.CURRENT_ROW;
      case FOLLOWING -> RexWindowBounds.following(offset(bound));
      case UNBOUNDED_FOLLOWING -> RexWindowBounds.UNBOUNDED_FOLLOWING;
    };
  }

  private RexNode offset(FrameBound bound) {
    return mapper.map(requireNonNull(bound.offset()), inputs);
  }

  private static RexWindowExclusion exclusion(WindowFrame.Exclusion exclusion) {
    return switch (exclusion) {
      case NO_OTHERS -> RexWindowExclusion.EXCLUDE_NO_OTHER;
      case CURRENT_ROW -> RexWindowExclusion.EXCLUDE_CURRENT_ROW;
      case GROUP -> RexWindowExclusion.EXCLUDE_GROUP;
      case TIES -> RexWindowExclusion.EXCLUDE_TIES;
    };
  }
}
