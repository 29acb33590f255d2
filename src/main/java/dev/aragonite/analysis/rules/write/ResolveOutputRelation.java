package dev.aragonite.analysis.rules.write;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.DefaultValue;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NameIndex;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedInsert;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fits the rows of an INSERT to the table, by position or by name: reorders the columns, adds
 * casts, defaults and generated values, and reports each column that does not fit. A view gives way
 * to its table.
 *
 * <pre>
 * UnresolvedInsert [b]                TableWrite INSERT t [a, b]
 * +- TableScan t [a#1, b#2]      =>   +- Project [NULL AS a#4, CAST(x#3 AS BIGINT) AS b#5]
 * +- Project [x#3]                       +- Project [x#3]
 * </pre>
 */
public final class ResolveOutputRelation extends AnalyzerRule<UnresolvedInsert> {
  public ResolveOutputRelation() {
    super(UnresolvedInsert.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedInsert insert, AnalysisContext context) {
    if (!insert.expressionsResolved()
        || insert.holds(NodeKind.AGGREGATE_CALL)
        || insert.holds(NodeKind.WINDOW_CALL)) {
      return insert;
    }
    WriteTarget target = WriteTarget.of(insert.target(), TableWrite.Operation.INSERT, context);
    List<Integer> positions = target == null ? null : positions(insert, target, context);
    if (target == null || positions == null) {
      return ErrorPlan.replacing(insert, null);
    }
    LogicalPlan rows = insert.query();
    List<Expression> values = new ArrayList<>(rows.output());
    if (!insert.rows().isEmpty()) {
      rows = context.resolve(fitValues(insert, target, positions, context));
      values = new ArrayList<>(rows.output());
      for (int i = 0; i < positions.size(); i++) {
        if (target.isGenerated(positions.get(i))) {
          values.set(i, new DefaultValue(insert.origin(), context.types()));
        }
      }
    }
    TableRow row =
        target.row(
            positions,
            values,
            insert.matching() != UnresolvedInsert.Matching.ASSIGNMENT,
            target.relation().origin());
    for (int i = 0; i < positions.size(); i++) {
      int index = i;
      int ordinal = target.mapping().ordinalOf(positions.get(i));
      if (insert.rows().isEmpty()
          || !insert.rows().stream()
              .allMatch(cells -> target.mapping().admits(ordinal, cells.get(index)))) {
        target.keepInView(row, positions.get(i));
      }
    }
    List<Alias> stored = row.storedColumns();
    return new TableWrite(
        insert.origin(),
        TableWrite.Operation.INSERT,
        target.table(),
        Lists.transform(stored, Alias::name),
        List.of(),
        new Project(insert.origin(), stored, rows),
        context.types());
  }

  /** The target's column for each of the rows' columns; null after an error. */
  private static @Nullable List<Integer> positions(
      UnresolvedInsert insert, WriteTarget target, AnalysisContext context) {
    LogicalPlan query = insert.query();
    if (ErrorPlan.hidesColumnsOf(query)) {
      target.positionsOf(insert.columns());
      return null;
    } else if (insert.matching() != UnresolvedInsert.Matching.NAME) {
      return target.insertedPositions(
          insert.columns(),
          insert.rows().isEmpty() ? query.output().size() : insert.rows().get(0).size(),
          insert.matching() == UnresolvedInsert.Matching.ASSIGNMENT,
          query.origin());
    }
    List<UnresolvedAttribute> names =
        query.output().stream()
            .map(column -> new UnresolvedAttribute(column.origin(), List.of(column.name()), true))
            .toList();
    List<Integer> positions = target.positionsOf(names);
    if (positions == null) {
      reportOtherMisfits(query, target, context);
    }
    return positions;
  }

  /** A column that the table lacks must not hide what else is wrong. */
  private static void reportOtherMisfits(
      LogicalPlan query, WriteTarget target, AnalysisContext context) {
    NameIndex columns = context.types().fieldIndex(target.relation().rowType());
    List<Attribute> known =
        query.output().stream()
            .filter(column -> columns.find(column.name(), context.resolver()).length == 1)
            .toList();
    target
        .row(
            Lists.transform(known, column -> columns.find(column.name(), context.resolver())[0]),
            known,
            true,
            target.relation().origin())
        .storedColumns();
  }

  /**
   * Each cell takes its column's type, not one that it has in common with the cells above and
   * below.
   */
  private static Values fitValues(
      UnresolvedInsert insert,
      WriteTarget target,
      List<Integer> positions,
      AnalysisContext context) {
    List<Expression> cells = new ArrayList<>(insert.expressions().size());
    for (List<Expression> written : insert.rows()) {
      Origin origin =
          written.stream()
              .filter(DefaultValue.class::isInstance)
              .findFirst()
              .orElse(written.get(0))
              .origin();
      TableRow row = target.row(positions, written, false, origin);
      for (int position : positions) {
        cells.add(
            target.isGenerated(position)
                ? Literal.of(0, context.types())
                : row.valueOf(target.mapping().ordinalOf(position)));
      }
    }
    return new Values(insert.query().origin(), positions.size(), cells, List.of());
  }
}
