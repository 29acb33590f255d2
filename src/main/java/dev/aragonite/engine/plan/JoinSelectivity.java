package dev.aragonite.engine.plan;

import dev.aragonite.calcite.rewrite.scalar.Equation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * Estimates the share of all pairs of rows that a join keeps. Columns that are equated with each
 * other are taken to hold the keys of the smallest table among them, unless a table declares its
 * column unique.
 */
final class JoinSelectivity {
  private static final double OTHER_CONDITION = 0.5;

  private final JoinGraph graph;
  private final List<RelNode> inputs;
  private final Map<Integer, RowEstimates.Source> sources = new HashMap<>();
  private final Map<Integer, Double> distinctValues = new HashMap<>();

  JoinSelectivity(JoinGraph graph, List<RelNode> inputs) {
    this.graph = graph;
    this.inputs = inputs;
    // Calcite's EquivalenceSet loses members of long chains.
    Map<Integer, Set<Integer>> equal = new HashMap<>();
    for (RexNode condition : graph.conditions) {
      List<Integer> keys = keys(condition);
      if (!keys.isEmpty()) {
        Set<Integer> merged = new HashSet<>(keys);
        keys.forEach(key -> merged.addAll(equal.getOrDefault(key, Set.of())));
        merged.forEach(column -> equal.put(column, merged));
      }
    }
    for (Set<Integer> columns : Set.copyOf(equal.values())) {
      double least = columns.stream().mapToDouble(key -> source(key).rows()).min().orElse(1);
      columns.forEach(column -> distinctValues.put(column, least));
    }
  }

  double of(List<RexNode> conditions) {
    double keyValues = 1;
    double keyTable = 1;
    double others = 1;
    for (RexNode condition : conditions) {
      List<Integer> keys = keys(condition);
      if (keys.isEmpty()) {
        others *= OTHER_CONDITION;
      } else {
        RowEstimates.Source one = source(keys.get(0));
        RowEstimates.Source other = source(keys.get(1));
        double declared = Math.max(one.keys(), other.keys());
        keyValues *= Math.max(declared, distinctValues.getOrDefault(keys.get(0), 1d));
        keyTable = Math.max(Math.max(keyTable, declared), Math.min(one.rows(), other.rows()));
      }
    }
    // A key of several columns has no more values than its table has rows.
    return others / Math.min(keyValues, keyTable);
  }

  /** A column from each side of an equality between two inputs; empty for other conditions. */
  private List<Integer> keys(RexNode condition) {
    Equation equation = Equation.of(condition);
    if (equation == null) {
      return List.of();
    }
    List<RexNode> sides = equation.sides();
    int left = RelOptUtil.InputFinder.bits(sides.get(0)).nextSetBit(0);
    int right = RelOptUtil.InputFinder.bits(sides.get(1)).nextSetBit(0);
    return left < 0 || right < 0 || graph.inputOf(left) == graph.inputOf(right)
        ? List.of()
        : List.of(left, right);
  }

  private RowEstimates.Source source(int column) {
    int input = graph.inputOf(column);
    return sources.computeIfAbsent(
        column, c -> RowEstimates.source(inputs.get(input), c - graph.firstColumn(input)));
  }
}
