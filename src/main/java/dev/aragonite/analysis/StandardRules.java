package dev.aragonite.analysis;

import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.Batch;
import dev.aragonite.rule.Sweep;
import java.util.List;

/** Which rules each batch has. */
final class StandardRules {
  private static final int MAX_ROUNDS = 100;

  private StandardRules() {}

  static Batch<LogicalPlan, AnalysisContext> batch(Phase phase) {
    return new Batch<>(phase.batchName(), new Sweep(MAX_ROUNDS), List.of());
  }

  static List<AnalysisCheck> checks() {
    return List.of();
  }
}
