package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/** Window calls that work within each key of a {@link Keyed} plan. */
final class Windows {
  private Windows() {}

  /** Adds the keys to the partitioning of every window call. */
  static RexShuttle partitioning(RexBuilder builder, List<RexNode> keys) {
    return new RexShuttle() {
      @Override
      public RexWindow visitWindow(RexWindow window) {
        Set<RexNode> partition = new LinkedHashSet<>(Nodes.concat(keys, window.partitionKeys));
        return builder.makeWindow(
            List.copyOf(partition),
            window.orderKeys,
            window.getLowerBound(),
            window.getUpperBound(),
            window.isRows(),
            window.getExclude());
      }
    };
  }

  /** Applies OFFSET and FETCH to the rows of each key, by numbering them. */
  static Keyed limit(Keyed input, Sort sort) {
    RexBuilder builder = sort.getCluster().getRexBuilder();
    RelBuilder rows = Plans.builder(sort.getCluster()).push(input.rows());
    RexNode call =
        rows.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
            .over()
            .partitionBy(input.keyColumns())
            .orderBy(rows.fields(sort.getCollation()))
            .rowsTo(rows.currentRow())
            .toRex();
    Keyed numbered = input.withColumns(Nodes.concat(input.columns(), List.of(call)));
    RexNode position = Util.last(numbered.columns());
    List<RexNode> tests = new ArrayList<>();
    if (sort.offset != null) {
      RexNode offset = Expressions.cast(builder, sort.offset, position.getType());
      position = builder.makeCall(SqlStdOperatorTable.MINUS, position, offset);
      tests.add(Expressions.exceeds(builder, position, 0));
    }
    if (sort.fetch != null) {
      tests.add(builder.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, position, sort.fetch));
    }
    return numbered.filter(tests).withColumns(input.columns());
  }
}
