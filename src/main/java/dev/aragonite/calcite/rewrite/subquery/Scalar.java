package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Collect;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The value of a scalar subquery: NULL for no row, an error for several. */
final class Scalar {
  private Scalar() {}

  static RexNode of(OuterRows outer, RelNode rows) {
    Peeled peeled = Peeled.of(rows, node -> true);
    if (peeled.base() instanceof Aggregate aggregate && isGlobal(aggregate)) {
      return ofAggregate(outer, peeled, aggregate);
    }
    boolean single = hasAtMostOneRow(rows);
    boolean correlated = outer.isReferencedBy(rows);
    boolean ordered = KeyTypes.hasMinimum(Plans.lastColumn(rows).getType());
    if (single && (correlated || !ordered)) {
      return outer.join(rows, JoinRelType.LEFT).get(0);
    }
    Target.RowCountCheck atMostOneRow = outer.facts().target().rowCountCheck();
    if (atMostOneRow == null) {
      return single ? outer.join(rows, JoinRelType.LEFT).get(0) : outer.singleValue(rows);
    }
    // An aggregate also makes the runtime evaluate an uncorrelated subquery only once.
    List<RexNode> valueAndCount =
        ordered
            ? outer.summarize(
                rows,
                Plans.call(SqlStdOperatorTable.MIN, rows, 0),
                Plans.call(SqlStdOperatorTable.COUNT, rows))
            : outer.join(firstRowAndCount(rows), JoinRelType.LEFT);
    RexNode value = valueAndCount.get(0);
    if (single) {
      return value;
    }
    List<RexNode> keys = correlated ? outer.lastJoinKeys() : List.of();
    RexNode check = atMostOneRow.call(outer.builder(), valueAndCount.get(1), keys);
    return Expressions.when(outer.builder(), check, value);
  }

  /** Computes what stands above the aggregate after the join, where an empty group has its row. */
  private static RexNode ofAggregate(OuterRows outer, Peeled peeled, Aggregate aggregate) {
    List<RexNode> results = outer.summarize(aggregate);
    RexNode value = outer.inline(peeled.columns().get(0), results);
    if (peeled.conditions().isEmpty()) {
      return value;
    }
    RexNode having = Expressions.and(outer.builder(), peeled.conditions());
    return Expressions.when(outer.builder(), outer.inline(having, results), value);
  }

  private static RelNode firstRowAndCount(RelNode rows) {
    RexNode count = Plans.builder(rows.getCluster()).count().over().rangeUnbounded().toRex();
    return Plans.firstRow(Plans.append(rows, List.of(count)));
  }

  private static boolean isGlobal(Aggregate aggregate) {
    return aggregate.getGroupCount() == 0 && aggregate.getGroupSets().size() == 1;
  }

  private static boolean hasAtMostOneRow(RelNode rows) {
    if (rows instanceof Aggregate aggregate) {
      return isGlobal(aggregate);
    }
    if (rows instanceof Values values) {
      return values.getTuples().size() <= 1;
    }
    if (rows instanceof Sort sort
        && sort.fetch instanceof RexLiteral fetch
        && Expressions.number(fetch).compareTo(BigDecimal.ONE) <= 0) {
      return true;
    }
    if (rows instanceof Join join) {
      return join.getJoinType() != JoinRelType.FULL
          && hasAtMostOneRow(join.getLeft())
          && (!join.getJoinType().projectsRight() || hasAtMostOneRow(join.getRight()));
    }
    return rows instanceof Collect
        || ((rows instanceof Project || rows instanceof Filter || rows instanceof Sort)
            && hasAtMostOneRow(rows.getInput(0)));
  }
}
