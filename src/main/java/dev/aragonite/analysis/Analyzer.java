package dev.aragonite.analysis;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.Batch;
import dev.aragonite.rule.Rule;
import dev.aragonite.rule.RuleExecutor;
import dev.aragonite.rule.RuleListener;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Turns an unresolved plan into a resolved one, or refuses it with every error that it has. */
@API(status = API.Status.STABLE)
public class Analyzer extends RuleExecutor<LogicalPlan, AnalysisContext> {
  /** A resolved plan and the warnings about it. */
  public record Result(LogicalPlan plan, List<Diagnostic> warnings) {}

  private static final Comparator<Diagnostic> IN_TEXT_ORDER =
      Comparator.comparing((Diagnostic error) -> error.origin().view() != null)
          .thenComparingInt(error -> error.origin().line())
          .thenComparingInt(error -> error.origin().column());

  private static final List<Phase> BINDING =
      List.of(
          Phase.HINTS,
          Phase.SIMPLE_SANITY_CHECK,
          Phase.SUBSTITUTION,
          Phase.RESOLUTION,
          Phase.UPDATE_NULLABILITY,
          Phase.SUBQUERY);

  private final AnalysisEnvironment environment;
  private boolean skipsResolved;
  private final RuleSet rules;

  @API(status = API.Status.INTERNAL)
  public Analyzer(AnalysisEnvironment environment, RuleSet rules, @Nullable RuleListener listener) {
    super(rules.batches(), listener);
    this.environment = environment;
    this.rules = rules;
  }

  final AnalysisEnvironment environment() {
    return environment;
  }

  /**
   * Resolves and checks a plan.
   *
   * @throws AnalysisException with each independent error
   */
  public final Result analyze(LogicalPlan plan) {
    AnalysisContext context = new AnalysisContext(this, environment);
    return result(analyze(plan, context), context);
  }

  private static Result result(LogicalPlan analyzed, AnalysisContext context) {
    if (context.hasErrors()) {
      throw new AnalysisException(context.errors().stream().sorted(IN_TEXT_ORDER).toList());
    }
    return new Result(
        analyzed, context.warnings().isEmpty() ? List.of() : List.copyOf(context.warnings()));
  }

  /**
   * Resolves the new top of a plan that is built step by step, at a cost that does not grow with
   * what is resolved already. The result keeps its aliases, and has yet to be {@linkplain #analyze
   * analysed}.
   */
  public final Result bind(LogicalPlan plan) {
    AnalysisContext context = new AnalysisContext(this, environment);
    LogicalPlan bound = plan;
    for (Phase phase : BINDING) {
      skipsResolved = phase.compareTo(Phase.RESOLUTION) < 0;
      bound = execute(rules.batch(phase), bound, context);
    }
    return result(unlessFailed(Phase.STATEMENT, bound, context), context);
  }

  final LogicalPlan analyze(LogicalPlan plan, AnalysisContext context) {
    LogicalPlan analyzed = plan;
    for (int i = 0; i < Phase.STATEMENT.ordinal(); i++) {
      analyzed = execute(batches().get(i), analyzed, context);
    }
    boolean trusted = rules.isTrusted() && !plan.contains(NodeKind.ATTRIBUTE);
    CheckAnalysis.checkStatement(analyzed, rules.checks(), trusted, context);
    LogicalPlan statement =
        context.enclosingViews().isEmpty()
            ? unlessFailed(Phase.STATEMENT, analyzed, context)
            : analyzed;
    LogicalPlan lowered = unlessFailed(Phase.LOWERING, statement, context);
    if (lowered != analyzed) {
      CheckAnalysis.checkStatement(lowered, List.of(), trusted, context);
    }
    return lowered;
  }

  private LogicalPlan unlessFailed(Phase phase, LogicalPlan plan, AnalysisContext context) {
    return context.hasErrors() ? plan : execute(rules.batch(phase), plan, context);
  }

  final LogicalPlan resolve(LogicalPlan plan, AnalysisContext context) {
    return execute(rules.resolution(), plan, context);
  }

  @Override
  protected final boolean isFinished(LogicalPlan plan) {
    if (environment.cancelled().getAsBoolean()) {
      throw ErrorClass.CANCELLED.at(Origin.NONE).toException();
    }
    return plan.resolved();
  }

  @Override
  protected final boolean isReady(
      Batch<LogicalPlan, AnalysisContext> batch,
      Rule<LogicalPlan, AnalysisContext> rule,
      LogicalPlan plan) {
    return batch != rules.resolution() || plan.isReady();
  }

  /** In Resolution a subquery is entered by the rule that knows the scope around it. */
  @Override
  protected final LogicalPlan mapInnerTrees(
      Batch<LogicalPlan, AnalysisContext> batch,
      LogicalPlan plan,
      UnaryOperator<LogicalPlan> function) {
    return batch == rules.resolution() || batch == rules.batch(Phase.STATEMENT)
        ? plan
        : plan.mapSubqueries(function);
  }

  @Override
  protected final @Nullable AnalysisContext contextOfChild(
      Batch<LogicalPlan, AnalysisContext> batch,
      LogicalPlan plan,
      List<LogicalPlan> children,
      int child,
      AnalysisContext context) {
    if (batch == rules.resolution()) {
      return plan.surroundingsOf(child, children, context);
    }
    boolean skipped =
        batch == rules.batch(Phase.STATEMENT) || (skipsResolved && children.get(child).resolved());
    return skipped ? null : context;
  }
}
