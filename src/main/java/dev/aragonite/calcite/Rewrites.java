package dev.aragonite.calcite;

import static java.util.Objects.requireNonNullElse;

import dev.aragonite.calcite.compat.CalciteVersion;
import dev.aragonite.calcite.rewrite.FreshVariables;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.aggregate.GroupingSets;
import dev.aragonite.calcite.rewrite.aggregate.OneRowJoins;
import dev.aragonite.calcite.rewrite.scalar.GuardedConditions;
import dev.aragonite.calcite.rewrite.scalar.NullSafeKeys;
import dev.aragonite.calcite.rewrite.subquery.Subqueries;
import dev.aragonite.calcite.rewrite.subquery.Target;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptLattice;
import org.apache.calcite.plan.RelOptMaterialization;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.tools.Program;
import org.apiguardian.api.API;

/**
 * Removes subqueries, and rewrites what Calcite's back ends compute wrongly, in standard logical
 * RelNodes and standard operators. It comes between conversion and an engine's optimizer. The row
 * type stays the same. Instances are immutable.
 */
@API(status = API.Status.STABLE)
public final class Rewrites implements Program {
  private final Target target;

  private Rewrites(Target target) {
    this.target = target;
  }

  /** The rewrites for an engine that has window functions. */
  public static Rewrites standard() {
    CalciteVersion.requireSupported();
    return new Rewrites(new Target(/* windowFunctions= */ true, /* rowCountCheck= */ null));
  }

  /** Adds no window call: a correlated subquery with a LIMIT then stays a {@code Correlate}. */
  public Rewrites withoutWindowFunctions() {
    return new Rewrites(new Target(/* windowFunctions= */ false, target.rowCountCheck()));
  }

  public RelRoot apply(RelRoot root) {
    return root.withRel(apply(root.rel));
  }

  public RelNode apply(RelNode plan) {
    RelNode mended = Plans.transformUp(Subqueries.unnest(plan, target), Rewrites::mend);
    if (mended == plan) {
      return FreshVariables.apply(plan);
    }
    return FreshVariables.apply(Plans.project(mended, Plans.columns(mended), plan.getRowType()));
  }

  private static RelNode mend(RelNode node) {
    if (node instanceof Aggregate aggregate) {
      return requireNonNullElse(GroupingSets.split(aggregate, UnaryOperator.identity()), node);
    } else if (node instanceof Correlate correlate) {
      return OneRowJoins.apply(correlate);
    }
    RelNode guarded = GuardedConditions.apply(node);
    return guarded instanceof Join join ? OneRowJoins.apply(NullSafeKeys.apply(join)) : guarded;
  }

  /** The same as {@link #apply(RelNode)}; the other arguments are not used. */
  @Override
  public RelNode run(
      RelOptPlanner planner,
      RelNode plan,
      RelTraitSet requiredTraits,
      List<RelOptMaterialization> materializations,
      List<RelOptLattice> lattices) {
    return apply(plan);
  }
}
