package dev.aragonite.analysis.standard;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Phase;
import dev.aragonite.analysis.RuleSet;
import dev.aragonite.analysis.rules.aggregate.CheckAggregateClauses;
import dev.aragonite.analysis.rules.aggregate.GlobalAggregates;
import dev.aragonite.analysis.rules.aggregate.ResolveAggregateFunctions;
import dev.aragonite.analysis.rules.aggregate.ResolveGroupingAnalytics;
import dev.aragonite.analysis.rules.aggregate.ResolvePivot;
import dev.aragonite.analysis.rules.aggregate.ResolveUnpivot;
import dev.aragonite.analysis.rules.call.CoerceClauseTypes;
import dev.aragonite.analysis.rules.call.HandleNullInputsForUDF;
import dev.aragonite.analysis.rules.call.LookupFunctions;
import dev.aragonite.analysis.rules.call.PullOutNondeterministic;
import dev.aragonite.analysis.rules.call.ResolveCreateNamedStruct;
import dev.aragonite.analysis.rules.call.ResolveFunctions;
import dev.aragonite.analysis.rules.call.ResolveHigherOrderFunctions;
import dev.aragonite.analysis.rules.call.ResolveNullOrder;
import dev.aragonite.analysis.rules.call.ResolveRandomSeed;
import dev.aragonite.analysis.rules.call.ResolveRowCounts;
import dev.aragonite.analysis.rules.call.UpdateNullability;
import dev.aragonite.analysis.rules.check.CheckAsofJoins;
import dev.aragonite.analysis.rules.check.CheckFromClause;
import dev.aragonite.analysis.rules.check.CheckJoins;
import dev.aragonite.analysis.rules.check.CheckQualify;
import dev.aragonite.analysis.rules.check.CheckRequiredFilters;
import dev.aragonite.analysis.rules.check.CheckRolledUpColumns;
import dev.aragonite.analysis.rules.check.CheckStreams;
import dev.aragonite.analysis.rules.check.CheckViews;
import dev.aragonite.analysis.rules.check.RejectUnresolved;
import dev.aragonite.analysis.rules.from.EliminateEventTimeWatermark;
import dev.aragonite.analysis.rules.from.EliminateUnions;
import dev.aragonite.analysis.rules.from.ResolveCteReferences;
import dev.aragonite.analysis.rules.from.ResolveExtendedColumns;
import dev.aragonite.analysis.rules.from.ResolveHints;
import dev.aragonite.analysis.rules.from.ResolveInlineTables;
import dev.aragonite.analysis.rules.from.ResolveMatchRecognize;
import dev.aragonite.analysis.rules.from.ResolveNaturalAndUsingJoin;
import dev.aragonite.analysis.rules.from.ResolvePatternVariables;
import dev.aragonite.analysis.rules.from.ResolveRecursiveCte;
import dev.aragonite.analysis.rules.from.ResolveRelations;
import dev.aragonite.analysis.rules.from.ResolveSnapshots;
import dev.aragonite.analysis.rules.from.ResolveTableFunctions;
import dev.aragonite.analysis.rules.from.ResolveUnnest;
import dev.aragonite.analysis.rules.from.WidenSetOperationTypes;
import dev.aragonite.analysis.rules.generator.CheckGenerators;
import dev.aragonite.analysis.rules.generator.ExtractGenerator;
import dev.aragonite.analysis.rules.generator.GeneratorsInFrom;
import dev.aragonite.analysis.rules.generator.ResolveGenerate;
import dev.aragonite.analysis.rules.lower.FillEmptyAggregates;
import dev.aragonite.analysis.rules.lower.LowerAggregateCalls;
import dev.aragonite.analysis.rules.lower.LowerQuantifiers;
import dev.aragonite.analysis.rules.lower.LowerWindowCalls;
import dev.aragonite.analysis.rules.measure.CheckMeasures;
import dev.aragonite.analysis.rules.measure.EvaluateResultMeasures;
import dev.aragonite.analysis.rules.measure.ExpandMeasures;
import dev.aragonite.analysis.rules.measure.ResolveMeasures;
import dev.aragonite.analysis.rules.measure.SubstituteMeasureAliases;
import dev.aragonite.analysis.rules.names.CTESubstitution;
import dev.aragonite.analysis.rules.names.CleanupAliases;
import dev.aragonite.analysis.rules.names.EliminateSubqueryAliases;
import dev.aragonite.analysis.rules.names.ResolveAggAliasInGroupBy;
import dev.aragonite.analysis.rules.names.ResolveAliases;
import dev.aragonite.analysis.rules.names.ResolveDynamicColumns;
import dev.aragonite.analysis.rules.names.ResolveGroupByAll;
import dev.aragonite.analysis.rules.names.ResolveLambdaVariables;
import dev.aragonite.analysis.rules.names.ResolveLateralColumnAliases;
import dev.aragonite.analysis.rules.names.ResolveMissingReferences;
import dev.aragonite.analysis.rules.names.ResolveOrdinalInOrderByAndGroupBy;
import dev.aragonite.analysis.rules.names.ResolveReferences;
import dev.aragonite.analysis.rules.names.ResolveSelectAliasesInFilter;
import dev.aragonite.analysis.rules.names.ResolveSubqueryColumnAliases;
import dev.aragonite.analysis.rules.objects.ResolveDeserializer;
import dev.aragonite.analysis.rules.objects.ResolveNewInstance;
import dev.aragonite.analysis.rules.objects.ResolveUpCast;
import dev.aragonite.analysis.rules.subquery.ResolveSubquery;
import dev.aragonite.analysis.rules.subquery.UpdateOuterReferences;
import dev.aragonite.analysis.rules.window.EliminateUnusedWindows;
import dev.aragonite.analysis.rules.window.ExtractWindowExpressions;
import dev.aragonite.analysis.rules.window.ResolveWindowFrame;
import dev.aragonite.analysis.rules.window.ResolveWindowOrder;
import dev.aragonite.analysis.rules.window.TimeWindowing;
import dev.aragonite.analysis.rules.window.WindowsSubstitution;
import dev.aragonite.analysis.rules.write.ChooseMergeForm;
import dev.aragonite.analysis.rules.write.ExpandVirtualColumns;
import dev.aragonite.analysis.rules.write.InferInsertedParameters;
import dev.aragonite.analysis.rules.write.ResolveColumnMatch;
import dev.aragonite.analysis.rules.write.ResolveMergeInsert;
import dev.aragonite.analysis.rules.write.ResolveOutputRelation;
import dev.aragonite.analysis.rules.write.ResolveUpdate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.rule.Batch;
import dev.aragonite.rule.Once;
import dev.aragonite.rule.Sweep;
import java.util.Arrays;
import java.util.List;

