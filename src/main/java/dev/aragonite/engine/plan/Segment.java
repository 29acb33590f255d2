package dev.aragonite.engine.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.rewrite.Plans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A part of a plan that is a tree. Calcite's rules and shuttles visit a shared input once for each
 * path to it, so a plan is cut at its shared inputs, and each part is planned and run once.
 */
public final class Segment {
  private RelNode plan;
  private double rows = 1;
  private ImmutableBitSet columnsRead = ImmutableBitSet.of();

  private Segment(RelNode plan) {
    this.plan = plan;
  }

  private static List<Segment> cut(RelNode root, Predicate<RelNode> computeOnce) {
    List<RelNode> nodes = Plans.nodes(root);
    IdentityHashMap<RelNode, Integer> readers = new IdentityHashMap<>();
    nodes.forEach(node -> node.getInputs().forEach(i -> readers.merge(i, 1, Integer::sum)));
    IdentityHashMap<RelNode, RelNode> replacements = new IdentityHashMap<>();
    List<Segment> segments = new ArrayList<>();
    for (RelNode node : nodes) {
      RelNode copy = Plans.mapInputs(node, input -> requireNonNull(replacements.get(input)));
      if (node == root || (readers.getOrDefault(node, 0) > 1 && computeOnce.test(node))) {
        Segment segment = new Segment(copy);
        segments.add(segment);
        copy = new SharedInput(segment, ImmutableBitSet.range(copy.getRowType().getFieldCount()));
      }
      replacements.put(node, copy);
    }
    return segments;
  }

  /**
   * Cuts a plan at the shared inputs that the test picks, moves conditions down, orders joins and
   * drops the columns that nobody reads. Readers follow what they read; the root is last.
   */
  public static List<Segment> optimize(RelNode plan, Predicate<RelNode> computeOnce) {
    List<Segment> segments = cut(plan, computeOnce);
    for (Segment segment : segments) {
      segment.plan = FilterPushdown.apply(segment.plan);
      segment.rows = segments.size() == 1 ? 1 : RowEstimates.rows(segment.plan);
    }
    Segment root = segments.get(segments.size() - 1);
    root.read(ImmutableBitSet.range(root.plan.getRowType().getFieldCount()));
    List<Segment> needed = new ArrayList<>();
    for (Segment segment : Lists.reverse(segments)) {
      // A condition that is never true takes the readers below it away.
      if (segment == root || !segment.columnsRead.isEmpty()) {
        segment.plan = ColumnTrimmer.keep(segment);
        needed.add(segment);
      }
    }
    return Lists.reverse(needed);
  }

  public RelNode plan() {
    return plan;
  }

  /** The columns of the first plan that are left after {@link #optimize}. */
  public ImmutableBitSet columnsRead() {
    return columnsRead;
  }

  void read(ImmutableBitSet columns) {
    columnsRead = columnsRead.union(columns);
  }

  double rows() {
    return rows;
  }
}
