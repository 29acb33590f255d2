package dev.aragonite.engine;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.plan.Sharing;
import dev.aragonite.tree.Nodes;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.externalize.RelWriterImpl;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlExplainFormat;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/** Writes RelNodes for people. Calcite writes a shared input again for each of its readers. */
public final class PlanText extends RelWriterImpl {
  private static final int MOST_OPERATORS_WRITTEN_OUT = 20_000;

  private final Multiset<RelNode> readers = HashMultiset.create();
  private final IdentityHashMap<RelNode, Integer> numbers = new IdentityHashMap<>();

  private PlanText(RelNode plan, PrintWriter out, SqlExplainLevel level) {
    super(out, level, false);
    Plans.nodes(plan).forEach(node -> readers.addAll(node.getInputs()));
  }

  public static String of(RelNode plan) {
    return of(plan, SqlExplainFormat.TEXT, SqlExplainLevel.EXPPLAN_ATTRIBUTES);
  }

  public static String of(RelNode plan, SqlExplainFormat format, SqlExplainLevel level) {
    // Calcite writes a subquery's plan itself, as part of its expression.
    RexShuttle subqueries =
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            requireSmall(subquery.rel);
            Plans.nodes(subquery.rel).forEach(node -> node.accept(this));
            return super.visitSubQuery(subquery);
          }
        };
    Plans.nodes(plan).forEach(node -> node.accept(subqueries));
    if (format != SqlExplainFormat.TEXT) {
      requireSmall(plan);
      return RelOptUtil.dumpPlan("", plan, format, level);
    }
    StringWriter text = new StringWriter();
    plan.explain(new PlanText(plan, new PrintWriter(text), level));
    return text.toString();
  }

  private static void requireSmall(RelNode plan) {
    Refusals.check(
        "The number of operators to explain, with each use of a shared query written out,",
        Sharing.treeSize(plan),
        MOST_OPERATORS_WRITTEN_OUT);
  }

  @Override
  @SuppressWarnings("checkstyle:MethodName")
  protected void explain_(RelNode node, List<Pair<String, @Nullable Object>> terms) {
    if (readers.count(node) < 2 || node.getInputs().isEmpty()) {
      super.explain_(node, terms);
    } else if (numbers.putIfAbsent(node, numbers.size() + 1) == null) {
      super.explain_(node, Nodes.concat(terms, List.of(Pair.of("as", "#" + numbers.get(node)))));
    } else {
      pw.println(spacer + "Same as #" + numbers.get(node));
    }
  }
}
