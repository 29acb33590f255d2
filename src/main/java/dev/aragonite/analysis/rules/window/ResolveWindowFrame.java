package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Supplies the default frame, and checks a given one.
 *
 * <pre>
 * 'sum(a#1) OVER ()  =>  'sum(a#1) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
 * </pre>
 */
public final class ResolveWindowFrame extends AnalyzerRule<LogicalPlan> {
  public ResolveWindowFrame() {
    super(LogicalPlan.class, NodeKind.UNRESOLVED_WINDOW);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return WindowCalls.settle(
        plan,
        context,
        (window, function) ->
            WindowCalls.dependsOnOrder(window, function) ? window : settle(window, context));
  }

  private static Expression settle(WindowExpression window, AnalysisContext context) {
    List<Expression> order = window.spec().order();
    WindowFrame frame = window.spec().frame();
    if (frame == null) {
      return window.settled(
          WindowCalls.upTo(
              order.isEmpty()
                  ? FrameBound.Position.UNBOUNDED_FOLLOWING
                  : FrameBound.Position.CURRENT_ROW,
              false));
    } else if (window.spec().contains(NodeKind.ERROR)) {
      return ErrorExpression.following(window);
    }
    frame = frame.withBounds(typed(frame.lower(), context), typed(frame.upper(), context));
    if (context.config().has(Feature.DATE_RANGE_IN_DAYS)
        && !frame.isRows()
        && order.size() == 1
        && SqlTypeUtil.isDate(order.get(0).dataType())) {
      frame =
          (WindowFrame)
              frame.mapChildren(
                  bound -> bound.mapChildren(offset -> asDays(offset, context.types())));
    }
    if (context.config().has(Feature.RANGE_OFFSET_TAKES_KEY_TYPE)
        && !frame.isRows()
        && order.size() == 1
        && SqlTypeUtil.isApproximateNumeric(order.get(0).dataType())) {
      RelDataType key = context.types().withNullability(order.get(0).dataType(), false);
      frame =
          (WindowFrame)
              frame.mapChildren(
                  bound ->
                      bound.mapChildren(
                          offset ->
                              isNegative(offset) || !offset.foldable()
                                  ? offset
                                  : context.typeChecker().coerce(offset, key)));
    }
    String problem = problemOf(frame, order);
    if (problem != null) {
      return context.reject(frame.isBuilt() ? window : frame, ErrorClass.INVALID_WINDOW, problem);
    } else if (!frame.allowsPartial() && frame.hasOffset() && frame.size() == null) {
      return context.reject(
          frame, ErrorClass.UNSUPPORTED_FEATURE, "DISALLOW PARTIAL on a frame of no fixed size");
    }
    // Without an order all rows are peers, so a RANGE is the whole partition.
    return window.settled(
        order.isEmpty() && !frame.isRows()
            ? frame.withBounds(
                FrameBound.of(FrameBound.Position.UNBOUNDED_PRECEDING),
                FrameBound.of(FrameBound.Position.UNBOUNDED_FOLLOWING))
            : frame);
  }

  /** To Spark, a whole number between two dates counts days. */
  private static Expression asDays(Expression offset, Types types) {
    return offset instanceof Literal literal
            && literal.value() instanceof BigDecimal days
            && SqlTypeUtil.isIntType(literal.dataType())
        ? Durations.interval(days.multiply(TimeUnit.DAY.multiplier), TimeUnit.DAY, types)
        : offset;
  }

  private static FrameBound typed(FrameBound bound, AnalysisContext context) {
    return (FrameBound)
        bound.mapChildren(
            offset ->
                offset.contains(NodeKind.UNTYPED_PARAMETER)
                    ? context
                        .typeChecker()
                        .coerce(
                            offset, context.types().factory().createSqlType(SqlTypeName.INTEGER))
                    : offset);
  }

  private static @Nullable String problemOf(WindowFrame frame, List<Expression> order) {
    FrameBound.Position lower = frame.lower().position();
    FrameBound.Position upper = frame.upper().position();
    if (lower == FrameBound.Position.UNBOUNDED_FOLLOWING
        || upper == FrameBound.Position.UNBOUNDED_PRECEDING
        || lower.compareTo(upper) > 0) {
      return "A window frame cannot start after its end";
    } else if (!frame.isRows() && !frame.allowsPartial()) {
      return "DISALLOW PARTIAL needs a ROWS frame";
    } else if (!frame.isRows() && frame.hasOffset() && order.size() != 1) {
      return "A RANGE with an offset needs exactly one ORDER BY key";
    }
    for (Expression offset : Nodes.concat(frame.lower().children(), frame.upper().children())) {
      String problem =
          frame.isRows() ? problemOfRows(offset) : problemOfRange(offset, order.get(0).dataType());
      if (problem != null) {
        return problem;
      }
    }
    return null;
  }

  private static @Nullable String problemOfRows(Expression offset) {
    boolean isCount =
        offset instanceof Literal literal
            ? literal.value() instanceof BigDecimal count
                && count.signum() >= 0
                && count.stripTrailingZeros().scale() <= 0
                && SqlTypeUtil.isExactNumeric(literal.dataType())
            : SqlTypeUtil.isExactNumeric(offset.dataType());
    return isCount ? null : "A ROWS offset must be a whole number, and not negative";
  }

  private static @Nullable String problemOfRange(Expression offset, RelDataType key) {
    SqlTypeFamily family = key.getSqlTypeName().getFamily();
    if (isNegative(offset)) {
      return "A RANGE offset must not be negative";
    }
    return family == null
            || family
                .allowableDifferenceTypes()
                .contains(offset.dataType().getSqlTypeName().getFamily())
        ? null
        : "A RANGE over " + key + " cannot have an offset of type " + offset.dataType();
  }

  private static boolean isNegative(Expression offset) {
    return offset instanceof Literal literal
        && literal.value() instanceof BigDecimal distance
        && distance.signum() < 0;
  }
}
