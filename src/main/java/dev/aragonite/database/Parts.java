package dev.aragonite.database;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.database.sql.SourceTable;
import dev.aragonite.engine.codegen.Refusals;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Divides a plan between databases and the engine, from the top. On the way it notes which columns
 * are only carried to the result, as those may hold values that the engine cannot compute with.
 */
final class Parts {
  private final IdentityHashMap<RelNode, Optional<SourceTable>> sources = new IdentityHashMap<>();

  RelNode take(RelNode node, ImmutableBitSet carried) {
    SourceTable source = sourceOf(node);
    RelNode whole = source == null ? null : Delegation.query(node, source, carried);
    if (whole != null) {
      return whole;
    }
    RelNode local =
        source == null || !node.getVariablesSet().isEmpty() ? node : split(node, source);
    List<RelNode> inputs = new ArrayList<>();
    for (RelNode input : local.getInputs()) {
      inputs.add(take(input, carriedBy(local, inputs.size(), carried)));
    }
    if (inputs.stream().anyMatch(input -> !local.getInputs().contains(input))) {
      refuseOpaqueOrder(local);
      return over(local, inputs);
    }
    return local;
  }

  /** A table of the one database that the plan reads; VALUES can run in any. */
  private @Nullable SourceTable sourceOf(RelNode node) {
    if (node instanceof TableScan scan) {
      return scan.getTable().unwrap(SourceTable.class);
    } else if (!sources.containsKey(node)) {
      SourceTable found = null;
      boolean one = true;
      for (RelNode input : node.getInputs()) {
        SourceTable source = sourceOf(input);
        one &= source == null ? isConstant(input) : found == null || isSame(found, source);
        found = source == null ? found : source;
      }
      sources.put(node, Optional.ofNullable(one ? found : null));
    }
    return sources.get(node).orElse(null);
  }

  private static boolean isSame(SourceTable one, SourceTable other) {
    return one.database().equals(other.database());
  }

  private static boolean isConstant(RelNode node) {
    return node.getInputs().isEmpty()
        ? node instanceof Values
        : node.getInputs().stream().allMatch(Parts::isConstant);
  }

  /** The node as what stays here, over as much of it as the database can do. */
  private RelNode split(RelNode node, SourceTable source) {
    if (node instanceof LogicalFilter filter && canSend(filter.getInput(), source)) {
      List<RexNode> sent = new ArrayList<>();
      List<RexNode> kept = new ArrayList<>();
      for (RexNode test : RelOptUtil.conjunctions(filter.getCondition())) {
        (canSend(Plans.filter(filter.getInput(), List.of(test)), source) ? sent : kept).add(test);
      }
      return kept.isEmpty() ? node : Plans.filter(Plans.filter(filter.getInput(), sent), kept);
    } else if (node instanceof LogicalProject project && canSend(project.getInput(), source)) {
      return split(project, source);
    } else if (node instanceof LogicalSort sort
        && sort.getInput() instanceof LogicalProject project
        && !project.containsOver()
        && canSend(project.getInput(), source)) {
      return sortFirst(sort, split(project, source), source);
    }
    return node;
  }

