package dev.aragonite.engine;

import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.engine.assembly.Assembly;
import dev.aragonite.engine.codegen.CompiledPlan;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.operator.Calcs;
import java.util.function.Supplier;
import org.apache.calcite.plan.Context;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.tools.Program;
import org.apache.calcite.util.Holder;
import org.jspecify.annotations.Nullable;

/** The back end's entry point: everything between a converted statement and its rows. */
public final class Execution {
  private Execution() {}

  /**
   * A planner for one statement, shown to {@link Hook#PLANNER}. The context holds the connection's
   * configuration and may hold a {@code CancelFlag}.
   */
  public static RelOptPlanner newPlanner(Context context) {
    return new StatementPlanner(context);
  }

  /** The program that makes a physical plan: ours, unless {@link Hook#PROGRAM} supplies one. */
  public static Program program(Remote remote) {
    Holder<@Nullable Program> holder = Holder.empty();
    Hook.PROGRAM.run(holder);
    Program custom = holder.get();
    return (planner, plan, traits, materializations, lattices) -> {
      StagedProgram stages = new StagedProgram(planner, remote, materializations, lattices);
      return withinStack(
          () -> custom == null ? stages.run(plan) : stages.runInstead(custom, plan, traits));
    };
  }

  /**
   * Compiles a physical plan. Rows are {@code Object[]}, or the bare value if there is one column;
   * the result is also {@code Typed}, and may be bound any number of times.
   */
  public static Bindable<Object> bind(RelRoot optimized, SqlConformance conformance) {
    Supplier<Bindable<Object>> compile =
        () ->
            CompiledPlan.of(
                optimized.isRefTrivial()
                    ? optimized.rel
                    : Calcs.select(optimized.rel, optimized.fields.leftList()),
                conformance,
                Assembly::of);

    return DeepStack.run(() -> NoMetadata.during(optimized.rel.getCluster(), compile));
  }

  private static <T> T withinStack(Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError overflow) {
      throw Refusals.limit("The depth of the plan", "the thread's stack");
    }
  }
}
