package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.TableScan;
import dev.aragonite.tree.NodeKind;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.jspecify.annotations.Nullable;

/** Tells whether a value only grows, or only shrinks, from each row of a plan to the next. */
public final class Monotonicity {
  private Monotonicity() {}

  public static SqlMonotonicity of(Expression value, LogicalPlan rows, AnalysisContext context) {
    if (value.foldable()) {
      return SqlMonotonicity.CONSTANT;
    } else if (value instanceof Attribute column) {
      return ofColumn(column, rows, context);
    } else if (value instanceof Cast cast) {
      return keepsOrder(cast) ? of(cast.child(), rows, context) : SqlMonotonicity.NOT_MONOTONIC;
    }
    return value instanceof OperatorCall call
        ? call.operator()
            .getMonotonicity(new Binding(call.operator(), value.children(), rows, context))
        : SqlMonotonicity.NOT_MONOTONIC;
  }

  private static boolean keepsOrder(Cast cast) {
    RelDataType from = cast.child().dataType();
    RelDataType to = cast.dataType();
    return from.getFamily() == to.getFamily()
        || (SqlTypeUtil.isDatetime(from)
            && SqlTypeUtil.isDatetime(to)
            && from.getFamily() != SqlTypeFamily.TIME
            && to.getFamily() != SqlTypeFamily.TIME);
  }

  private static SqlMonotonicity ofColumn(
      Attribute column, LogicalPlan rows, AnalysisContext context) {
    int position = rows.positionOf(column.exprId());
    if (rows instanceof TableScan scan && position >= 0) {
      return scan.table()
          .maybeUnwrap(SqlValidatorTable.class)
          .map(table -> table.getMonotonicity(scan.output().get(position).name()))
          .orElse(SqlMonotonicity.NOT_MONOTONIC);
    }
    if (rows instanceof SetOperation branches && position >= 0) {
      // An engine can merge streams that all run the same way.
      List<SqlMonotonicity> orders =
          branches.children().stream()
              .map(branch -> ofColumn(branch.output().get(position), branch, context).unstrict())
              .distinct()
              .toList();
      return orders.size() == 1
              && orders.get(0) != SqlMonotonicity.CONSTANT
              && rows.contains(NodeKind.STREAM)
          ? orders.get(0)
          : SqlMonotonicity.NOT_MONOTONIC;
    }
    ColumnSource source = ColumnSource.of(rows, column, context);
    return source == null
        ? SqlMonotonicity.NOT_MONOTONIC
        : of(source.value(), source.input(), context);
  }

  /** What an operator asks about its operands. */
  private static final class Binding extends SqlOperatorBinding {
    private final List<Expression> operands;
    private final LogicalPlan rows;
    private final AnalysisContext context;

    Binding(
        SqlOperator operator,
        List<Expression> operands,
        LogicalPlan rows,
        AnalysisContext context) {
      super(context.types().factory(), operator);
      this.operands = operands;
      this.rows = rows;
      this.context = context;
    }

    @Override
    public int getOperandCount() {
      return operands.size();
    }

    @Override
    public RelDataType getOperandType(int ordinal) {
      return operands.get(ordinal).dataType();
    }

    @Override
    public SqlMonotonicity getOperandMonotonicity(int ordinal) {
      return of(operands.get(ordinal), rows, context);
    }

    @Override
    public boolean isOperandLiteral(int ordinal, boolean allowCast) {
      return operands.get(ordinal) instanceof Literal;
    }

    @Override
    public boolean isOperandNull(int ordinal, boolean allowCast) {
      return operands.get(ordinal) instanceof Literal literal && literal.value() == null;
    }

    @Override
    public <T> @Nullable T getOperandLiteralValue(int ordinal, Class<T> type) {
      Expression operand = Cast.stripImplicit(operands.get(ordinal));
      if (type == TimeUnitRange.class) {
        // Only the year keeps the order, so any other unit will do for the rest.
        return type.cast(
            operand.prettyString().equals("YEAR") ? TimeUnitRange.YEAR : TimeUnitRange.DAY);
      }
      return operand instanceof Literal literal && type.isInstance(literal.value())
          ? type.cast(literal.value())
          : null;
    }

    @Override
    public CalciteException newError(Resources.ExInst<SqlValidatorException> error) {
      return new CalciteException(error.str(), error.ex());
    }
  }
}
