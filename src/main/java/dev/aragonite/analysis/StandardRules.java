package dev.aragonite.analysis;

import dev.aragonite.analysis.rules.CTESubstitution;
import dev.aragonite.analysis.rules.CheckAsofJoins;
import dev.aragonite.analysis.rules.CheckFromClause;
import dev.aragonite.analysis.rules.CheckGenerators;
import dev.aragonite.analysis.rules.CheckHintColumns;
import dev.aragonite.analysis.rules.CheckJoins;
import dev.aragonite.analysis.rules.CheckMeasures;
import dev.aragonite.analysis.rules.CheckQualify;
import dev.aragonite.analysis.rules.CheckRolledUpColumns;
import dev.aragonite.analysis.rules.CheckViews;
import dev.aragonite.analysis.rules.CleanupAliases;
import dev.aragonite.analysis.rules.CoerceClauseTypes;
import dev.aragonite.analysis.rules.EliminateEventTimeWatermark;
import dev.aragonite.analysis.rules.EliminateSubqueryAliases;
import dev.aragonite.analysis.rules.EliminateUnions;
import dev.aragonite.analysis.rules.EliminateUnusedWindows;
import dev.aragonite.analysis.rules.ExpandMeasures;
import dev.aragonite.analysis.rules.ExpandVirtualColumns;
import dev.aragonite.analysis.rules.ExtractGenerator;
import dev.aragonite.analysis.rules.ExtractWindowExpressions;
import dev.aragonite.analysis.rules.GeneratorsInFrom;
import dev.aragonite.analysis.rules.GlobalAggregates;
import dev.aragonite.analysis.rules.HandleNullInputsForUDF;
import dev.aragonite.analysis.rules.InferInsertedParameters;
import dev.aragonite.analysis.rules.LookupFunctions;
import dev.aragonite.analysis.rules.PullOutNondeterministic;
import dev.aragonite.analysis.rules.RejectUnresolved;
import dev.aragonite.analysis.rules.ResolveAggAliasInGroupBy;
import dev.aragonite.analysis.rules.ResolveAggregateFunctions;
import dev.aragonite.analysis.rules.ResolveAliases;
import dev.aragonite.analysis.rules.ResolveCollectionFunctions;
import dev.aragonite.analysis.rules.ResolveCreateNamedStruct;
import dev.aragonite.analysis.rules.ResolveCteReferences;
import dev.aragonite.analysis.rules.ResolveDeserializer;
import dev.aragonite.analysis.rules.ResolveExtendedColumns;
import dev.aragonite.analysis.rules.ResolveFunctions;
import dev.aragonite.analysis.rules.ResolveGenerate;
import dev.aragonite.analysis.rules.ResolveGroupingAnalytics;
import dev.aragonite.analysis.rules.ResolveHigherOrderFunctions;
import dev.aragonite.analysis.rules.ResolveHints;
import dev.aragonite.analysis.rules.ResolveInlineTables;
import dev.aragonite.analysis.rules.ResolveLambdaVariables;
import dev.aragonite.analysis.rules.ResolveLateralColumnAliases;
import dev.aragonite.analysis.rules.ResolveMatchRecognize;
import dev.aragonite.analysis.rules.ResolveMeasures;
import dev.aragonite.analysis.rules.ResolveMergeInsert;
import dev.aragonite.analysis.rules.ResolveMissingReferences;
import dev.aragonite.analysis.rules.ResolveNaturalAndUsingJoin;
import dev.aragonite.analysis.rules.ResolveNewInstance;
import dev.aragonite.analysis.rules.ResolveOrdinalInOrderByAndGroupBy;
import dev.aragonite.analysis.rules.ResolveOutputRelation;
import dev.aragonite.analysis.rules.ResolvePatternVariables;
import dev.aragonite.analysis.rules.ResolvePivot;
import dev.aragonite.analysis.rules.ResolveRandomSeed;
import dev.aragonite.analysis.rules.ResolveRecursiveCte;
import dev.aragonite.analysis.rules.ResolveReferences;
import dev.aragonite.analysis.rules.ResolveRelations;
import dev.aragonite.analysis.rules.ResolveSelectAliasesInFilter;
import dev.aragonite.analysis.rules.ResolveSnapshots;
import dev.aragonite.analysis.rules.ResolveSubquery;
import dev.aragonite.analysis.rules.ResolveSubqueryColumnAliases;
import dev.aragonite.analysis.rules.ResolveTableFunctions;
import dev.aragonite.analysis.rules.ResolveUnnest;
import dev.aragonite.analysis.rules.ResolveUnpivot;
import dev.aragonite.analysis.rules.ResolveUpCast;
import dev.aragonite.analysis.rules.ResolveUpdate;
import dev.aragonite.analysis.rules.ResolveWindowFrame;
import dev.aragonite.analysis.rules.ResolveWindowOrder;
import dev.aragonite.analysis.rules.SubstituteMeasureAliases;
import dev.aragonite.analysis.rules.TimeWindowing;
import dev.aragonite.analysis.rules.UpdateNullability;
import dev.aragonite.analysis.rules.UpdateOuterReferences;
import dev.aragonite.analysis.rules.WidenSetOperationTypes;
import dev.aragonite.analysis.rules.WindowsSubstitution;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.Batch;
import dev.aragonite.rule.Once;
import dev.aragonite.rule.Sweep;
import java.util.List;

