package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Pushes a dependent join through a join: rows are partners only if their keys agree. */
final class JoinPushDown {
  private JoinPushDown() {}

  static Keyed push(PushDown pushDown, Join join) {
    OuterRows outer = pushDown.outer();
    Keyed left = pushDown.push(join.getLeft());
    Keyed right = pushDown.push(join.getRight());
    List<RexNode> conjuncts = Expressions.conjuncts(join.getCondition());
    JoinRelType type = join.getJoinType();
    if (type == JoinRelType.INNER) {
      List<RexNode> local = new ArrayList<>();
      List<RexNode> correlated = new ArrayList<>();
      conjuncts.forEach(test -> (outer.isReferencedBy(test) ? correlated : local).add(test));
      return pushDown.filter(inner(left, right, local), correlated);
    }

    // A side that keeps its rows without a partner must keep them for every key.
    Set<RexNode> values = new LinkedHashSet<>(Nodes.concat(left.values(), right.values()));
    values.addAll(outer.references(conjuncts));
    if (type != JoinRelType.RIGHT) {
      left = pushDown.bind(left, values);
    }
    if (type.generatesNullsOnLeft()) {
      right = pushDown.bind(right, values);
    }
    Keyed preserved = type == JoinRelType.RIGHT ? right : left;
    int offset = type == JoinRelType.RIGHT ? Plans.width(left.rows()) : 0;
    List<RexNode> tests =
        outer
            .replacing(value -> RexUtil.shift(preserved.column(value), offset))
            .visitList(overBoth(left, right, conjuncts));
    RelNode joined =
        Plans.join(left.rows(), right.rows(), type, Nodes.concat(tests, left.sameKeys(right)));
    if (!type.projectsRight()) {
      return new Keyed(joined, left.keys());
    }

    List<RexNode> columns = ownColumns(joined, left, right);
    List<Keyed.Key> keys = new ArrayList<>();
    for (Keyed.Key key : preserved.keys()) {
      RexNode column = keyColumn(joined, preserved, offset, key);
      if (type == JoinRelType.FULL) {
        RexNode other = keyColumn(joined, right, Plans.width(left.rows()), key);
        columns.add(
            Expressions.coalesce(
                outer.builder(),
                pushDown.keyInOuterType(column, key.value()),
                pushDown.keyInOuterType(other, key.value())));
        keys.add(key.neverNull() ? right.key(key.value()) : key);
      } else {
        columns.add(column);
        keys.add(key);
      }
    }
    return new Keyed(Plans.project(joined, columns), keys);
  }

  /** Joins on the keys that both sides have, and on conditions over their own columns. */
  static Keyed inner(Keyed left, Keyed right, List<RexNode> conditions) {
    List<RexNode> tests = Nodes.concat(overBoth(left, right, conditions), left.sameKeys(right));
    RelNode joined = Plans.join(left.rows(), right.rows(), JoinRelType.INNER, tests);
    List<RexNode> columns = ownColumns(joined, left, right);
    List<Keyed.Key> keys = new ArrayList<>(left.keys());
    keys.forEach(key -> columns.add(left.column(key)));
    for (Keyed.Key key : right.keys()) {
      if (!left.values().contains(key.value())) {
        keys.add(key);
        columns.add(keyColumn(joined, right, Plans.width(left.rows()), key));
      }
    }
    return new Keyed(Plans.project(joined, columns), keys);
  }

  /** Moves references to the right side's columns past the left side's keys. */
  private static List<RexNode> overBoth(Keyed left, Keyed right, List<RexNode> conditions) {
    RexBuilder builder = left.rows().getCluster().getRexBuilder();
    List<RexNode> columns =
        Nodes.concat(left.columns(), RexUtil.shift(right.columns(), Plans.width(left.rows())));
    return conditions.stream().map(test -> Expressions.inline(builder, test, columns)).toList();
  }

  private static List<RexNode> ownColumns(RelNode joined, Keyed left, Keyed right) {
    int offset = Plans.width(left.rows());
    List<RexNode> columns = Plans.columns(joined, 0, left.width());
    columns.addAll(Plans.columns(joined, offset, offset + right.width()));
    return columns;
  }

  private static RexNode keyColumn(RelNode joined, Keyed side, int offset, Keyed.Key key) {
    return Plans.column(joined, offset + side.width() + side.values().indexOf(key.value()));
  }
}
