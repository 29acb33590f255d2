package dev.aragonite.it.engine;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.TableScan;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Row-level security: a table with a _TENANT column gives only the rows of one tenant. */
final class KeepTenantRows extends AnalyzerRule<TableScan> {
  private final int tenant;

  KeepTenantRows(int tenant) {
    super(TableScan.class);
    this.tenant = tenant;
  }

  @Override
  protected LogicalPlan apply(TableScan scan, AnalysisContext context) {
    if (!scan.rowType().getFieldNames().contains("_TENANT")) {
      return scan;
    }
    Expression mine =
        UnresolvedFunction.of(
            scan.origin(),
            SqlStdOperatorTable.EQUALS,
            UnresolvedAttribute.of("_TENANT"),
            Literal.of(tenant, context.types()));
    return context.resolve(new Filter(scan.origin(), mine, scan));
  }
}