/** Which rules each batch has. Within Resolution the order bears on speed, not on the result. */
final class StandardRules {
  private static final int MAX_ROUNDS = 1000;

  private StandardRules() {}

  static Batch<LogicalPlan, AnalysisContext> batch(Phase phase) {
    return phase == Phase.RESOLUTION
        ? new Batch<>(
            phase.batchName(), new Sweep(MAX_ROUNDS), rulesOf(phase), new RejectUnresolved())
        : new Batch<>(phase.batchName(), new Once(), rulesOf(phase));
  }

  private static List<AnalyzerRule<?>> rulesOf(Phase phase) {
    return switch (phase) {
      case HINTS -> List.of(new ResolveHints());
      case SIMPLE_SANITY_CHECK ->
          List.of(
              new LookupFunctions(),
              new CheckFromClause(),
              new GeneratorsInFrom(),
              new CheckGenerators());
      case SUBSTITUTION ->
          List.of(
              new CTESubstitution(),
              new ResolveLambdaVariables(),
              new WindowsSubstitution(),
              new SubstituteMeasureAliases(),
              new ResolvePatternVariables(),
              new EliminateUnions(),
              new InferInsertedParameters());
      case RESOLUTION -> resolution();
      case POST_HOC_RESOLUTION ->
          List.of(new CheckHintColumns(), new ExpandMeasures(), new ExpandVirtualColumns());

      case VIEW -> List.of(new CheckViews());
      case NONDETERMINISTIC -> List.of(new ResolveRandomSeed(), new PullOutNondeterministic());
      case UDF -> List.of(new HandleNullInputsForUDF());
      case UPDATE_NULLABILITY -> List.of(new UpdateNullability());
      case SUBQUERY -> List.of(UpdateOuterReferences.ofBoundPlans());
      case CLEANUP -> List.of(new EliminateSubqueryAliases(), new CleanupAliases());
    };
  }

  private static List<AnalyzerRule<?>> resolution() {
    return List.of(
        new ResolveRelations(),
        new ResolveCteReferences(),
        new ResolveRecursiveCte(),
        new ResolveSubqueryColumnAliases(),
        new ResolveDeserializer(),
        new ResolveNewInstance(),
        new ResolveUpCast(),
        new EliminateEventTimeWatermark(),
        new CheckJoins(),
        new ResolveNaturalAndUsingJoin(),
        new ResolveReferences(),
        new ResolveOrdinalInOrderByAndGroupBy(),
        new ResolveAggAliasInGroupBy(),
        new ResolveSelectAliasesInFilter(),
        new ResolveLateralColumnAliases(),
        new ResolveMissingReferences(),
        new ResolveAliases(),
        new ResolveSubquery(),
        new ResolveWindowOrder(),
        new ResolveWindowFrame(),
        new ResolveFunctions(),
        new ResolveCreateNamedStruct(),
        new ResolveHigherOrderFunctions(),
        new ResolveCollectionFunctions(),
        new TimeWindowing(),
        new ExtractGenerator(),
        new ResolveGenerate(),
        new ResolvePivot(),
        new ResolveUnpivot(),
        new ResolveMeasures(),
        new CoerceClauseTypes(),
        new UpdateOuterReferences(),
        new ResolveGroupingAnalytics(),
        new GlobalAggregates(),
        new ResolveAggregateFunctions(),
        new ExtractWindowExpressions(),
        new WidenSetOperationTypes(),
        new ResolveInlineTables(),
        new ResolveUnnest(),
        new ResolveOutputRelation(),
        new ResolveMergeInsert(),
        new ResolveUpdate(),
        new ResolveTableFunctions(),
        new ResolveSnapshots(),
        new ResolveMatchRecognize(),
        new ResolveExtendedColumns(),
        new EliminateUnusedWindows());
  }

  static List<AnalysisCheck> checks() {
    return List.of(
        new CheckAsofJoins(), new CheckQualify(), new CheckMeasures(), new CheckRolledUpColumns());
  }
}
