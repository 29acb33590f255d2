package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.RandomDraw;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.Window;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;

/**
 * Computes a nondeterministic value once for each row, below the operator that would read it again
 * and again: a key of a sort, a grouping or a window, or an operand that its call repeats, as
 * BETWEEN does.
 *
 * <pre>
 * Sort [RAND()]       Project [a#1]
 * +- t [a#1]      =>  +- Sort [$random0#2]
 *                        +- Extend [RAND() AS $random0#2]
 * </pre>
 */
public final class PullOutNondeterministic extends AnalyzerRule<UnaryPlan> {
  private static final Set<SqlKind> REPEAT_OPERANDS =
      EnumSet.of(
          SqlKind.BETWEEN,
          SqlKind.IN,
          SqlKind.NOT_IN,
          SqlKind.SOME,
          SqlKind.ALL,
          SqlKind.COALESCE,
          SqlKind.NULLIF,
          SqlKind.NVL,
          SqlKind.DECODE,
          SqlKind.GREATEST,
          SqlKind.LEAST,
          SqlKind.GREATEST_PG,
          SqlKind.LEAST_PG,
          SqlKind.IS_DISTINCT_FROM,
          SqlKind.IS_NOT_DISTINCT_FROM);

  public PullOutNondeterministic() {
    super(UnaryPlan.class, NodeKind.NONDETERMINISTIC);
  }

  @Override
  protected LogicalPlan apply(UnaryPlan plan, AnalysisContext context) {
    boolean hasKeys = plan instanceof Sort || plan instanceof Aggregate || plan instanceof Window;
    if (context.hasErrors() || !(hasKeys || plan instanceof Project || plan instanceof Filter)) {
      return plan;
    }
    Pulled pulled = new Pulled();
    List<Expression> expressions =
        Nodes.map(plan.expressions(), expression -> pulled.from(expression, hasKeys));
    if (pulled.values.isEmpty()) {
      return plan;
    }
    LogicalPlan result =
        plan.with(expressions, new Extend(plan.origin(), pulled.values, plan.child()));
    return plan instanceof PassThroughPlan
        ? new Project(plan.origin(), plan.output(), result)
        : result;
  }

  private static final class Pulled {
    private final List<Alias> values = new ArrayList<>();
    private final IdentityHashMap<Object, Attribute> bySource = new IdentityHashMap<>();

    /** Only the nondeterministic call itself moves, and none that a lambda or a CASE may skip. */
    Expression from(Expression node, boolean repeated) {
      if (node.deterministic() || node instanceof Lambda || node instanceof Subquery) {
        return node;
      } else if (repeated
          && (node instanceof RandomDraw
              || (node instanceof Call call && !call.operator().isDeterministic()))) {
        return node.isBuilt()
            ? add(node)
            : bySource.computeIfAbsent(node.sqlSource(), source -> add(node));
      } else if (OperatorCall.isA(node, SqlKind.CASE)) {
        return fromCase(node, repeated);
      }
      boolean repeats =
          repeated
              || (node instanceof OperatorCall call
                  && REPEAT_OPERANDS.contains(call.operator().getKind()));
      return node.mapChildren(child -> from(child, repeats));
    }

    /** A simple CASE has a copy of its operand in each test, and the first test is always made. */
    private Expression fromCase(Expression node, boolean repeated) {
      List<Expression> operands = new ArrayList<>(node.children());
      operands.set(0, from(operands.get(0), repeated || operands.size() > 3));
      for (int i = 1; i < operands.size(); i++) {
        operands.set(
            i,
            operands
                .get(i)
                .transformDown(
                    NodeKind.NONDETERMINISTIC.bit(),
                    part ->
                        part instanceof Call || part instanceof RandomDraw
                            ? copyOrSelf(part)
                            : part));
      }
      return node.withNewChildren(operands);
    }

    private Expression copyOrSelf(Expression part) {
      Attribute column = bySource.get(part.sqlSource());
      return column != null && values.stream().anyMatch(value -> value.child().semanticEquals(part))
          ? column
          : part;
    }

    private Attribute add(Expression value) {
      values.add(Alias.of(value, "$random" + values.size()));
      return Util.last(values).toAttribute();
    }
  }
}
