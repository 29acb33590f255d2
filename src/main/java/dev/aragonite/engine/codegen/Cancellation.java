package dev.aragonite.engine.codegen;

import dev.aragonite.diagnostic.ErrorClass;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.DelegatingEnumerator;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.util.CancelFlag;
import org.jspecify.annotations.Nullable;

/** Stops a statement once its cancel flag is set. */
public final class Cancellation {
  private Cancellation() {}

  /** Passes rows on, and looks at the flag before each. */
  public static <T> Enumerable<T> watch(Enumerable<T> rows, DataContext context) {
    AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
    if (cancelled == null) {
      return rows;
    }
    return new LeanCode.Rows<>(
        () ->
            new DelegatingEnumerator<>(rows.enumerator()) {
              @Override
              public boolean moveNext() {
                return proceed(cancelled) && delegate.moveNext();
              }
            });
  }

  /** Throws if the statement that is being planned in a cluster has been cancelled. */
  public static void check(RelOptCluster cluster) {
    CancelFlag flag = cluster.getPlanner().getContext().unwrap(CancelFlag.class);
    proceed(flag == null ? null : flag.atomicBoolean);
  }

  /** Returns true, or throws if the flag is set. */
  public static boolean proceed(@Nullable AtomicBoolean cancelled) {
    if (cancelled != null && cancelled.get()) {
      throw Refusals.of(ErrorClass.CANCELLED);
    }
    return true;
  }
}
