package dev.aragonite.dsl;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.Analyzer;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OuterReferences;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.ReusedPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A dataset's plan. Each call of the builder puts an unresolved operator on it, and has the
 * analyzer bind that.
 */
record Step(
    Session session,
    QueryConverter converter,
    LogicalPlan plan,
    Ancestry ancestry,
    List<Diagnostic> warnings) {
  static Step first(Session session, QueryConverter converter, LogicalPlan plan) {
    Analyzer.Result bound = converter.bind(plan);
    return new Step(session, converter, bound.plan(), Ancestry.of(List.of()), bound.warnings());
  }

  /** The step after this one, whose operator the function makes. */
  Step then(Function<Terms, LogicalPlan> operator) {
    return then(List.of(this), Ancestry.of(List.of(ancestry)), operator);
  }

  private Step then(List<Step> inputs, Ancestry next, Function<Terms, LogicalPlan> operator) {
    Analyzer.Result bound =
        converter.bind(DeepStack.run(() -> operator.apply(new Terms(session, converter, next, 0))));
    Set<Diagnostic> all = new LinkedHashSet<>();
    for (Step input : inputs) {
      requireConnectionOf(input.session, session);
      all.addAll(input.warnings);
    }
    all.addAll(bound.warnings());
    return new Step(session, converter, bound.plan(), next, List.copyOf(all));
  }

  /** A plan finds its tables by name as it runs, so on another connection it would read others. */
  static void requireConnectionOf(Session one, Session other) {
    if (one.connection() != other.connection()) {
      throw new IllegalArgumentException("The datasets belong to different connections");
    }
  }

  /** Joins; the function is given the right side, with ids that the left side does not have. */
  Step join(Step right, BiFunction<Terms, LogicalPlan, LogicalPlan> join) {
    LogicalPlan apart = converter.bind(new ReusedPlan(right.plan, plan)).plan();
    return then(
        List.of(this, right),
        Ancestry.ofJoin(ancestry, right.ancestry, right.plan, apart),
        terms -> join.apply(terms, apart));
  }

  Step combine(SetOperation.Kind kind, boolean all, List<Step> others) {
    LogicalPlan first = rows();
    List<LogicalPlan> branches =
        Nodes.concat(
            List.of(first), Lists.transform(others, other -> new ReusedPlan(other.rows(), first)));
    return then(
        Nodes.concat(List.of(this), others),
        Ancestry.of(List.of()),
        terms -> new SetOperation(Origin.NONE, kind, all, branches, List.of()));
  }

  List<Attribute> columns() {
    return plan.scope().star(Origin.NONE);
  }

  /**
   * The plan without the columns that only a qualified name reaches, such as the keys that USING
   * has merged.
   */
  LogicalPlan rows() {
    List<Attribute> columns = columns();
    return Lists.transform(columns, Attribute::exprId)
            .equals(Lists.transform(plan.output(), Attribute::exprId))
        ? plan
        : new Project(Origin.NONE, columns, plan);
  }

  /** {@link #rows}, for a use in which no query is around it. */
  LogicalPlan wholeQuery() {
    for (OuterReference outer : DeepStack.run(() -> OuterReferences.freeIn(plan))) {
      throw ErrorClass.MISSING_INPUT
          .at(Origin.NONE, outer.value().name(), "query")
          .withHelp("It is marked outer(), so this dataset must be a subquery of one that has it.")
          .toException();
    }
    return rows();
  }
}
