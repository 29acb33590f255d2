package dev.aragonite.calcite.optimize.subquery;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Whether a subquery has a row. */
final class Existence {
  private Existence() {}

  static RexNode of(OuterRows outer, RelNode subquery) {
    RexBuilder builder = outer.builder();
    RelNode rows = essentials(subquery);
    if (outer.facts().variables(rows).isEmpty()) {
      rows = Operators.firstRow(rows);
    }
    RexNode count = outer.summarize(rows, Operators.call(SqlStdOperatorTable.COUNT, rows)).get(0);
    return Expressions.exceeds(builder, count, 0);
  }

  /** Drops the top operators that cannot change whether there is a row. */
  static RelNode essentials(RelNode rows) {
    boolean irrelevant =
        rows instanceof Project
            || (rows instanceof Sort sort && keepsFirstRow(sort))
            || (rows instanceof Aggregate aggregate && !aggregate.hasEmptyGroup());
    return irrelevant ? essentials(rows.getInput(0)) : rows;
  }

  private static boolean keepsFirstRow(Sort sort) {
    return sort.offset == null
        && (sort.fetch == null
            || (sort.fetch instanceof RexLiteral fetch && Expressions.number(fetch).signum() > 0));
  }
}
