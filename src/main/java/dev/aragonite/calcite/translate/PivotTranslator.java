package dev.aragonite.calcite.translate;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Tuple;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.unresolved.UnresolvedPivot;
import dev.aragonite.plan.unresolved.UnresolvedUnpivot;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlUnpivot;

/** Translates PIVOT and UNPIVOT. */
final class PivotTranslator {
  private PivotTranslator() {}

  static LogicalPlan pivot(SqlPivot pivot, Translation translation) {
    List<Expression> aggregates = new ArrayList<>();
    pivot.forEachAgg(
        (alias, call) -> {
          Expression value = translation.expression(call);
          aggregates.add(alias == null ? value : Alias.of(value, alias));
        });
    List<Tuple> values = new ArrayList<>();
    List<UnresolvedPivot.Label> labels = new ArrayList<>();
    pivot.forEachNameValues(
        (name, parts) -> {
          labels.add(
              new UnresolvedPivot.Label(
                  pivot.inList.get(values.size()).getKind() == SqlKind.AS ? name : null, name));
          values.add(tuple(parts, translation));
        });
    return new UnresolvedPivot(
        translation.origin(pivot),
        null,
        translation.expressions(pivot.axisList),
        aggregates,
        values,
        labels,
        translation.relation(pivot.query));
  }

  static LogicalPlan unpivot(SqlUnpivot unpivot, Translation translation) {
    List<Expression> groups = new ArrayList<>();
    unpivot.forEachNameValues(
        (columns, labels) -> {
          groups.add(tuple(columns, translation));
          groups.add(tuple(labels == null ? SqlNodeList.EMPTY : labels, translation));
        });
    return new UnresolvedUnpivot(
        translation.origin(unpivot),
        unpivot.includeNulls,
        SqlIdentifier.simpleNames(unpivot.axisList),
        SqlIdentifier.simpleNames(unpivot.measureList),
        groups,
        translation.relation(unpivot.query));
  }

  private static Tuple tuple(SqlNodeList parts, Translation translation) {
    return new Tuple(translation.origin(parts), translation.expressions(parts));
  }
}
