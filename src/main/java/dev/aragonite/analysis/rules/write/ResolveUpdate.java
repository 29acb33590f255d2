package dev.aragonite.analysis.rules.write;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.DefaultValue;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedUpdate;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;

/**
 * Fits the values of SET to the table, computes stored generated columns again, and lays out the
 * rows of an UPDATE, DELETE or MERGE as {@link TableWrite} takes them. A view gives way to its
 * table.
 *
 * <pre>
 * UnresolvedUpdate UPDATE [b] [1]         TableWrite UPDATE t [b]
 * +- Filter (a#1 > 0)                =>   +- Project [a#1, b#2, CAST(1 AS BIGINT) AS EXPR$0#3]
 *    +- TableScan t [a#1, b#2]               +- Filter (a#1 > 0) ...
 * </pre>
 */
public final class ResolveUpdate extends AnalyzerRule<UnresolvedUpdate> {
  public ResolveUpdate() {
    super(UnresolvedUpdate.class);
  }

  /** The part of a statement's rows that comes from the relation written. */
  static LogicalPlan targetOf(LogicalPlan rows) {
    LogicalPlan plan = rows instanceof Extend inserted ? inserted.child() : rows;
    return plan instanceof Join join ? join.right() : plan;
  }

  @Override
  protected LogicalPlan apply(UnresolvedUpdate update, AnalysisContext context) {
    if (!update.expressionsResolved()
        || update.holds(NodeKind.AGGREGATE_CALL)
        || update.holds(NodeKind.WINDOW_CALL)) {
      return update;
    }
    WriteTarget target = WriteTarget.of(targetOf(update.child()), update.operation(), context);
    List<Integer> positions = target == null ? null : target.positionsOf(update.columns());
    if (target == null || positions == null) {
      return ErrorPlan.replacing(update, null);
    }
    LogicalPlan rows = update.child();
    List<Alias> inserted = List.of();
    if (rows instanceof Extend clause) {
      inserted = clause.appended();
      rows = clause.child();
    }
    if (target.mapping().isView()) {
      rows = rowsOfTable(rows, target.mapping(), context);
    }
    List<Attribute> old = Util.last(rows.output(), target.mapping().scan().output().size());
    Map<String, Expression> assigned = assignments(update, target, positions, old);
    List<Expression> items = new ArrayList<>(inserted);
    if (inserted.isEmpty() || !assigned.isEmpty()) {
      items.addAll(old);
    }
    int first = items.size();
    assigned
        .values()
        .forEach(
            value ->
                items.add(Alias.of(value, SqlUtil.deriveAliasFromOrdinal(items.size() - first))));
    return new TableWrite(
        update.origin(),
        update.operation(),
        target.table(),
        Lists.transform(inserted, Alias::name),
        List.copyOf(assigned.keySet()),
        new Project(update.origin(), items, rows),
        context.types());
  }

  private static LogicalPlan rowsOfTable(
      LogicalPlan rowsOfView, ViewMapping mapping, AnalysisContext context) {
    List<Expression> conditions = new ArrayList<>(mapping.conditions());
    if (rowsOfView instanceof Filter where) {
      conditions.add(mapping.overTable(where.condition()));
    }
    Origin origin = rowsOfView.origin();
    return conditions.isEmpty()
        ? mapping.scan()
        : context.resolve(
            new Filter(
                origin,
                conditions.size() == 1
                    ? conditions.get(0)
                    : UnresolvedFunction.of(origin, SqlStdOperatorTable.AND, conditions),
                mapping.scan()));
  }

  /** The new values, by the names of the table's columns. */
  private static Map<String, Expression> assignments(
      UnresolvedUpdate update, WriteTarget target, List<Integer> positions, List<Attribute> old) {
    ViewMapping mapping = target.mapping();
    List<Expression> values = Nodes.map(update.expressions(), mapping::overTable);
    TableRow row = target.row(positions, values, false, update.origin());
    List<ColumnStrategy> strategies = target.table().getColumnStrategies();
    Set<Integer> ordinals = new LinkedHashSet<>();
    for (int i = 0; i < positions.size(); i++) {
      int ordinal = mapping.ordinalOf(positions.get(i));
      if (!target.isGenerated(positions.get(i))) {
        ordinals.add(ordinal);
      }
      if (!(values.get(i) instanceof DefaultValue) && !mapping.admits(ordinal, values.get(i))) {
        target.outsideView(values.get(i), positions.get(i));
      }
    }
    for (int ordinal = 0; ordinal < old.size() && !positions.isEmpty(); ordinal++) {
      if (strategies.get(ordinal) == ColumnStrategy.STORED) {
        ordinals.add(ordinal);
      } else if (strategies.get(ordinal) != ColumnStrategy.VIRTUAL && !ordinals.contains(ordinal)) {
        row.set(ordinal, old.get(ordinal));
      }
    }
    Map<String, Expression> assigned = new LinkedHashMap<>();
    ordinals.forEach(ordinal -> assigned.put(old.get(ordinal).name(), row.valueOf(ordinal)));
    return assigned;
  }
}
