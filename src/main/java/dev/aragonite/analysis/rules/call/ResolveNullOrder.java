package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.config.NullCollation;

/**
 * Says where NULLs sort for each key that leaves it to the configured null collation.
 *
 * <pre>
 * 'Sort [a#1]   =>   Sort [a#1 NULLS FIRST]
 * </pre>
 */
public final class ResolveNullOrder extends ExpressionRule<SortOrder> {
  public ResolveNullOrder() {
    super(SortOrder.class, NodeKind.DEFAULT_NULL_ORDER);
  }

  @Override
  protected Expression apply(SortOrder key, AnalysisContext context) {
    NullCollation collation = context.config().validator().defaultNullCollation();
    return key.nulls() == SortOrder.Nulls.DEFAULT
        ? key.withNullsLast(collation.last(key.isDescending()))
        : key;
  }
}
