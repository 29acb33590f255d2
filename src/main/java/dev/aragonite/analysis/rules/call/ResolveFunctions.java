package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.MatchRecognize;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Picks the overload of each call whose operands are resolved, types it, and adds the casts that
 * its operands need. One pass, from the leaves up, does a whole expression.
 *
 * <pre>
 * Filter '>('abs(price#1), 5)    =>    Filter (ABS(price#1) > CAST(5 AS DOUBLE))
 * </pre>
 */
public final class ResolveFunctions extends AnalyzerRule<LogicalPlan> {
  public ResolveFunctions() {
    super(LogicalPlan.class, NodeKind.UNRESOLVED_CALL);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(NodeKind.UNRESOLVED_CALL, new Pass(plan, context));
  }

  /** The work on one operator. */
  private record Pass(LogicalPlan plan, AnalysisContext context)
      implements UnaryOperator<Expression> {
    @Override
    public Expression apply(Expression node) {
      if (node instanceof UnresolvedFunction call) {
        return call.modifiers().windowed() ? call : resolveCall(call);
      } else if (node instanceof WindowExpression window) {
        return resolveWindowFunction(window);
      } else if (node instanceof UnresolvedLiteral literal) {
        return context.reported(context.typeChecker().resolveLiteral(literal));
      }
      return node instanceof Malformed malformed ? context.reject(malformed.diagnostic()) : node;
    }

    private Expression resolveCall(UnresolvedFunction call) {
      String home = homeOf(call.operator());
      if (home != null) {
        return misplaced(call, home);
      } else if (call.childrenResolved()) {
        boolean emptyGroup = !context.functions().isAggregate(call) || mayHaveEmptyGroup();
        Expression typed = context.typeChecker().resolveCall(call, emptyGroup);
        // A quoted name can stand for an operator that the parser would have known.
        home =
            call.operator() == null && typed instanceof Call found
                ? homeOf(found.operator())
                : null;
        return home == null ? context.reported(typed) : misplaced(call, home);
      } else if (call.contains(NodeKind.LAMBDA) && waitsOnlyForVariableTypes(call)) {
        Expression bound = context.reported(context.typeChecker().resolveLambdaVariables(call));
        return bound == call ? call : bound.transformUp(NodeKind.UNRESOLVED_CALL.bit(), this);
      }
      return call;
    }

    private Expression misplaced(UnresolvedFunction call, String home) {
      return context.reject(
          call,
          ErrorClass.INVALID_CALL,
          Util.last(call.name()).replace("$", ""),
          "is only allowed in " + home);
    }

    /** The one clause in which the operator means anything, unless this is that clause. */
    private @Nullable String homeOf(@Nullable SqlOperator operator) {
      return switch (operator == null ? SqlKind.OTHER : operator.getKind()) {
        case TUMBLE, HOP, SESSION ->
            plan instanceof UnresolvedAggregate || plan instanceof Aggregate ? null : "GROUP BY";
        case PREV, NEXT, FIRST, LAST, CLASSIFIER, MATCH_NUMBER, RUNNING, FINAL ->
            plan instanceof MatchRecognize ? null : "MATCH_RECOGNIZE";
        default -> null;
      };
    }

    private boolean mayHaveEmptyGroup() {
      Aggregate aggregate = plan.aggregateBelow();
      return aggregate == null || aggregate.hasEmptyGroup();
    }

    private static boolean waitsOnlyForVariableTypes(UnresolvedFunction call) {
      return call.children().stream()
          .allMatch(
              operand ->
                  operand instanceof Lambda lambda
                      ? !lambda.hasTypedVariables()
                      : operand.resolved());
    }

    private Expression resolveWindowFunction(WindowExpression window) {
      WindowFrame frame = window.spec().frame();
      if (!window.isSettled()
          || frame == null
          || !(window.function() instanceof UnresolvedFunction call)
          || !call.childrenResolved()) {
        return window;
      }
      Expression typed =
          context.reported(context.typeChecker().resolveCall(call, !frame.isAlwaysNonEmpty()));
      return over(typed, window, frame);
    }

    /** A profile may write a function as a formula, in which each aggregate gets the window. */
    private Expression over(Expression formula, WindowExpression window, WindowFrame frame) {
      if (formula instanceof AggregateCall function && function.modifiers().windowed()) {
        // A frame that must be whole gives NULL where it is not, even for a count.
        return window.withFunction(
            frame.allowsPartial() ? function : function.asNullable(context.types()));
      }
      return formula instanceof WindowExpression
          ? formula
          : formula.mapChildren(part -> over(part, window, frame));
    }
  }
}
