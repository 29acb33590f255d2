package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** Gives a cast the type that only Spark has a name for, such as {@code string}. */
final class ResolveTypeNames extends AnalyzerRule<LogicalPlan> {
  private static final Map<String, SqlTypeName> NAMES =
      Map.of(
          "string", SqlTypeName.VARCHAR,
          "long", SqlTypeName.BIGINT,
          "short", SqlTypeName.SMALLINT,
          "byte", SqlTypeName.TINYINT);

  ResolveTypeNames() {
    super(LogicalPlan.class, NodeKind.OPEN_WORDS);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.OPEN_WORDS,
        node -> {
          SqlTypeName name =
              node instanceof UnresolvedFunction call
                      && call.operator() == SqlStdOperatorTable.CAST
                      && call.children().size() == 2
                      && call.children().get(1) instanceof SyntaxOperand type
                  ? NAMES.get(type.words().toString().replace("`", "").toLowerCase(Locale.ROOT))
                  : null;
          return name == null
              ? node
              : Cast.unresolved(node.origin(), node.children().get(0), context.types().of(name));
        });
  }
}
