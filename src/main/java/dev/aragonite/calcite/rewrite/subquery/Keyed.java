package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * A correlated plan evaluated for all outer rows at once: its own columns, then a column for each
 * key. The rows for one outer row are those whose keys hold that row's values. There may also be
 * rows for values that no outer row has.
 */
record Keyed(RelNode rows, List<Key> keys) {
  /**
   * An outer value that a column carries.
   *
   * @param value an expression over the outer rows
   * @param neverNull whether the column holds no NULL, so that plain equality finds its rows
   */
  record Key(RexNode value, boolean neverNull) {
    RexNode matches(RexBuilder builder, RexNode left, RexNode right) {
      boolean plain = neverNull || !left.getType().isNullable() || !right.getType().isNullable();
      return builder.makeCall(
          plain ? SqlStdOperatorTable.EQUALS : SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
          left,
          right);
    }
  }

  /** Rows that hold nothing but the given outer values. */
  static Keyed domain(RelNode rows, List<RexNode> values) {
    return new Keyed(
        rows, values.stream().map(value -> new Key(value, !value.getType().isNullable())).toList());
  }

  /** The number of the plan's own columns. */
  int width() {
    return Plans.width(rows) - keys.size();
  }

  List<RexNode> columns() {
    return Plans.columns(rows, 0, width());
  }

  List<RexNode> keyColumns() {
    return Plans.columns(rows, width(), Plans.width(rows));
  }

  List<RexNode> values() {
    return keys.stream().map(Key::value).toList();
  }

  Key key(RexNode value) {
    return keys.get(values().indexOf(value));
  }

  RexNode column(Key key) {
    return column(key.value());
  }

  RexNode column(RexNode value) {
    return Plans.column(rows, width() + values().indexOf(value));
  }

  /** The same keys after other columns. */
  Keyed withColumns(List<RexNode> columns) {
    return new Keyed(Plans.project(rows, Nodes.concat(columns, keyColumns())), keys);
  }

  /** The same keys after other columns, which take the types of the plan that they stand for. */
  Keyed withColumns(List<RexNode> columns, RelDataType rowType) {
    return withColumns(Plans.cast(rows, columns, rowType));
  }

  Keyed filter(List<RexNode> conditions) {
    return new Keyed(Plans.filter(rows, conditions), keys);
  }

  /** The tests that a row of this and, to its right, a row of another are for one outer row. */
  List<RexNode> sameKeys(Keyed right) {
    RexBuilder builder = rows.getCluster().getRexBuilder();
    List<RexNode> tests = new ArrayList<>();
    for (Key key : keys) {
      if (right.values().contains(key.value())) {
        Key stricter = key.neverNull() ? key : right.key(key.value());
        RexNode other = RexUtil.shift(right.column(key), Plans.width(rows));
        tests.add(stricter.matches(builder, column(key), other));
      }
    }
    return tests;
  }
}
