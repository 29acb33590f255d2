package dev.aragonite.analysis.rules.write;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedInsert;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Gives a parameter that a query selects for an INSERT the type of its column. This is the one type
 * that comes from above, so it is settled before the query is resolved from below.
 *
 * <pre>
 * UnresolvedInsert                  UnresolvedInsert
 * +- UnresolvedRelation t      =>   +- TableScan t [a#1, b#2]
 * +- Project ['x, ?0]               +- Project ['x, ?0:BIGINT]
 * </pre>
 */
public final class InferInsertedParameters extends AnalyzerRule<UnresolvedInsert> {
  public InferInsertedParameters() {
    super(UnresolvedInsert.class, NodeKind.INSERT);
  }

  @Override
  protected LogicalPlan apply(UnresolvedInsert insert, AnalysisContext context) {
    if (!insert.query().contains(NodeKind.UNTYPED_PARAMETER)) {
      return insert;
    }
    LogicalPlan relation = context.resolve(insert.target());
    WriteTarget target = WriteTarget.of(relation, TableWrite.Operation.INSERT, context);
    List<Integer> listed = target == null ? null : target.positionsOf(insert.columns());
    IntFunction<List<RelDataType>> columnTypes =
        count ->
            target == null || listed == null
                ? Collections.nCopies(count, context.types().of(SqlTypeName.ANY))
                : Lists.transform(
                    listed.isEmpty() ? target.implicitPositions(count, true) : listed,
                    position -> target.column(position).dataType());
    return insert.withNewChildren(
        List.of(relation, infer(insert.query(), columnTypes, context.types())));
  }

  private static LogicalPlan infer(
      LogicalPlan query, IntFunction<List<RelDataType>> columnTypes, Types types) {
    if (query instanceof Project || query instanceof Values) {
      List<Expression> items = new ArrayList<>();
      for (List<Expression> row :
          query instanceof Values values ? values.rows() : List.of(query.expressions())) {
        items.addAll(inferRow(row, columnTypes, types));
      }
      return query.withExpressions(items);
    } else if (query instanceof With with) {
      return with.mapChildren(
          child -> child == with.body() ? infer(child, columnTypes, types) : child);
    }
    return query.mapChildren(child -> infer(child, columnTypes, types));
  }

  /**
   * How many columns a star has is not known yet, so the items after one are counted from the end.
   */
  private static List<Expression> inferRow(
      List<Expression> row, IntFunction<List<RelDataType>> columnTypes, Types types) {
    int[] stars =
        IntStream.range(0, row.size()).filter(i -> row.get(i) instanceof UnresolvedStar).toArray();
    List<RelDataType> columns = columnTypes.apply(stars.length == 0 ? row.size() : Short.MAX_VALUE);
    List<Expression> items = new ArrayList<>(row);
    for (int i = 0; i < row.size(); i++) {
      boolean fromStart = stars.length == 0 || i < stars[0];
      int position = fromStart ? i : columns.size() - row.size() + i;
      if ((fromStart || i > stars[stars.length - 1])
          && position >= 0
          && position < columns.size()) {
        UnaryOperator<Expression> typing =
            value -> Assignments.typeParameters(value, columns.get(position), types);
        Expression item = row.get(i);
        items.set(
            i,
            item instanceof Alias || item instanceof UnresolvedAlias
                ? item.mapChildren(typing)
                : typing.apply(item));
      }
    }
    return items;
  }
}