/** Which rules each batch has. Within Resolution the order bears on speed, not on the result. */
public final class StandardRules {
  private static final int MAX_ROUNDS = 1000;

  public static final RuleSet ALL =
      new RuleSet(
              Arrays.stream(Phase.values()).map(StandardRules::batch).toList(),
              List.of(
                  new CheckAsofJoins(),
                  new CheckQualify(),
                  new CheckMeasures(),
                  new CheckRolledUpColumns()))
          .trusted();

  private StandardRules() {}

  private static Batch<LogicalPlan, AnalysisContext> batch(Phase phase) {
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
      case POST_HOC_RESOLUTION -> List.of(new ExpandMeasures(), new ExpandVirtualColumns());

      case VIEW -> List.of(new CheckViews());
      case NONDETERMINISTIC -> List.of(new ResolveRandomSeed(), new PullOutNondeterministic());
      case UDF -> List.of(new HandleNullInputsForUDF());
      case UPDATE_NULLABILITY -> List.of(new UpdateNullability());
      case SUBQUERY -> List.of(UpdateOuterReferences.ofBoundPlans());
      case CLEANUP -> List.of(new EliminateSubqueryAliases(), new CleanupAliases());
      case STATEMENT ->
          List.of(
              new ResolveDynamicColumns(),
              new CheckRequiredFilters(),
              new CheckStreams(),
              new EvaluateResultMeasures());
      case LOWERING ->
          List.of(
              new FillEmptyAggregates(),
              new LowerAggregateCalls(),
              new LowerWindowCalls(),
              new LowerQuantifiers());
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
        new ResolveNullOrder(),
        new ResolveReferences(),
        new ResolveOrdinalInOrderByAndGroupBy(),
        new ResolveAggAliasInGroupBy(),
        new ResolveGroupByAll(),
        new ResolveSelectAliasesInFilter(),
        new ResolveLateralColumnAliases(),
        new ResolveMissingReferences(),
        new ResolveAliases(),
        new ResolveSubquery(),
        new ResolveWindowOrder(),
        new ResolveWindowFrame(),
        new ResolveFunctions(),
        new CheckAggregateClauses(),
        new ResolveCreateNamedStruct(),
        new ResolveHigherOrderFunctions(),
        new TimeWindowing(),
        new ExtractGenerator(),
        new ResolveGenerate(),
        new ResolvePivot(),
        new ResolveUnpivot(),
        new ResolveMeasures(),
        new CoerceClauseTypes(),
        new ResolveRowCounts(),
        new UpdateOuterReferences(),
        new ResolveGroupingAnalytics(),
        new GlobalAggregates(),
        new ResolveAggregateFunctions(),
        new ExtractWindowExpressions(),
        new WidenSetOperationTypes(),
        new ResolveInlineTables(),
        new ResolveUnnest(),
        new ResolveOutputRelation(),
        new ResolveColumnMatch(),
        new ChooseMergeForm(),
        new ResolveMergeInsert(),
        new ResolveUpdate(),
        new ResolveTableFunctions(),
        new ResolveSnapshots(),
        new ResolveMatchRecognize(),
        new ResolveExtendedColumns(),
        new EliminateUnusedWindows());
  }
}
