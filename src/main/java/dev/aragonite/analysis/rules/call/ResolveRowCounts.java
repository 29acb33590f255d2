package dev.aragonite.analysis.rules.call;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.unresolved.UnresolvedRowCount;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.tree.NodeKind;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Computes the counts of LIMIT and OFFSET, which must be constant.
 *
 * <pre>
 * Sort [] FETCH (1 + 2)    =>    Sort [] FETCH 3
 * </pre>
 */
public final class ResolveRowCounts extends AnalyzerRule<Sort> {
  public ResolveRowCounts() {
    super(Sort.class, NodeKind.UNRESOLVED_ORDINAL);
  }

  @Override
  protected LogicalPlan apply(Sort sort, AnalysisContext context) {
    return sort.mapExpressions(
        count ->
            count instanceof UnresolvedRowCount written && written.childrenResolved()
                ? computed(written.child(), context)
                : count);
  }

  private static Expression computed(Expression count, AnalysisContext context) {
    boolean onlyInt = context.config().has(Feature.ROW_COUNTS_ARE_INT);
    RelDataType type = count.dataType();
    if (count.contains(NodeKind.ERROR)) {
      return count;
    } else if (!count.foldable()) {
      return context.reject(
          count, ErrorClass.UNSUPPORTED_FEATURE, "A LIMIT or OFFSET that is not constant");
    }
    boolean fits =
        onlyInt ? type.getSqlTypeName() == SqlTypeName.INTEGER : SqlTypeUtil.isNumeric(type);
    if (fits && count.eval(InputRow.EMPTY) instanceof Number number && number.doubleValue() >= 0) {
      return count instanceof Literal && SqlTypeUtil.isExactNumeric(type)
          ? count
          : new Literal(
              count.origin(),
              BigDecimal.valueOf(number.longValue()),
              context.types().of(SqlTypeName.BIGINT));
    }
    return context.reject(
        count,
        ErrorClass.INVALID_LITERAL,
        "A LIMIT or OFFSET must be " + (onlyInt ? "an INT" : "a number") + " that is not negative");
  }
}
