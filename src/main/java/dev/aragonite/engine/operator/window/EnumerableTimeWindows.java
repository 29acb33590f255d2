package dev.aragonite.engine.operator.window;

import com.google.common.collect.Lists;
import dev.aragonite.engine.codegen.ArrayOperator;
import dev.aragonite.engine.codegen.Refusals;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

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
    ArrayOperator code = new ArrayOperator(this, implementor);
    Expression time = Expressions.constant(columnsOf(call.getOperands().get(0)).get(0));
    List<Expression> lengths = lengths(code);
    if (call.op == SqlStdOperatorTable.SESSION) {
      Expression byKey = code.comparator(ImmutableBitSet.of(columnsOf(call.getOperands().get(1))));
      return code.result(
          Expressions.call(
              TimeWindows.class, "sessions", code.rows(), time, byKey, lengths.get(0)));
    }
    int size = call.op == SqlStdOperatorTable.HOP ? 1 : 0;
    Expression offset =
        lengths.size() > size + 1 ? lengths.get(size + 1) : Expressions.constant(0L);
    return code.result(
        Expressions.call(
            TimeWindows.class,
            "hops",
            code.rows(),
            time,
            lengths.get(0),
            lengths.get(size),
            offset));
  }

  private static List<Integer> columnsOf(RexNode operand) {
    return operand.isA(SqlKind.DESCRIPTOR)
        ? Lists.transform(
            ((RexCall) operand).getOperands(), column -> ((RexInputRef) column).getIndex())
        : List.of();
  }

  private List<Expression> lengths(ArrayOperator code) {
    List<RexNode> intervals =
        call.getOperands().stream()
            .filter(operand -> SqlTypeUtil.isInterval(operand.getType()))
            .toList();
    if (intervals.stream()
        .anyMatch(interval -> interval.getType().getSqlTypeName().isYearMonth())) {
      throw Refusals.unsupported(
          "Running " + call.op.getName() + " with an interval of years or months");
    }
    return intervals.stream()
        .map(length -> EnumUtils.convert(code.constant(length), long.class))
        .toList();
  }
}
