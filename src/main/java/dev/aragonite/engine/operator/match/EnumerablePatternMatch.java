package dev.aragonite.engine.operator.match;

import dev.aragonite.engine.codegen.ArrayOperator;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.util.BuiltInMethod;

/**
 * The operator for MATCH_RECOGNIZE. It finds the matches; Calcite's code compares keys and computes
 * values.
 */
public final class EnumerablePatternMatch extends SingleRel implements EnumerableRel {
  private final Match match;

  public EnumerablePatternMatch(Match match, RelNode input) {
    super(input.getCluster(), input.getCluster().traitSetOf(EnumerableConvention.INSTANCE), input);
    this.match = match;
    this.rowType = match.getRowType();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerablePatternMatch(match, sole(inputs));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("partition", match.getPartitionKeys())
        .item("order", match.getOrderKeys())
        .item("pattern", match.getPattern())
        .item("define", match.getPatternDefinitions())
        .item("measures", match.getMeasures());
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Formulas formulas = new Formulas(match);
    MatchEvaluator evaluator = new MatchEvaluator(match, formulas);
    ArrayOperator code = new ArrayOperator(this, implementor);
    List<Expression> functions =
        formulas.scalars().stream()
            .map(each -> code.function(each.expression(), each.rowType()))
            .toList();
    return code.result(
        Expressions.call(
            implementor.stash(evaluator, MatchEvaluator.class),
            "apply",
            code.rows(),
            code.comparator(match.getPartitionKeys()),
            code.comparator(match.getOrderKeys()),
            Expressions.call(
                BuiltInMethod.ARRAYS_AS_LIST.method,
                Expressions.newArrayInit(Function1.class, functions)),
            DataContext.ROOT));
  }
}
