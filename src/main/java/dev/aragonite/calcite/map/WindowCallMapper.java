package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.typing.CalciteTyping;
import dev.aragonite.calcite.typing.Convertlets;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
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
import org.apache.calcite.sql.fun.SqlAvgAggFunction;
import org.apache.calcite.sql.fun.SqlCovarAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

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
        isExpanded(function.function())
            ? expand(function, !frame.isAlwaysNonEmpty(), over)
            : over.of(
                function.dataType(),
                function.function(),
                mapper.mapAll(function.children(), inputs));
    result = builder.ensureType(function.dataType(), result, false);
    return frame.allowsPartial() || !frame.hasOffset() ? result : ifWhole(result, frame, over);
  }

  /** DISALLOW PARTIAL: the value if the frame has all the rows that its bounds reach. */
  private RexNode ifWhole(RexNode value, WindowFrame frame, Over over) {
    RelDataType count = typing.types().of(SqlTypeName.BIGINT);
    long rows = distance(frame.upper(), frame) - distance(frame.lower(), frame) + 1;
    RexNode whole =
        builder.makeCall(
            SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
            over.of(count, SqlStdOperatorTable.COUNT, List.of()),
            builder.makeBigintLiteral(BigDecimal.valueOf(rows)));
    return builder.makeCall(
        SqlStdOperatorTable.CASE, whole, value, builder.makeNullLiteral(value.getType()));
  }

  private static long distance(FrameBound bound, WindowFrame frame) {
    if (bound.position() == FrameBound.Position.CURRENT_ROW) {
      return 0;
    } else if (bound.offset() instanceof Literal literal
        && literal.value() instanceof BigDecimal rows
        && frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS) {
      return bound.position() == FrameBound.Position.PRECEDING
          ? -rows.longValue()
          : rows.longValue();
    }
    throw ErrorClass.UNSUPPORTED_FEATURE
        .at(frame.origin(), "DISALLOW PARTIAL on a frame of no fixed size")
        .toException();
  }

  /** Puts an aggregate function over the window. */
  private interface Over {
    RexNode of(RelDataType type, SqlAggFunction function, List<RexNode> arguments);
  }

  private boolean isExpanded(SqlAggFunction function) {
    return isDerivedFromSums(function) || typing.convertlets().isOverridden(function);
  }

  /** Calcite's windows compute these only by way of sums and counts. */
  private static boolean isDerivedFromSums(SqlAggFunction function) {
    return function instanceof SqlAvgAggFunction || function instanceof SqlCovarAggFunction;
  }

  private RexNode expand(AggregateCall function, boolean emptyFrame, Over over) {
    Convertlets.Conversion conversion =
        typing.convertlets().ofWindowed(inBigints(function), emptyFrame, builder);
    RexNode formula = conversion.template().body();
    RexNode expansion =
        new RexCalls(builder, typing.types())
            .fill(
                isDerivedFromSums(function.function())
                    ? Means.withWideSums(formula, builder)
                    : formula,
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

  /** The sums and squares behind a mean or a variance outgrow a small type long before it does. */
  private AggregateCall inBigints(AggregateCall call) {
    if (!SqlTypeName.INT_TYPES.contains(call.dataType().getSqlTypeName())
        || !isDerivedFromSums(call.function())) {
      return call;
    }
    RelDataType wide = typing.types().of(SqlTypeName.BIGINT);
    return new AggregateCall(
        call.origin(),
        call.function(),
        Nodes.map(
            call.children(),
            operand ->
                SqlTypeName.INT_TYPES.contains(operand.dataType().getSqlTypeName())
                    ? typing.typeChecker().coerce(operand, wide)
                    : operand),
        call.modifiers(),
        typing.types().withNullability(wide, call.nullable()));
  }

  private RexFieldCollation collation(Expression key) {
    SortOrder order = (SortOrder) key;
    Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
    if (order.isDescending()) {
      flags.add(SqlKind.DESCENDING);
    }
    boolean nullsLast = order.nullsLast(typing.config().defaultNullCollation());
    if (nullsLast == order.isDescending()) {
      flags.add(nullsLast ? SqlKind.NULLS_LAST : SqlKind.NULLS_FIRST);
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
