package dev.aragonite.calcite.map;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.calcite.parse.Positions;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.Expand;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.View;
import dev.aragonite.plan.Window;
import dev.aragonite.plan.from.Generate;
import dev.aragonite.plan.from.Hint;
import dev.aragonite.plan.from.ResolvedHint;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.hint.Hintable;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.jspecify.annotations.Nullable;

/**
 * Attaches hints while a statement is mapped. Each operator is handed the hints of the SELECTs
 * around it, and gives the RelNodes made for it those that the host's strategies allow. Subqueries
 * in expressions inherit none, and neither do views and common table expressions, whose RelNodes
 * are shared.
 */
final class HintScope {
  /** An operator that is being mapped, its hints, and the RelNodes of its children so far. */
  private record Frame(LogicalPlan plan, List<RelHint> hints, Set<RelNode> inputs) {}

  private final RelMapper mapper;
  private final HintStrategyTable strategies;
  private @Nullable Frame current;

  HintScope(RelMapper mapper, HintStrategyTable strategies) {
    this.mapper = mapper;
    this.strategies = strategies;
  }

  boolean isActive() {
    return current != null;
  }

  /** The hints that the host's strategies know and accept. */
  List<RelHint> accepted(ResolvedHint plan) {
    mapper.cluster().setHintStrategies(strategies);
    List<RelHint> hints = new ArrayList<>();
    for (Hint hint : plan.hints()) {

      RelHint.Builder builder = LaterFeatures.hint(hint.name(), Positions.of(hint.origin()));
      RelHint built =
          (hint.namedOptions().isEmpty()
                  ? builder.hintOptions(hint.options())
                  : builder.hintOptions(hint.namedOptions()))
              .build();
      if (strategies.validateHint(built)) {
        hints.add(built);
      }
    }
    return hints;
  }

  RelRoot root(ResolvedHint plan, Supplier<RelRoot> child) {
    List<RelHint> own = accepted(plan);
    List<RelRoot> root = new ArrayList<>(1);
    RelNode rel =
        hinted(
            plan,
            own,
            () -> {
              root.add(child.get());
              return root.get(0).rel;
            });
    return (root.isEmpty() ? child.get() : root.get(0)).withRel(rel).withHints(own);
  }

  /** Maps hints and what they stand over. A table's own hints go to its {@code toRel}. */
  RelNode hinted(ResolvedHint plan, List<RelHint> own, Supplier<RelNode> child) {
    if (plan.child() instanceof TableScan scan) {
      return map(
          plan,
          List.of(),
          () ->
              mapper.scan(
                  scan,
                  strategies.apply(
                      own, LogicalTableScan.create(mapper.cluster(), scan.table(), List.of()))));
    }
    RelNode rel = map(plan, own, child);
    if (own.isEmpty() || isShared(plan.child()) || !(rel instanceof Hintable top)) {
      return rel;
    }
    return noted(top.withHints(Nodes.concat(own, top.getHints()).stream().distinct().toList()));
  }

  RelNode map(LogicalPlan plan, List<RelHint> own, Supplier<RelNode> mapping) {
    Frame parent = current;
    List<Integer> path = parent == null ? null : pathTo(plan, parent.plan(), true);
    List<RelHint> inherited =
        parent == null || path == null ? List.of() : below(parent.hints(), path);
    Frame frame = new Frame(plan, Nodes.concat(own, inherited), Sets.newIdentityHashSet());
    current = frame;
    RelNode rel = mapping.get();
    current = parent;
    return noted(
        isShared(plan) || frame.hints().isEmpty()
            ? rel
            : attach(rel, frame.hints(), frame.inputs()));
  }

  private RelNode noted(RelNode input) {
    if (current != null) {
      current.inputs().add(input);
    }
    return input;
  }

  private static boolean isShared(LogicalPlan plan) {
    return plan instanceof CteReference || plan instanceof View;
  }

  private static List<RelHint> below(List<RelHint> hints, List<Integer> steps) {
    return hints.stream().map(hint -> hint.copy(Nodes.concat(hint.inheritPath, steps))).toList();
  }

  /** One operator makes a few RelNodes at most, on top of its inputs, which have their hints. */
  private RelNode attach(RelNode rel, List<RelHint> hints, Set<RelNode> inputs) {
    if (inputs.contains(rel)) {
      return rel;
    }
    List<RelNode> children = new ArrayList<>();
    for (RelNode input : rel.getInputs()) {
      children.add(attach(input, below(hints, List.of(children.size())), inputs));
    }
    RelNode result =
        Nodes.identical(children, rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), children);
    List<RelHint> allowed =
        result instanceof Hintable ? strategies.apply(hints, result) : List.of();
    return allowed.isEmpty() ? result : ((Hintable) result).attachHints(allowed);
  }

  /**
   * The inputs to follow from one operator's RelNode to another's; null if that does not feed it.
   *
   * @param alone whether the upper operator is mapped on its own, not as a part of the one above it
   */
  private @Nullable List<Integer> pathTo(LogicalPlan lower, LogicalPlan upper, boolean alone) {
    List<LogicalPlan> children = upper.children();
    for (int i = upper instanceof With ? children.size() - 1 : 0; i < children.size(); i++) {
      if (children.get(i) == lower) {
        return steps(upper, i, alone);
      }
    }
    boolean passed =
        children.size() == 1
            && (children.get(0) instanceof Window
                || children.get(0) instanceof Sort
                || children.get(0) instanceof Project);
    List<Integer> rest = passed ? pathTo(lower, children.get(0), false) : null;
    return rest == null ? null : Nodes.concat(steps(upper, 0, alone), rest);
  }

  private List<Integer> steps(LogicalPlan plan, int child, boolean alone) {
    boolean dropped =
        alone
            ? plan instanceof Sort sort
                && !sort.limitsRows()
                && mapper.config().converter().isRemoveSortInSubQuery()
            : plan instanceof Window;
    if (dropped
        || plan instanceof ResolvedHint
        || plan instanceof With
        || (plan instanceof MergedKeys keys && keys.appended().isEmpty())) {
      return List.of();
    } else if (plan instanceof Generate) {
      return List.of(0, 0, 0);
    }
    boolean readsProjection = plan instanceof Aggregate && plan.holds(NodeKind.ATTRIBUTE);
    return readsProjection || (plan instanceof Expand expand && expand.projections().size() > 1)
        ? List.of(0, 0)
        : List.of(child);
  }
}