  private Project split(Project project, SourceTable source) {
    RelNode input = project.getInput();
    List<RexNode> sent = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode item : project.getProjects()) {
      kept.add(
          item instanceof RexCall && canSend(Plans.project(input, List.of(item)), source)
              ? fetched(item, sent)
              : Expressions.substitute(item, column -> fetched(column, sent)));
    }
    RelNode below = Plans.project(input, sent.isEmpty() ? Plans.columns(input, 0, 1) : sent);
    return project.copy(project.getTraitSet(), below, kept, project.getRowType());
  }

  private static RexNode fetched(RexNode value, List<RexNode> sent) {
    return new RexInputRef(Plans.positionOf(value, sent), value.getType());
  }

  /** Text is sorted by the database, in its collation, whenever it has all the keys. */
  private RelNode sortFirst(Sort sort, Project project, SourceTable source) {
    List<RelFieldCollation> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      if (!(project.getProjects().get(key.getFieldIndex()) instanceof RexInputRef column)) {
        return sort;
      }
      keys.add(key.withFieldIndex(column.getIndex()));
    }
    RelNode sorted =
        LogicalSort.create(project.getInput(), RelCollations.of(keys), sort.offset, sort.fetch);
    return canSend(sorted, source) ? project.copy(project.getTraitSet(), List.of(sorted)) : sort;
  }

  private static boolean canSend(RelNode plan, SourceTable source) {
    return Delegation.query(plan, source, ImmutableBitSet.of()) != null;
  }

  /**
   * The columns of an input that pass to carried columns of the node, and that it does not read.
   */
  private static ImmutableBitSet carriedBy(RelNode node, int input, ImmutableBitSet carried) {
    if (node instanceof LogicalProject project) {
      ImmutableBitSet.Builder read = ImmutableBitSet.builder();
      for (int i = 0; i < project.getProjects().size(); i++) {
        RexNode item = project.getProjects().get(i);
        if (!(item instanceof RexInputRef && carried.get(i))) {
          read.addAll(RelOptUtil.InputFinder.bits(item));
        }
      }
      return project.containsOver() || !project.getVariablesSet().isEmpty()
          ? ImmutableBitSet.of()
          : ImmutableBitSet.range(Plans.width(project.getInput())).except(read.build());
    } else if (node instanceof LogicalFilter filter) {
      return carried.except(RelOptUtil.InputFinder.bits(filter.getCondition()));
    } else if (node instanceof LogicalSort sort) {
      return carried.except(ImmutableBitSet.of(sort.getCollation().getKeys()));
    } else if (node instanceof LogicalJoin join) {
      int start = input == 0 ? 0 : Plans.width(join.getLeft());
      return carried
          .except(RelOptUtil.InputFinder.bits(join.getCondition()))
          .intersect(ImmutableBitSet.range(start, start + Plans.width(join.getInput(input))))
          .shift(-start);
    }
    return node instanceof Union union && union.all ? carried : ImmutableBitSet.of();
  }

  /** The node over inputs whose carried columns may have become ANY. */
  private static RelNode over(RelNode node, List<RelNode> inputs) {
    if (!(node instanceof LogicalProject project)) {
      return node.copy(node.getTraitSet(), inputs);
    }
    RelNode input = inputs.get(0);
    List<RexNode> items = new ArrayList<>(project.getProjects());
    items.replaceAll(
        item ->
            item instanceof RexInputRef column
                ? RexInputRef.of(column.getIndex(), input.getRowType())
                : item);
    return LogicalProject.create(
        input, List.of(), items, project.getRowType().getFieldNames(), project.getVariablesSet());
  }

  /** Only its database knows how an enum, a JSON text or an address compares. */
  private static void refuseOpaqueOrder(RelNode node) {
    List<Integer> keys = new ArrayList<>();
    if (node instanceof Sort sort) {
      keys.addAll(sort.getCollation().getKeys());
    } else if (node instanceof Aggregate aggregate) {
      aggregate.getAggCallList().stream()
          .filter(
              call -> Set.of(SqlKind.MIN, SqlKind.MAX).contains(call.getAggregation().getKind()))
          .forEach(call -> keys.addAll(call.getArgList()));
    }
    List<RexNode> compared = new ArrayList<>();
    keys.forEach(key -> compared.add(Plans.column(node.getInput(0), key)));
    Plans.expressions(node).forEach(value -> findCompared(value, compared));
    if (compared.stream().anyMatch(value -> ColumnReader.isAny(value.getType()))) {
      throw Refusals.unsupported("Comparing values of a database's own type outside that database");
    }
  }

  private static void findCompared(RexNode value, List<RexNode> compared) {
    if (value instanceof RexOver over) {
      over.getWindow().orderKeys.forEach(key -> compared.add(key.left));
    }
    if (value instanceof RexCall call) {
      if (call.isA(SqlKind.BINARY_COMPARISON) || call.isA(Set.of(SqlKind.MIN, SqlKind.MAX))) {
        compared.addAll(call.getOperands());
      }
      call.getOperands().forEach(operand -> findCompared(operand, compared));
    }
  }
}
