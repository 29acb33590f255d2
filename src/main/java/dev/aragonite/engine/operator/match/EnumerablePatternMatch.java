package dev.aragonite.engine.operator.match;

import com.google.common.collect.Lists;
import dev.aragonite.engine.codegen.RowFormats;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.util.BuiltInMethod;
import org.apache.calcite.util.ImmutableIntList;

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
    Result input = implementor.visitChild(this, 0, (EnumerableRel) getInput(), Prefer.ARRAY);
    PhysType arrays = arrays(implementor, getInput().getRowType());
    BlockBuilder block = new BlockBuilder();
    Expression rows =
        input.physType.convertTo(block.append("source", input.block), JavaRowFormat.ARRAY);
    List<Expression> functions =
        Lists.transform(formulas.scalars(), scalar -> function(scalar, implementor));
    block.add(
        Expressions.call(
            implementor.stash(evaluator, MatchEvaluator.class),
            "apply",
            Expressions.convert_(rows, Enumerable.class),
            arrays.generateComparator(
                RelCollations.of(ImmutableIntList.copyOf(match.getPartitionKeys()))),
            arrays.generateComparator(match.getOrderKeys()),
            Expressions.call(
                BuiltInMethod.ARRAYS_AS_LIST.method,
                Expressions.newArrayInit(Function1.class, List.copyOf(functions))),
            DataContext.ROOT));
    return implementor.result(RowFormats.standard(implementor, getRowType()), block.toBlock());
  }

  private static PhysType arrays(EnumerableRelImplementor implementor, RelDataType rowType) {
    return PhysTypeImpl.of(implementor.getTypeFactory(), rowType, JavaRowFormat.ARRAY, false);
  }

  @SuppressWarnings("unchecked") // The class of a generic interface is raw.
  private Expression function(Formulas.Scalar scalar, EnumerableRelImplementor implementor) {
    ParameterExpression row = Expressions.parameter(Object[].class, "values");
    RexProgram program =
        RexProgram.create(
            scalar.rowType(),
            List.of(scalar.expression()),
            null,
            List.of("value"),
            getCluster().getRexBuilder());
    BlockBuilder body = new BlockBuilder();
    Expression value =
        RexToLixTranslator.translateProjects(
                program,
                implementor.getTypeFactory(),
                implementor.getConformance(),
                body,
                null,
                null,
                DataContext.ROOT,
                new RexToLixTranslator.InputGetterImpl(row, arrays(implementor, scalar.rowType())),
                implementor::getCorrelVariableGetter)
            .get(0);
    body.add(Expressions.return_(null, Expressions.box(value)));
    return Expressions.lambda(Function1.class, body.toBlock(), row);
  }
}
