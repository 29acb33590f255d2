package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.PatternReference;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.MatchRecognize;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Gives MATCH_RECOGNIZE its columns: the partition keys, for ALL ROWS PER MATCH the sort keys and
 * the rest of the input, and then the measures.
 *
 * <pre>
 * MatchRecognize [] [k#1, ..., FINAL(up.n#2) AS top#3]   =>   MatchRecognize [k#1, top#3] [...]
 * </pre>
 */
public final class ResolveMatchRecognize extends AnalyzerRule<MatchRecognize> {
  public ResolveMatchRecognize() {
    super(MatchRecognize.class);
  }

  @Override
  protected LogicalPlan apply(MatchRecognize match, AnalysisContext context) {
    if (match.holds(NodeKind.STAR)) {
      return match.transformExpressionsUp(
          NodeKind.STAR,
          node ->
              node instanceof PatternReference rows && rows.child() instanceof UnresolvedStar
                  ? neverNull(rows, match)
                  : node);
    } else if (!match.output().isEmpty()
        || !match.expressionsResolved()
        || match.holds(NodeKind.UNTYPED_PARAMETER)) {
      return match;
    } else if (match.contains(NodeKind.ERROR)) {
      return ErrorPlan.replacing(match, null);
    }
    MatchRecognize.Clauses clauses = match.clauses();
    Diagnostic error = problemOf(match, context);
    if (error != null) {
      return context.reject(match, error);
    }
    List<Expression> sources = new ArrayList<>(clauses.partition());
    if (match.options().allRows()) {
      clauses.order().forEach(key -> sources.add(((SortOrder) key).child()));
      sources.addAll(match.child().output());
    }
    sources.addAll(clauses.measures());
    Map<String, Attribute> columns = new LinkedHashMap<>();
    for (Expression source : clauses.measures().isEmpty() ? match.child().output() : sources) {
      Attribute column = ((NamedExpression) source).toAttribute();
      columns.putIfAbsent(column.name(), column);
    }
    return new MatchRecognize(
        match.origin(), clauses, match.options(), match.child(), List.copyOf(columns.values()));
  }

  /** {@code COUNT(v.*)} counts a value that each of the variable's rows has. */
  private static Expression neverNull(PatternReference rows, MatchRecognize match) {
    return UnresolvedFunction.of(
        rows.origin(),
        SqlStdOperatorTable.IS_NULL,
        rows.withNewChildren(List.of(match.child().output().get(0))));
  }

  private static @Nullable Diagnostic problemOf(MatchRecognize match, AnalysisContext context) {
    MatchRecognize.Clauses clauses = match.clauses();
    for (Expression key :
        Nodes.concat(
            clauses.partition(),
            Nodes.map(clauses.order(), order -> ((SortOrder) order).child()))) {
      if (!(key instanceof AttributeReference)) {
        return ErrorClass.INVALID_PATTERN.at(
            key.origin(), "MATCH_RECOGNIZE is partitioned and ordered by columns alone");
      }
    }
    for (Expression definition : clauses.definitions()) {
      if (!Filter.isCondition(definition)) {
        return ErrorClass.CONDITION_NOT_BOOLEAN.at(
            Alias.strip(definition).origin(), "DEFINE", definition.dataType());
      }
    }
    for (Expression within : clauses.within()) {
      if (within instanceof Literal literal
          && literal.value() instanceof BigDecimal length
          && length.signum() < 0) {
        return ErrorClass.INVALID_PATTERN.at(
            within.origin(), "The interval of WITHIN must not be negative");
      } else if (clauses.order().isEmpty()
          || !SqlTypeUtil.isTimestamp(clauses.order().get(0).dataType())) {
        return ErrorClass.INVALID_PATTERN.at(
            within.origin(), "WITHIN needs an ORDER BY whose first key is a TIMESTAMP");
      }
    }
    Diagnostic repeated = repeatedName(clauses.definitions(), "DEFINE", context);
    return repeated != null ? repeated : repeatedName(clauses.measures(), "MEASURES", context);
  }

  private static @Nullable Diagnostic repeatedName(
      List<Expression> aliases, String clause, AnalysisContext context) {
    int repeated =
        Util.firstDuplicate(
            aliases.stream().map(alias -> context.resolver().key(((Alias) alias).name())).toList());
    return repeated < 0
        ? null
        : ErrorClass.DUPLICATE_COLUMN_NAME.at(
            aliases.get(repeated).origin(), ((Alias) aliases.get(repeated)).name(), clause);
  }
}
