package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OuterReferences;
import dev.aragonite.plan.ScopedRelation;
import java.util.List;
import org.apache.calcite.util.Util;

/**
 * Reports what a join cannot be, whatever its condition: a name used for two relations, a kind that
 * the conformance lacks, or a lateral join that keeps unmatched right rows.
 *
 * <pre>
 * FROM emp e, dept e    =>    DUPLICATE_RELATION_NAME
 * </pre>
 */
public final class CheckJoins extends AnalyzerRule<Join> {
  /** Calcite builds a row type for each join, which takes time and memory as the square of this. */
  private static final int MAX_JOINS = 1_000;

  public CheckJoins() {
    super(Join.class);
  }

  @Override
  protected LogicalPlan apply(Join join, AnalysisContext context) {
    if (join.isChecked()) {
      return join;
    }
    check(join, context);
    return join.checked();
  }

  private static void check(Join join, AnalysisContext context) {
    List<ScopedRelation> earlier = join.left().scope().relations();
    if (earlier.size() > MAX_JOINS
        && earlier.stream().filter(relation -> !relation.qualifiers().isEmpty()).count()
            > MAX_JOINS) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(join.origin(), "The number of joins in one FROM", MAX_JOINS)
          .toException();
    }
    if (join.isLateral()
        && join.type() != JoinType.INNER
        && join.type() != JoinType.LEFT
        && join.type().givesRight()) {
      for (OuterReference reference : OuterReferences.freeIn(join.right())) {
        if (join.left().positionOf(reference.exprId()) >= 0) {
          context.report(
              ErrorClass.INVALID_JOIN.at(
                  reference.origin(),
                  "The right side of a " + join.type() + " join cannot read the left side"));
        }
      }
    }
    if (context.config().has(Feature.ALL_JOIN_FORMS) || join.isBuilt()) {
      return;
    }
    if (!join.type().givesRight() && !context.conformance().isLiberal()) {
      context.report(
          ErrorClass.UNSUPPORTED_FEATURE.at(
              join.origin(), "In this conformance, LEFT " + join.type() + " JOIN"));
    }
    for (ScopedRelation right : join.right().scope().relations()) {
      List<String> name = right.qualifiers();
      for (int i = 0; i < earlier.size() && !name.isEmpty(); i++) {
        ScopedRelation left = earlier.get(i);
        if (left.qualifiers().size() >= name.size()
            ? left.isNamedBy(name, name.size(), context.resolver())
            : !left.qualifiers().isEmpty()
                && right.isNamedBy(
                    left.qualifiers(), left.qualifiers().size(), context.resolver())) {
          context.report(
              ErrorClass.DUPLICATE_RELATION_NAME.at(
                  join.right().origin(), Util.last(name), "FROM"));
        }
      }
    }
  }
}
