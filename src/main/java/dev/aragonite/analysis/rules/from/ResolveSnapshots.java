package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Parameter;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.from.TableSnapshot;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.util.Util;

/**
 * Requires of FOR SYSTEM_TIME AS OF a timestamp, and a table that is temporal.
 *
 * <pre>
 * 'TableSnapshot [?0]      TableSnapshot [?0:TIMESTAMP]
 * +- TableScan rates   =>  +- TableScan rates
 * </pre>
 */
public final class ResolveSnapshots extends AnalyzerRule<TableSnapshot> {
  public ResolveSnapshots() {
    super(TableSnapshot.class);
  }

  @Override
  protected LogicalPlan apply(TableSnapshot snapshot, AnalysisContext context) {
    Expression time = snapshot.time();
    if (snapshot.resolved()
        || time.containsAny(
            NodeKind.mask(NodeKind.UNRESOLVED, NodeKind.AGGREGATE_CALL, NodeKind.WINDOW_CALL))) {
      return snapshot;
    } else if (time instanceof Parameter) {
      time = context.typeChecker().coerce(time, context.types().of(SqlTypeName.TIMESTAMP));
    } else if (time.contains(NodeKind.UNTYPED_PARAMETER)) {
      return snapshot;
    } else if (!time.contains(NodeKind.ERROR) && !SqlTypeUtil.isTimestamp(time.dataType())) {
      time =
          context.reject(
              time,
              ErrorClass.TYPE_MISMATCH,
              "FOR SYSTEM_TIME AS OF takes a TIMESTAMP, not " + time.dataType());
    }
    if (snapshot.child() instanceof RelationLeaf table
        && !(table instanceof CteReference)
        && !isTemporal(table)) {
      context.report(
          ErrorClass.WRONG_KIND_OF_TABLE.at(
              table.origin(), Util.last(table.name()), "is not a temporal table"));
    }
    return new TableSnapshot(snapshot.origin(), time, snapshot.child(), true);
  }

  private static boolean isTemporal(RelationLeaf relation) {
    return relation instanceof TableScan scan
        && scan.table()
            .maybeUnwrap(SqlValidatorTable.class)
            .filter(SqlValidatorTable::isTemporal)
            .isPresent();
  }
}
