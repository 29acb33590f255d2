package dev.aragonite.engine.codegen;

import dev.aragonite.calcite.values.Implementations;
import java.util.List;
import org.apache.calcite.DataContext;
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
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/** Writes the code of an operator that hands the rows of its input, as arrays, to a method. */
public final class ArrayOperator {
  private final SingleRel operator;
  private final EnumerableRelImplementor implementor;
  private final BlockBuilder block = new BlockBuilder();
  private final Expression rows;

  public <R extends SingleRel & EnumerableRel> ArrayOperator(
      R operator, EnumerableRelImplementor implementor) {
    this.operator = operator;
    this.implementor = implementor;
    EnumerableRel.Result input =
        implementor.visitChild(
            operator, 0, (EnumerableRel) operator.getInput(), EnumerableRel.Prefer.ARRAY);
    this.rows =
        Expressions.convert_(
            input.physType.convertTo(block.append("source", input.block), JavaRowFormat.ARRAY),
            Enumerable.class);
  }

  public Expression rows() {
    return rows;
  }

  /** A comparator that brings the rows with the same keys together. */
  public Expression comparator(ImmutableBitSet keys) {
    return comparator(RelCollations.of(ImmutableIntList.copyOf(keys)));
  }

  public Expression comparator(RelCollation order) {
    return arrays(operator.getInput().getRowType()).generateComparator(order);
  }

  /** A function that computes an expression from an array of the row type. */
  @SuppressWarnings("unchecked") // The class of a generic interface is raw.
  public Expression function(RexNode expression, RelDataType rowType) {
    ParameterExpression row = Expressions.parameter(Object[].class, "values");
    BlockBuilder body = new BlockBuilder();
    body.add(Expressions.return_(null, Expressions.box(translate(expression, rowType, row, body))));
    return Expressions.lambda(Function1.class, body.toBlock(), row);
  }

  /** The value of an expression that reads no column. */
  public Expression constant(RexNode expression) {
    return translate(
        expression, operator.getInput().getRowType(), Expressions.constant(null), block);
  }

  /** The operator's code, given the call that makes its rows. */
  public EnumerableRel.Result result(Expression call) {
    block.add(call);
    return implementor.result(
        RowFormats.standard(implementor, operator.getRowType()), block.toBlock());
  }

  private Expression translate(
      RexNode expression, RelDataType rowType, Expression row, BlockBuilder code) {
    RexBuilder builder = operator.getCluster().getRexBuilder();
    RexNode mended = expression.accept(new Implementations(operator.getCluster()));
    return RexToLixTranslator.translateProjects(
            RexProgram.create(rowType, List.of(mended), null, List.of("value"), builder),
            implementor.getTypeFactory(),
            implementor.getConformance(),
            code,
            null,
            null,
            DataContext.ROOT,
            new RexToLixTranslator.InputGetterImpl(row, arrays(rowType)),
            implementor::getCorrelVariableGetter)
        .get(0);
  }

  private PhysType arrays(RelDataType rowType) {
    return PhysTypeImpl.of(implementor.getTypeFactory(), rowType, JavaRowFormat.ARRAY, false);
  }
}
