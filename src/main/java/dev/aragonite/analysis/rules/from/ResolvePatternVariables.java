package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.MatchOptions;
import dev.aragonite.plan.from.MatchRecognize;
import dev.aragonite.plan.from.RowPattern;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Takes the pattern variables off the names in MATCH_RECOGNIZE, so that the rest binds to the
 * input, and writes out which row each name means.
 *
 * <pre>
 * DEFINE up AS 'up.price &gt; 'down.price   =>   DEFINE up AS PREV(up.'price, 0) &gt; LAST(down.'price, 0)
 * MEASURES 'up.price AS top              =>   MEASURES FINAL(up.'price) AS top
 * </pre>
 */
public final class ResolvePatternVariables extends AnalyzerRule<MatchRecognize> {
  public ResolvePatternVariables() {
    super(MatchRecognize.class, NodeKind.ROW_PATTERN);
  }

  @Override
  protected LogicalPlan apply(MatchRecognize match, AnalysisContext context) {
    if (match.resolved()) {
      return match;
    }
    // Each variable is spelled throughout as it was first.
    Map<String, String> variables = new HashMap<>();
    UnaryOperator<String> declare =
        name -> variables.computeIfAbsent(context.resolver().key(name), key -> name);
    UnaryOperator<String> lookUp =
        name -> {
          String known = variables.get(context.resolver().key(name));
          if (known == null) {
            context.report(
                ErrorClass.INVALID_PATTERN.at(
                    match.origin(), "Pattern variable '" + name + "' not found"));
          }
          return known == null ? name : known;
        };
    MatchOptions written = match.options();
    MatchRecognize.Clauses clauses = match.clauses();
    RowPattern pattern = written.pattern().mapVariables(declare);
    for (Expression definition : clauses.definitions()) {
      String name = ((Alias) definition).name();
      variables.putIfAbsent(context.resolver().key(name), name);
    }
    Map<String, List<String>> subsets = new LinkedHashMap<>();
    written.subsets().forEach((name, members) -> subsets.put(name, Nodes.map(members, lookUp)));
    for (String name : subsets.keySet()) {
      if (variables.putIfAbsent(context.resolver().key(name), name) != null) {
        context.report(
            ErrorClass.DUPLICATE_COLUMN_NAME.at(match.origin(), name, "the pattern variables"));
      }
    }
    String target = written.skipTarget();
    MatchOptions options =
        new MatchOptions(
            pattern,
            written.anchoredAtStart(),
            written.anchoredAtEnd(),
            subsets,
            written.skip(),
            target == null ? null : lookUp.apply(target),
            written.allRows());
    PatternExpressions expressions = new PatternExpressions(variables, options, context);
    return new MatchRecognize(
        match.origin(),
        new MatchRecognize.Clauses(
            clauses.partition(),
            clauses.order(),
            clauses.within(),
            Nodes.map(
                clauses.definitions(), definition -> expressions.definition((Alias) definition)),
            Nodes.map(clauses.measures(), measure -> expressions.measure((Alias) measure))),
        options,
        match.child(),
        List.of());
  }
}
