package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.TableScan;
import dev.aragonite.tree.NodeKind;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.schema.ColumnStrategy;

/**
 * Computes a table's virtual columns over a scan of those that it stores.
 *
 * <pre>
 * TableScan t [a#1, v#2]   =>   Project [a#3 AS a#1, (a#3 + 1) AS v#2]
 *                               +- TableScan t [a#3]
 * </pre>
 */
public final class ExpandVirtualColumns extends AnalyzerRule<TableScan> {
  public ExpandVirtualColumns() {
    super(TableScan.class, NodeKind.VIRTUAL_COLUMN);
  }

  @Override
  protected LogicalPlan apply(TableScan scan, AnalysisContext context) {
    TableScan stored = scan.withoutVirtualColumns();
    List<ColumnStrategy> strategies = scan.table().getColumnStrategies();
    TableRow row = new TableRow(scan, scan.origin(), context);
    Iterator<Attribute> storedColumns = stored.output().iterator();
    for (int ordinal = 0; ordinal < strategies.size(); ordinal++) {
      if (strategies.get(ordinal) != ColumnStrategy.VIRTUAL) {
        row.set(ordinal, storedColumns.next());
      }
    }
    return new Project(
        scan.origin(),
        scan.output().stream()
            .map(
                column ->
                    new Alias(
                        scan.origin(), row.substitute(column), column.name(), column.exprId()))
            .toList(),
        stored);
  }
}
