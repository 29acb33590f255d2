package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.window.TimeWindow;
import dev.aragonite.expression.window.WindowBounds;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Expand;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.from.TimeWindowColumn;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row for every time window that holds it, under the aggregate if there is one. A row
 * without a time is in no window. The same call elsewhere in the SELECT reads the same column.
 *
 * <pre>
 * UnresolvedAggregate [window(ts#1, '2 seconds', '1 second')]
 *   =>  UnresolvedAggregate [window#3]
 *       +- Filter (ts#1 &lt; window#3.end)
 *          +- TimeWindowColumn [WindowBounds(ts#1, $earlier#2) AS window#3]
 *             +- Expand [$earlier#2] [[0], [1000]]
 * </pre>
 */
public final class TimeWindowing extends AnalyzerRule<UnaryPlan> {
  private static final int MOST_OVERLAPS = 10_000;
  private static final long NOT_A_TIME =
      NodeKind.mask(NodeKind.AGGREGATE_CALL, NodeKind.WINDOW_CALL, NodeKind.LAMBDA);

  public TimeWindowing() {
    super(UnaryPlan.class, NodeKind.TIME_WINDOW);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    // The new column must not be among those of a star.
    if (!(plan instanceof Project || plan instanceof Filter || plan instanceof UnresolvedAggregate)
        || plan.holds(NodeKind.STAR)
        || (plan.holds(NodeKind.UNRESOLVED_ALIAS) && !plan.holds(NodeKind.GENERATOR))) {
      return plan;
    }
    Windows windows = new Windows(plan.child(), context);
    List<Expression> expressions =
        Nodes.map(
            plan.expressions(),
            expression ->
                expression.transformUp(
                    NodeKind.TIME_WINDOW.bit(),
                    node ->
                        node instanceof TimeWindow call && call.childrenResolved()
                            ? windows.columnOf(call)
                            : node));
    return expressions == plan.expressions() ? plan : plan.with(expressions, windows.input);
  }

  private static final class Windows {
    private final AnalysisContext context;
    private LogicalPlan input;

    Windows(LogicalPlan input, AnalysisContext context) {
      this.input = input;
      this.context = context;
    }

    Expression columnOf(TimeWindow call) {
      if (ErrorExpression.isAmong(call.children())) {
        return ErrorExpression.following(call);
      }
      try {
        WindowBounds.Grid grid = gridOf(call);
        Expression time = timeOf(call.children().get(0), grid);
        Alias existing = existing();
        if (existing == null) {
          return expand(call.origin(), time, grid);
        }
        WindowBounds bounds = (WindowBounds) existing.child();
        return bounds.grid().equals(grid) && bounds.time().semanticEquals(time)
            ? existing.toAttribute().withOrigin(call.origin())
            : context.reject(
                call, ErrorClass.UNSUPPORTED_FEATURE, "A second time window in one SELECT");
      } catch (AnalysisException e) {
        return context.reject(e.diagnostics().get(0));
      }
    }

    private @Nullable Alias existing() {
      for (LogicalPlan below = input;
          below instanceof PassThroughPlan || below instanceof Aggregate;
          below = ((UnaryPlan) below).child()) {
        if (below instanceof TimeWindowColumn column) {
          return column.window();
        }
      }
      return null;
    }

    private static WindowBounds.Grid gridOf(TimeWindow call) {
      List<Expression> operands = call.children();
      if (operands.size() < 2 || operands.size() > 4) {
        throw invalid(call, "takes a time, a size, and then may take a slide and a start");
      }
      long size = lengthOf(operands.get(1));
      long slide = operands.size() > 2 ? lengthOf(operands.get(2)) : size;
      long offset = operands.size() > 3 ? lengthOf(operands.get(3)) : 0;
      if (slide <= 0 || slide > size) {
        throw invalid(call, "needs a slide that is positive and no longer than its size");
      } else if (Math.abs(offset) >= slide) {
        throw invalid(call, "needs a start that is shorter than its slide");
      } else if ((size - 1) / slide >= MOST_OVERLAPS) {
        throw ErrorClass.LIMIT_EXCEEDED
            .at(call.origin(), "The number of windows that overlap", MOST_OVERLAPS)
            .toException();
      }
      return new WindowBounds.Grid(size, slide, offset);
    }

    private static long lengthOf(Expression duration) {
      Long length = Durations.inMilliseconds(duration);
      if (length == null) {
        throw invalid(
            duration,
            "takes constant durations from weeks to milliseconds, such as '10 minutes', not "
                + duration.prettyString());
      }
      return length;
    }

    private Expression timeOf(Expression time, WindowBounds.Grid grid) {
      RelDataType type = time.dataType();
      SqlTypeName name = type.getSqlTypeName();
      if (time.containsAny(NOT_A_TIME) || !time.deterministic()) {
        throw invalid(time, "takes a time that each row has on its own");
      } else if (name == SqlTypeName.TIMESTAMP
          || name == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
        boolean hasFractions =
            grid.size() % 1000 != 0 || grid.slide() % 1000 != 0 || grid.offset() % 1000 != 0;
        return hasFractions
            ? context.typeChecker().coerce(time, context.types().factory().createSqlType(name, 3))
            : time;
      } else if (type.isStruct() && type.getFieldNames().equals(List.of("start", "end"))) {
        return lastInstantOf(time, grid);
      } else if (name == SqlTypeName.DATE || SqlTypeUtil.isCharacter(type)) {
        return context
            .typeChecker()
            .coerce(time, context.types().factory().createSqlType(SqlTypeName.TIMESTAMP, 3));
      }
      throw invalid(time, "takes a TIMESTAMP, not " + type);
    }

    /** A window that is itself put into windows counts as its last instant. */
    private Expression lastInstantOf(Expression window, WindowBounds.Grid grid) {
      Types types = context.types();
      Expression end = timeOf(GetField.of(window.origin(), window, 1, types), grid);
      Expression precise =
          context
              .typeChecker()
              .coerce(end, types.factory().createSqlType(end.dataType().getSqlTypeName(), 3));
      return context
          .typeChecker()
          .resolveCall(
              UnresolvedFunction.of(
                  window.origin(),
                  SqlStdOperatorTable.MINUS,
                  precise,
                  Durations.interval(BigDecimal.ONE, TimeUnit.SECOND, types)),
              false);
    }

    private static AnalysisException invalid(Expression where, String complaint) {
      return ErrorClass.INVALID_CALL.at(where.origin(), TimeWindow.NAME, complaint).toException();
    }

    private Expression expand(Origin origin, Expression time, WindowBounds.Grid grid) {
      Types types = context.types();
      RelDataType count = types.of(SqlTypeName.BIGINT);
      List<Expression> steps = new ArrayList<>();
      for (long earlier = 0; earlier < grid.size(); earlier += grid.slide()) {
        steps.add(new Literal(origin, BigDecimal.valueOf(earlier), count));
      }
      Attribute earlier = AttributeReference.of("$earlier", count);
      RelDataType bound = time.dataType();
      RelDataType type =
          types.withNullability(
              types.factory().createStructType(List.of(bound, bound), List.of("start", "end")),
              bound.isNullable());
      Alias window = Alias.of(new WindowBounds(origin, time, earlier, grid, type), TimeWindow.NAME);
      Expression holdsTime =
          UnresolvedFunction.of(
              origin,
              SqlStdOperatorTable.LESS_THAN,
              time,
              GetField.of(origin, window.toAttribute(), 1, types));
      UnaryOperator<LogicalPlan> expansion =
          rows ->
              new Filter(
                  origin,
                  holdsTime,
                  new TimeWindowColumn(window, new Expand(origin, steps, List.of(earlier), rows)));
      input =
          SelectBlock.replaceBase(
              input,
              base ->
                  base instanceof Aggregate aggregate
                      ? aggregate.withChild(expansion.apply(aggregate.child()))
                      : expansion.apply(base));
      return window.toAttribute();
    }
  }
}
