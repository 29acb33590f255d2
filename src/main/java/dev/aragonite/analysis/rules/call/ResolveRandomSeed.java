package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.builtin.RandomDraw;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/**
 * In Spark's profile, gives each random call a numbered stream of its own. A seeded stream gives
 * the same numbers in every execution; any other has its number mixed with a value of that
 * execution.
 *
 * <pre>
 * Project [RAND() AS a#1, RAND(7) AS b#2]  =>  Project [random[0](null, null) AS a#1, random[1](7, null) AS b#2]
 * </pre>
 */
public final class ResolveRandomSeed extends AnalyzerRule<LogicalPlan> {
  public ResolveRandomSeed() {
    super(LogicalPlan.class, NodeKind.NONDETERMINISTIC);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    if (!context.config().has(Feature.RANDOM_STREAMS)) {
      return plan;
    }
    // The parser copies the operand of a simple CASE, and the copies are one call.
    IdentityHashMap<Object, Integer> streams = new IdentityHashMap<>();
    Expression none = Literal.nullOf(context.types().of(SqlTypeName.BIGINT), context.types());
    return plan.transformExpressionsUp(
        NodeKind.NONDETERMINISTIC,
        node -> {
          if (!(node instanceof Call call)
              || !(call.operator() == SqlStdOperatorTable.RAND
                  || call.operator() == SqlStdOperatorTable.RAND_INTEGER)) {
            return node;
          }
          List<Expression> operands = call.children();
          boolean bounded = call.operator() == SqlStdOperatorTable.RAND_INTEGER;
          int stream =
              call.isBuilt()
                  ? context.nextRandomStream()
                  : streams.computeIfAbsent(call.sqlSource(), source -> context.nextRandomStream());
          return new RandomDraw(
              call.origin(),
              stream,
              operands.size() > (bounded ? 1 : 0) ? operands.get(0) : none,
              bounded ? Util.last(operands) : none,
              call.dataType());
        });
  }
}
