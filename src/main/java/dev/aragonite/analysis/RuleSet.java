package dev.aragonite.analysis;

import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.Batch;
import dev.aragonite.rule.Strategy;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;

/** The batches and checks that an analyzer runs. Immutable, and meant to be kept and shared. */
@API(status = API.Status.STABLE)
public final class RuleSet {
  private final List<Batch<LogicalPlan, AnalysisContext>> batches;
  private final List<AnalysisCheck> checks;
  private final Batch<LogicalPlan, AnalysisContext> resolution;
  private final boolean trusted;

  @API(status = API.Status.INTERNAL)
  public RuleSet(List<Batch<LogicalPlan, AnalysisContext>> batches, List<AnalysisCheck> checks) {
    this(batches, checks, false);
  }

  private RuleSet(
      List<Batch<LogicalPlan, AnalysisContext>> batches,
      List<AnalysisCheck> checks,
      boolean trusted) {
    this.trusted = trusted;
    this.batches = FixedList.copyOf(batches);
    this.checks = FixedList.copyOf(checks);
    this.resolution = batches.get(Phase.RESOLUTION.ordinal());
  }

  /** These rules, known to leave no operator with missing input. Any change to them ends that. */
  @API(status = API.Status.INTERNAL)
  public RuleSet trusted() {
    return new RuleSet(batches, checks, true);
  }

  boolean isTrusted() {
    return trusted;
  }

  public List<Batch<LogicalPlan, AnalysisContext>> batches() {
    return batches;
  }

  List<AnalysisCheck> checks() {
    return checks;
  }

  Batch<LogicalPlan, AnalysisContext> batch(Phase phase) {
    return batches.get(phase.ordinal());
  }

  Batch<LogicalPlan, AnalysisContext> resolution() {
    return resolution;
  }

  /** These rules, with one more at the end of a batch. */
  public RuleSet withRule(Phase phase, AnalyzerRule<?> rule) {
    return change(phase, batch -> batch.withRules(Nodes.concat(batch.rules(), List.of(rule))));
  }

  /**
   * These rules, with one more at the start of a batch, where it sees an operator before the rest.
   */
  public RuleSet withFirstRule(Phase phase, AnalyzerRule<?> rule) {
    return change(phase, batch -> batch.withRules(Nodes.concat(List.of(rule), batch.rules())));
  }

  /** These rules, without the one of that name. */
  public RuleSet without(String ruleName) {
    return new RuleSet(
        Nodes.map(
            batches,
            batch ->
                batch.withRules(
                    batch.rules().stream().filter(rule -> !rule.name().equals(ruleName)).toList())),
        checks);
  }

  public RuleSet withStrategy(Phase phase, Strategy strategy) {
    return change(phase, batch -> batch.withStrategy(strategy));
  }

  public RuleSet withCheck(AnalysisCheck check) {
    return new RuleSet(batches, Nodes.concat(checks, List.of(check)));
  }

  private RuleSet change(Phase phase, UnaryOperator<Batch<LogicalPlan, AnalysisContext>> function) {
    List<Batch<LogicalPlan, AnalysisContext>> changed = new ArrayList<>(batches);
    changed.set(phase.ordinal(), function.apply(batches.get(phase.ordinal())));
    return new RuleSet(changed, checks);
  }
}
