package org.apache.ignite.internal.processors.query.calcite.prepare;

import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.invoke.MethodHandles;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.pool.TypePool;

/** Ignite has no setting for its planner's class, so this edits the method that makes one. */
public final class PlannerSwitch {
  static volatile boolean aragonite;

  static {
    ClassLoader loader = PlannerSwitch.class.getClassLoader();
    String context = PlannerSwitch.class.getPackageName() + ".PlanningContext";
    new ByteBuddy()
        .redefine(
            TypePool.Default.of(loader).describe(context).resolve(),
            ClassFileLocator.ForClassLoader.of(loader))
        .visit(
            Advice.to(
                    TypePool.Default.of(loader).describe(MakePlanner.class.getName()).resolve(),
                    ClassFileLocator.ForClassLoader.of(loader))
                .on(named("planner")))
        .make()
        .load(loader, ClassLoadingStrategy.UsingLookup.of(MethodHandles.lookup()));
  }

  private PlannerSwitch() {}

  /** Chooses who plans from now on. The first call must come before a node starts. */
  public static void useAragonite(boolean value) {
    aragonite = value;
  }

  private static final class MakePlanner {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This PlanningContext context,
        @Advice.FieldValue(value = "planner", readOnly = false) IgnitePlanner planner) {
      if (planner == null && aragonite) {
        planner = new AragonitePlanner(context);
      }
    }
  }
}
