package dev.aragonite.engine;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.subquery.Subqueries;
import dev.aragonite.calcite.rewrite.subquery.Target;
import dev.aragonite.engine.codegen.Cancellation;
import dev.aragonite.engine.codegen.Dispersion;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.SingleRowCheck;
import dev.aragonite.engine.operator.Lowering;
import dev.aragonite.engine.plan.Segment;
import dev.aragonite.engine.plan.Sharing;
import dev.aragonite.engine.plan.Streams;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptLattice;
import org.apache.calcite.plan.RelOptMaterialization;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.tools.Program;
import org.apache.calcite.util.Util;

/** The stages between a logical plan and an Enumerable one, for one statement. */
final class StagedProgram {
  /** How many nodes a plan may have with each shared input written out for each reader. */
  private static final int MAX_UNSHARED_NODES = 20_000;

  private static final int MAX_NODES_REPEATED_FOR_ADAPTERS = 1_000;

  private static final Target TARGET =
      new Target(/* windowFunctions= */ true, SingleRowCheck::call);

  private final RelOptPlanner planner;
  private final CalciteConnectionConfig config;
  private final Remote remote;
  private final AdapterSearch search;
  private final List<RelOptMaterialization> materializations;
  private final List<RelOptLattice> lattices;

  StagedProgram(
      RelOptPlanner planner,
      Remote remote,
      List<RelOptMaterialization> materializations,
      List<RelOptLattice> lattices) {
    this.planner = planner;
    this.config =
        planner
            .getContext()
            .maybeUnwrap(CalciteConnectionConfig.class)
            .orElse(CalciteConnectionConfig.DEFAULT);
    this.search = new AdapterSearch(planner, remote);
    this.remote = remote;
    this.materializations = materializations;
    this.lattices = lattices;
  }

  RelNode run(RelNode converted) {
    RelNode taken = remote.takeStatement(converted, this::runStages);
    return taken != null ? taken : runStages(converted);
  }

  private RelNode runStages(RelNode converted) {
    RelOptCluster cluster = converted.getCluster();
    Survey survey = new Survey(converted);
    RelNode plan = expand(converted, survey);
    boolean rewritable =
        config.materializationsEnabled() && !(materializations.isEmpty() && lattices.isEmpty());
    boolean always = rewritable || StatementPlanner.isCustomized(planner);
    Predicate<RelNode> computeOnce = computeOnce(plan, always);
    List<Segment> segments = NoMetadata.during(cluster, () -> Segment.optimize(plan, computeOnce));
    Hook.TRIMMED.run(segments.get(segments.size() - 1).plan());
    if (rewritable && segments.size() == 1) {
      search.use(materializations, lattices);
    }
    Lowering lowering = new Lowering(survey.hasNestedValues());
    RelNode physical = plan;
    for (Segment segment : segments) {
      Cancellation.check(cluster);
      RelNode chosen = search.runIfNeeded(segment.plan(), segment == Util.last(segments), always);
      physical = NoMetadata.during(cluster, () -> lowering.lower(segment, chosen));
    }
    return physical;
  }

  /** Runs a host's program in place of ours, with the planner that it would have had in Calcite. */
  RelNode runInstead(Program custom, RelNode converted, RelTraitSet traits) {
    RelNode write =
        converted instanceof TableModify ? remote.takeStatement(converted, this::runStages) : null;
    if (write != null) {
      return write;
    }
    RelNode plan = checkArithmetic(converted, new Survey(converted));
    requireSmallTree(plan);
    plan = Dispersion.inWindows(plan);
    RelOptUtil.registerDefaultRules(planner, config.materializationsEnabled(), false);
    return custom.run(planner, plan, traits, materializations, lattices);
  }

  /** Rewrites what no operator runs: subqueries and streams. */
  private RelNode expand(RelNode converted, Survey survey) {
    return NoMetadata.during(
        converted.getCluster(),
        () -> checkArithmetic(Subqueries.unnest(Streams.read(converted), TARGET), survey));
  }

  private RelNode checkArithmetic(RelNode plan, Survey survey) {
    boolean all = config.conformance().checkedArithmetic();
    if (!all && !survey.hasIntervalResults()) {
      return plan;
    }
    RexShuttle checked = LaterFeatures.checkedArithmetic(plan.getCluster().getRexBuilder(), all);
    return Plans.transformUp(plan, node -> node.accept(checked));
  }

  private static void requireSmallTree(RelNode plan) {
    Refusals.check(
        "The number of operators, with each use of a shared query written out,",
        Sharing.treeSize(plan),
        MAX_UNSHARED_NODES);
  }

  /** An adapter can take a whole query only if it sees the shared inputs in place. */
  private static Predicate<RelNode> computeOnce(RelNode plan, boolean searchAll) {
    Predicate<RelNode> worthwhile = Sharing.worthComputingOnce(plan);
    if (Sharing.treeSize(plan) > MAX_NODES_REPEATED_FOR_ADAPTERS) {
      return worthwhile;
    }
    return worthwhile.and(
        node -> !(searchAll || AdapterSearch.isNeeded(node)) || Sharing.isRandom(node));
  }
}
