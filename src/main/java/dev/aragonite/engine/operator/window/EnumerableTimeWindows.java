package dev.aragonite.engine.operator.window;

import com.google.common.collect.Lists;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.RowFormats;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/**
 * TUMBLE, HOP and SESSION. Calcite's operator misplaces times before 1970, takes months for
 * milliseconds, fails on NULL, and knows sessions of exactly one key.
 */
public final class EnumerableTimeWindows extends SingleRel implements EnumerableRel {
  private final RexCall call;

  private EnumerableTimeWindows(RexCall call, RelDataType rowType, RelNode input) {
    super(input.getCluster(), input.getCluster().traitSetOf(EnumerableConvention.INSTANCE), input);
    this.call = call;
    this.rowType = rowType;
  }

  public static boolean runs(RelNode node) {
    return node instanceof TableFunctionScan scan
        && scan.getInputs().size() == 1
        && scan.getCall() instanceof RexCall call
        && (call.op == SqlStdOperatorTable.TUMBLE
            || call.op == SqlStdOperatorTable.HOP
            || call.op == SqlStdOperatorTable.SESSION);
  }

  public static RelNode of(TableFunctionScan scan) {
    return new EnumerableTimeWindows((RexCall) scan.getCall(), scan.getRowType(), scan.getInput(0));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerableTimeWindows(call, getRowType(), sole(inputs));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("invocation", call);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Result input = implementor.visitChild(this, 0, (EnumerableRel) getInput(), Prefer.ARRAY);
    BlockBuilder block = new BlockBuilder();
    Expression rows =
        input.physType.convertTo(block.append("source", input.block), JavaRowFormat.ARRAY);
    Expression time = Expressions.constant(columnsOf(call.getOperands().get(0)).get(0));
    List<Expression> lengths = lengths(implementor, block);
    if (call.op == SqlStdOperatorTable.SESSION) {
      PhysType arrays =
          PhysTypeImpl.of(
              implementor.getTypeFactory(), getInput().getRowType(), JavaRowFormat.ARRAY, false);
      Expression byKey =
          arrays.generateComparator(
              RelCollations.of(
                  ImmutableIntList.copyOf(
                      ImmutableBitSet.of(columnsOf(call.getOperands().get(1))))));
      block.add(Expressions.call(TimeWindows.class, "sessions", rows, time, byKey, lengths.get(0)));
    } else {
      int size = call.op == SqlStdOperatorTable.HOP ? 1 : 0;
      Expression offset =
          lengths.size() > size + 1 ? lengths.get(size + 1) : Expressions.constant(0L);
      block.add(
          Expressions.call(
              TimeWindows.class, "hops", rows, time, lengths.get(0), lengths.get(size), offset));
    }
    return implementor.result(RowFormats.standard(implementor, getRowType()), block.toBlock());
  }

  private static List<Integer> columnsOf(RexNode operand) {
    return operand.isA(SqlKind.DESCRIPTOR)
        ? Lists.transform(
            ((RexCall) operand).getOperands(), column -> ((RexInputRef) column).getIndex())
        : List.of();
  }

  private List<Expression> lengths(EnumerableRelImplementor implementor, BlockBuilder block) {
    List<RexNode> intervals =
        call.getOperands().stream()
            .filter(operand -> SqlTypeUtil.isInterval(operand.getType()))
            .toList();
    if (intervals.stream()
        .anyMatch(interval -> interval.getType().getSqlTypeName().isYearMonth())) {
      throw Refusals.unsupported(
          "Running " + call.op.getName() + " with an interval of years or months");
    }
    RexProgram program =
        RexProgram.create(
            getInput().getRowType(),
            intervals,
            null,
            (List<String>) null,
            getCluster().getRexBuilder());
    return Lists.transform(
        RexToLixTranslator.translateProjects(
            program,
            implementor.getTypeFactory(),
            implementor.getConformance(),
            block,
            null,
            null,
            DataContext.ROOT,
            (list, index, type) -> {
              throw new IllegalStateException("An interval reads no column");
            },
            implementor::getCorrelVariableGetter),
        length -> EnumUtils.convert(length, long.class));
  }
}
