package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.EventTimeWatermark;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeFamily;

/**
 * Drops a watermark from a batch query, in which no row is late.
 *
 * <pre>
 * EventTimeWatermark PT10M [ts#1]
 * +- TableScan t [ts#1]             =>   TableScan t [ts#1]
 * </pre>
 */
public final class EliminateEventTimeWatermark extends AnalyzerRule<EventTimeWatermark> {
  public EliminateEventTimeWatermark() {
    super(EventTimeWatermark.class);
  }

  @Override
  protected LogicalPlan apply(EventTimeWatermark watermark, AnalysisContext context) {
    if (!watermark.expressionsResolved()) {
      return watermark;
    }
    RelDataType type = watermark.eventTime().dataType();
    if (watermark.contains(NodeKind.STREAM)) {
      context.reject(
          watermark.eventTime(), ErrorClass.UNSUPPORTED_FEATURE, "A watermark on a stream");
    } else if (!Types.isError(type)
        && type.getSqlTypeName().getFamily() != SqlTypeFamily.TIMESTAMP) {
      context.reject(
          watermark.eventTime(),
          ErrorClass.TYPE_MISMATCH,
          "The event time of a watermark must be a TIMESTAMP, not " + type);
    }
    return watermark.child();
  }
}
