package dev.aragonite.calcite.rewrite.aggregate;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.Rules;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.calcite.typing.LosslessTypeSystem;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.rules.AggregateReduceFunctionsRule;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Writes means and variances as sums and counts that have room. Calcite's formulas add up in the
 * type of one operand, and cast their sums and counts to it, which those outgrow after a few rows.
 */
public final class Means extends RexShuttle {
  private final RexBuilder builder;

  private Means(RexBuilder builder) {
    this.builder = builder;
  }

  /** The type in which values of a type are added up for a mean or a variance. */
  private static RelDataType summedAs(RelDataType type, RelDataTypeFactory types) {
    return SqlTypeName.INT_TYPES.contains(type.getSqlTypeName())
        ? types.createTypeWithNullability(
            types.createSqlType(SqlTypeName.BIGINT), type.isNullable())
        : type;
  }

  /** A plan in which the calls that the test picks are sums and counts; null if it picks none. */
  public static @Nullable RelNode expand(Aggregate aggregate, Predicate<AggregateCall> picked) {
    if (aggregate.getAggCallList().stream().noneMatch(picked)) {
      return null;
    }
    RexBuilder builder = aggregate.getCluster().getRexBuilder();
    Aggregate wide =
        Plans.mapOperands(
            aggregate,
            picked,
            operand ->
                Expressions.cast(
                    builder, operand, summedAs(operand.getType(), builder.getTypeFactory())));
    RelOptRule reduce =
        AggregateReduceFunctionsRule.Config.DEFAULT.withExtraCondition(picked).toRule();
    if (!(Rules.fire(reduce, wide) instanceof Project formulas)) {
      return null;
    }
    List<RexNode> columns = Nodes.map(formulas.getProjects(), each -> withWideSums(each, builder));
    return Plans.project(formulas.getInput(), columns, aggregate.getRowType());
  }

  /** The formula with no cast that narrows a number but that of its result. */
  public static RexNode withWideSums(RexNode formula, RexBuilder builder) {
    if (!(formula instanceof RexCall call)) {
      return formula;
    }
    List<RexNode> operands = new Means(builder).visitList(call.getOperands());
    if (call.isA(SqlKind.CAST)
        && SqlTypeUtil.isDecimal(call.getType())
        && LosslessTypeSystem.isOf(builder.getTypeFactory())) {
      // The cast would cut the last digits, which a quotient keeps or rounds.
      RexNode value = operands.get(0);
      if (value instanceof RexCall quotient
          && quotient.isA(SqlKind.DIVIDE)
          && SqlTypeUtil.isDecimal(quotient.getType())) {
        return quotient.clone(call.getType(), quotient.getOperands());
      }
      RexNode places = builder.makeExactLiteral(BigDecimal.valueOf(call.getType().getScale()));
      operands =
          List.of(
              builder.makeCall(value.getType(), SqlStdOperatorTable.ROUND, List.of(value, places)));
    }
    return call.clone(call.getType(), operands);
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (!call.isA(SqlKind.CAST)
        || !SqlTypeUtil.isDecimal(call.getType())
        || !SqlTypeUtil.isExactNumeric(call.getOperands().get(0).getType())) {
      return call;
    }
    RexNode operand = call.getOperands().get(0);
    RelDataTypeFactory types = builder.getTypeFactory();
    RelDataType wide =
        types.createTypeWithNullability(
            types.decimalOf(operand.getType()), call.getType().isNullable());
    return wide.equals(operand.getType()) ? operand : call.clone(wide, call.getOperands());
  }
}
