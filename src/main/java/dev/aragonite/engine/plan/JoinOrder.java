package dev.aragonite.engine.plan;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Disjunctions;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Orders inner joins greedily: of the pairs of inputs that a condition connects, the pair with the
 * smallest estimated result is joined next. The smaller side goes right, where a hash join builds
 * its table. Inputs from one adapter are joined first, so that it can take the join.
 */
final class JoinOrder {
  /** Inputs joined so far, the leftmost of them, and the graph's number for each column. */
  private record Part(
      RelNode node, int first, List<Integer> columns, double rows, @Nullable Convention adapter) {}

  private record Edge(RexNode condition, ImmutableBitSet inputs) {}

  private record Candidate(Part left, Part right, double rows) {
    boolean staysInAdapter() {
      return left.adapter != null && left.adapter == right.adapter;
    }
  }

  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparing((Candidate c) -> !c.staysInAdapter()).thenComparing(Candidate::rows);

  private final JoinGraph graph;
  private final RexBuilder rexBuilder;
  private final JoinSelectivity selectivity;
  private final List<Edge> edges = new ArrayList<>();
  private final List<Part> partOfInput = new ArrayList<>();

  private JoinOrder(JoinGraph graph, UnaryOperator<RelNode> optimizeInput) {
    this.graph = graph;
    this.rexBuilder = graph.inputs.get(0).getCluster().getRexBuilder();
    ListMultimap<Integer, RexNode> filters = separateFilters();
    List<RelNode> inputs = new ArrayList<>();
    for (int i = 0; i < graph.inputs.size(); i++) {
      int first = graph.firstColumn(i);
      RelNode input =
          optimizeInput.apply(
              Plans.filter(graph.inputs.get(i), RexUtil.shift(filters.get(i), -first)));
      inputs.add(input);
      partOfInput.add(
          new Part(
              input, i, graph.columnsOf(i).toList(), RowEstimates.rows(input), adapter(input)));
    }
    this.selectivity = new JoinSelectivity(graph, inputs);
  }

  /** The graph as a tree of joins, with the columns in their first order. */
  static RelNode of(JoinGraph graph, UnaryOperator<RelNode> optimizeInput) {
    JoinOrder order = new JoinOrder(graph, optimizeInput);
    for (int i = 1; i < graph.inputs.size(); i++) {
      order.join(order.next());
    }
    Part all = order.partOfInput.get(0);
    return Plans.project(all.node, renumber(graph.output, all.columns), graph.rowType);
  }

  /** Returns the conditions on each single input, and keeps the others as edges. */
  private ListMultimap<Integer, RexNode> separateFilters() {
    ListMultimap<Integer, RexNode> filters = ArrayListMultimap.create();
    for (RexNode condition : graph.conditions) {
      ImmutableBitSet inputs = graph.inputsOf(condition);
      if (inputs.cardinality() <= 1) {
        filters.put(Math.max(0, inputs.nextSetBit(0)), condition);
        continue;
      }
      edges.add(new Edge(condition, inputs));
      for (int input : condition.isA(SqlKind.OR) ? inputs : ImmutableBitSet.of()) {
        RexNode implied = Disjunctions.restrict(condition, graph.columnsOf(input), rexBuilder);
        if (implied != null) {
          filters.put(input, implied);
        }
      }
    }
    return filters;
  }

  private Candidate next() {
    ListMultimap<List<Integer>, RexNode> connections = LinkedListMultimap.create();
    for (Edge edge : edges) {
      List<Integer> parts = representatives(edge.inputs);
      if (parts.size() == 2) {
        connections.put(parts, edge.condition);
      }
    }
    List<Candidate> candidates = new ArrayList<>();
    for (List<Integer> pair : connections.keySet()) {
      candidates.add(candidate(pair, selectivity.of(connections.get(pair))));
    }
    if (candidates.isEmpty()) {
      List<Integer> parts =
          new ArrayList<>(representatives(ImmutableBitSet.range(partOfInput.size())));
      parts.sort(Comparator.comparingDouble(input -> partOfInput.get(input).rows));
      return candidate(parts, 1);
    }
    return Collections.min(candidates, BEST_FIRST);
  }

  /** One input of each part that holds some of these inputs, always the same one. */
  private List<Integer> representatives(ImmutableBitSet inputs) {
    Set<Integer> found = new TreeSet<>();
    inputs.forEachInt(input -> found.add(partOfInput.get(input).first));
    return List.copyOf(found);
  }

  private Candidate candidate(List<Integer> pair, double fraction) {
    Part one = partOfInput.get(pair.get(0));
    Part other = partOfInput.get(pair.get(1));
    double rows = Math.max(1, one.rows * other.rows * fraction);
    return one.rows >= other.rows
        ? new Candidate(one, other, rows)
        : new Candidate(other, one, rows);
  }

  private void join(Candidate pair) {
    Predicate<Part> joined = part -> part == pair.left || part == pair.right;
    List<RexNode> conditions = new ArrayList<>();
    for (Iterator<Edge> remaining = edges.iterator(); remaining.hasNext(); ) {
      Edge edge = remaining.next();
      if (edge.inputs.allMatch(input -> joined.test(partOfInput.get(input)))) {
        conditions.add(edge.condition);
        remaining.remove();
      }
    }
    List<Integer> columns = new ArrayList<>(pair.left.columns);
    columns.addAll(pair.right.columns);
    RelNode join =
        LogicalJoin.create(
            pair.left.node,
            pair.right.node,
            List.of(),
            RexUtil.composeConjunction(rexBuilder, renumber(conditions, columns)),
            Set.of(),
            JoinRelType.INNER);
    Part result =
        new Part(
            join,
            pair.left.first,
            columns,
            pair.rows,
            pair.staysInAdapter() ? pair.left.adapter : null);
    partOfInput.replaceAll(part -> joined.test(part) ? result : part);
  }

  private static List<RexNode> renumber(List<RexNode> expressions, List<Integer> columns) {
    int[] positions = new int[columns.stream().mapToInt(i -> i).max().orElse(0) + 1];
    for (int i = 0; i < columns.size(); i++) {
      positions[columns.get(i)] = i;
    }
    return expressions.stream()
        .map(
            e ->
                Expressions.substitute(
                    e, c -> new RexInputRef(positions[c.getIndex()], c.getType())))
        .toList();
  }

  /** The convention of the adapter that holds the node's first table, if one does. */
  private static @Nullable Convention adapter(RelNode node) {
    if (!node.getInputs().isEmpty()) {
      return adapter(node.getInput(0));
    }
    return node.getConvention() == Convention.NONE ? null : node.getConvention();
  }
}
