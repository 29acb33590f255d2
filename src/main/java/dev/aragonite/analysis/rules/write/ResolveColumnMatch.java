package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedColumnMatch;
import dev.aragonite.plan.write.UnresolvedInsert;
import dev.aragonite.plan.write.UnresolvedUpdate;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lists the columns of an INSERT with BY NAME or PARTITION, and of MERGE's stars.
 *
 * <pre>
 * UnresolvedColumnMatch [1 AS p]        UnresolvedInsert [a, p]
 * +- TableScan t [a#1, p#2]        =>   +- TableScan t [a#1, p#2]
 * +- Project [x#3]                      +- Project [x#3, CAST(1 AS BIGINT) AS p#4] ...
 * </pre>
 */
public final class ResolveColumnMatch extends AnalyzerRule<UnresolvedColumnMatch> {
  public ResolveColumnMatch() {
    super(UnresolvedColumnMatch.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedColumnMatch write, AnalysisContext context) {
    if (!write.expressionsResolved()) {
      return write;
    }
    LogicalPlan table = write.children().get(0);
    LogicalPlan rows = write.children().get(1);
    WriteTarget target = WriteTarget.of(table, TableWrite.Operation.INSERT, context);
    List<UnresolvedAttribute> fixed =
        write.expressions().stream().map(value -> name(value.origin(), (Alias) value)).toList();
    List<Integer> fixedPositions = target == null ? null : target.positionsOf(fixed);
    if (target == null || fixedPositions == null || ErrorPlan.hidesColumnsOf(rows)) {
      return ErrorPlan.replacing(write, null);
    }
    Origin origin = write.origin();
    List<UnresolvedAttribute> columns = write.columns();
    List<Expression> values = new ArrayList<>(rows.output());
    if (write.form() == UnresolvedColumnMatch.Form.INSERT_BY_NAME) {
      columns = rows.output().stream().map(column -> name(column.origin(), column)).toList();
    } else if (columns.isEmpty()) {
      columns =
          IntStream.range(0, table.output().size())
              .filter(position -> !fixedPositions.contains(position))
              .filter(position -> !target.isGenerated(position))
              .mapToObj(position -> name(origin, target.column(position)))
              .toList();
    }
    if (write.form() == UnresolvedColumnMatch.Form.UPDATE_STAR) {
      return new UnresolvedUpdate(
          origin,
          TableWrite.Operation.MERGE,
          columns,
          pick(columns, rows.children().get(0), context),
          rows);
    } else if (write.form() == UnresolvedColumnMatch.Form.INSERT_STAR) {
      values = pick(columns, rows, context);
    }
    for (int i = 0; i < fixed.size(); i++) {
      Expression value = Alias.strip(write.expressions().get(i));
      values.add(
          Cast.unresolved(value.origin(), value, target.column(fixedPositions.get(i)).dataType()));
    }
    return UnresolvedInsert.of(
        origin,
        table,
        Nodes.concat(columns, fixed),
        UnresolvedInsert.Matching.ASSIGNMENT,
        context.resolve(
            new Project(
                rows.origin(),
                values.stream().map(value -> Alias.of(value, "$value")).toList(),
                rows)));
  }

  private static UnresolvedAttribute name(Origin origin, NamedExpression column) {
    return new UnresolvedAttribute(origin, List.of(column.name()), true);
  }

  private static List<Expression> pick(
      List<UnresolvedAttribute> names, LogicalPlan source, AnalysisContext context) {
    List<Expression> values = new ArrayList<>();
    for (UnresolvedAttribute name : names) {
      List<AttributeReference> found =
          source.scope().find(name.parts(), 0, context.resolver(), name.origin());
      values.add(
          found.size() == 1
              ? found.get(0)
              : context.reject(
                  found.isEmpty()
                      ? NotFound.column(name, source.scope(), context)
                      : ErrorClass.AMBIGUOUS_COLUMN.at(name.origin(), name.name())));
    }
    return values;
  }
}
