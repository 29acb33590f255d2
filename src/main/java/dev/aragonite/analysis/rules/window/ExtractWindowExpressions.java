package dev.aragonite.analysis.rules.window;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SemanticKey;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.Window;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.Util;

/**
 * Moves window calls into Window operators, one for each partitioning and order.
 *
 * <pre>
 * Project [(a#1 - MIN(a#1) OVER (...)) AS d#2]   =>   Project [(a#1 - $w0#3) AS d#2]
 *                                                     +- Window [MIN(a#1) OVER (...) AS $w0#3]
 * </pre>
 */
public final class ExtractWindowExpressions extends AnalyzerRule<UnaryPlan> {
  public ExtractWindowExpressions() {
    super(UnaryPlan.class, NodeKind.WINDOW_CALL);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    boolean mayHoldWindows =
        plan instanceof Project
            || (plan instanceof Filter filter && filter.clause() == Filter.Clause.QUALIFY);
    if (!mayHoldWindows
        || !plan.expressionsResolved()
        || plan.holds(NodeKind.AGGREGATE_CALL)
        || (plan.aggregateBelow() != null && plan.hasMissingInput())) {
      return plan;
    }
    Extraction extraction = new Extraction(plan.child(), context);
    List<Expression> expressions =
        Nodes.map(
            plan.expressions(),
            expression ->
                expression.transformDown(NodeKind.WINDOW_CALL.bit(), extraction::extract));
    return plan.with(expressions, SelectBlock.append(plan.child(), extraction::over));
  }

  private static final class Extraction {
    private final AnalysisContext context;
    private final Map<SemanticKey, Attribute> computed = new HashMap<>();
    private final Map<SemanticKey, List<Alias>> bySpec = new LinkedHashMap<>();
    private final List<Alias> operands = new ArrayList<>();
    private final Map<SemanticKey, Attribute> operandColumns = new HashMap<>();

    /** Calls that QUALIFY or the select list has moved down already are computed once. */
    Extraction(LogicalPlan input, AnalysisContext context) {
      this.context = context;
      for (LogicalPlan below = input;
          SelectBlock.isAboveBase(below);
          below = ((UnaryPlan) below).child()) {
        if (below instanceof Window window) {
          window
              .appended()
              .forEach(call -> computed.put(new SemanticKey(call.child()), call.toAttribute()));
        }
      }
    }

    Expression extract(Expression node) {
      if (!(node instanceof WindowExpression window)) {
        return node;
      } else if (window.function().contains(NodeKind.WINDOW_CALL)
          || window.spec().contains(NodeKind.WINDOW_CALL)) {
        return context.reject(window, ErrorClass.MISPLACED_WINDOW, "another window function");
      }
      return computed
          .computeIfAbsent(
              new SemanticKey(window),
              key -> {
                WindowExpression plain =
                    (WindowExpression)
                        window.transformDown(NodeKind.SUBQUERY.bit(), this::computeBelow);
                Alias call = Alias.of(plain, "$w" + computed.size());
                bySpec
                    .computeIfAbsent(
                        new SemanticKey(plain.spec().withFrame(null)), spec -> new ArrayList<>())
                    .add(call);
                return call.toAttribute();
              })
          .withOrigin(window.origin());
    }

    /** A subquery is a value of each row, which has to be there before the rows are ordered. */
    private Expression computeBelow(Expression node) {
      return !(node instanceof Subquery)
          ? node
          : operandColumns.computeIfAbsent(
              new SemanticKey(node),
              key -> {
                operands.add(Alias.of(node, "$q" + operands.size()));
                return Util.last(operands).toAttribute();
              });
    }

    LogicalPlan over(LogicalPlan input) {
      LogicalPlan plan =
          operands.isEmpty() ? input : new Extend(operands.get(0).origin(), operands, input);
      for (List<Alias> calls : bySpec.values()) {
        plan = new Window(calls.get(0).origin(), calls, plan);
      }
      return plan;
    }
  }
}
