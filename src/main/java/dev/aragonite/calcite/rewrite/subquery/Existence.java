package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.compat.EmptyGroups;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.calcite.rewrite.scalar.Failures;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Whether a subquery has a row. */
final class Existence {
  private Existence() {}

  static RexNode of(OuterRows outer, RelNode subquery) {
    RexBuilder builder = outer.builder();
    RelNode rows = witnesses(outer, subquery);
    if (outer.facts().variables(rows).isEmpty()) {
      rows = Plans.firstRow(rows);
    }
    RexNode count = outer.summarize(rows, Plans.call(SqlStdOperatorTable.COUNT, rows)).get(0);
    return Expressions.exceeds(builder, count, 0);
  }

  /** A plan that has a row exactly if the subquery has one, and costs no more. */
  static RelNode witnesses(OuterRows outer, RelNode subquery) {
    RelNode rows = essentials(subquery);
    Peeled peeled = Peeled.of(rows, outer::isReferencedBy);
    List<RexNode> local = new ArrayList<>(peeled.conditions());
    List<RexNode> correlated = local.stream().filter(outer::isReferencedBy).toList();
    if (correlated.size() != 1
        || !correlated.get(0).isA(SqlKind.ORDER_COMPARISON)
        || outer.isReferencedBy(peeled.base())) {
      return rows;
    }
    local.removeAll(correlated);
    RexCall test = (RexCall) correlated.get(0);
    RelNode extreme = extremeFor(test, Plans.filter(peeled.base(), local), outer);
    return extreme == null ? rows : extreme;
  }

  /** An inequality gives a join no key, but holds for some row if for the least or the greatest. */
  private static @Nullable RelNode extremeFor(RexCall test, RelNode rows, OuterRows outer) {
    int side = outer.isReferencedBy(test.getOperands().get(0)) ? 1 : 0;
    RexNode value = test.getOperands().get(side);
    if (outer.isReferencedBy(value)
        || Expressions.readsInput(test.getOperands().get(1 - side))
        || !KeyTypes.hasMinimum(value.getType())
        || SqlTypeUtil.isApproximateNumeric(value.getType())
        || !Failures.cannotFail(value)) {
      return null;
    }
    boolean least = test.isA(List.of(SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL)) == (side == 0);
    RelNode values = Plans.project(rows, List.of(value));
    RelNode extreme =
        Plans.aggregate(
            values,
            ImmutableBitSet.of(),
            List.of(
                Plans.call(least ? SqlStdOperatorTable.MIN : SqlStdOperatorTable.MAX, values, 0)));
    List<RexNode> sides = new ArrayList<>(test.getOperands());
    sides.set(side, Plans.lastColumn(extreme));
    return Plans.filter(extreme, List.of(outer.builder().makeCall(test.getOperator(), sides)));
  }

  /** Drops the top operators that cannot change whether there is a row. */
  private static RelNode essentials(RelNode rows) {
    boolean irrelevant =
        rows instanceof Project
            || (rows instanceof Sort sort && keepsFirstRow(sort))
            || (rows instanceof Aggregate aggregate && !EmptyGroups.has(aggregate));
    return irrelevant ? essentials(rows.getInput(0)) : rows;
  }

  private static boolean keepsFirstRow(Sort sort) {
    return sort.offset == null
        && (sort.fetch == null
            || (sort.fetch instanceof RexLiteral fetch && Expressions.number(fetch).signum() > 0));
  }
}
