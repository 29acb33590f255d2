package dev.aragonite.dialect.function;

import dev.aragonite.calcite.map.SelfMapping;
import dev.aragonite.calcite.runtime.RuntimeFunction;
import dev.aragonite.calcite.runtime.TypedCode;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.InputRow;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.DataContexts;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.NullPolicy;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** A typed function of a table's. It needs no convertlet, and computes a constant without code. */
final class RoutineOperator extends SqlUserDefinedFunction implements Implementation, SelfMapping {
  private final Code code;
  private final Overload.Section section;

  /** Without a routine, the function is refused when code is made for it. */
  RoutineOperator(
      String name, @Nullable String routine, RelDataType type, Overload.Section section) {
    this(new Code(name, routine, type), section);
  }

  private RoutineOperator(Code code, Overload.Section section) {
    super(
        new SqlIdentifier(code.name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(code.type),
        null,
        null,
        code);
    this.code = code;
    this.section = section;
  }

  @Override
  public boolean isDeterministic() {
    return section != Overload.Section.VOLATILE;
  }

  /** A program keeps one of two equal calls, but each random call has a value of its own. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (isDeterministic() && other instanceof RoutineOperator that && code.equals(that.code));
  }

  @Override
  public int hashCode() {
    return code.name.hashCode();
  }

  @Override
  public boolean isDynamicFunction() {
    return section != Overload.Section.SCALAR;
  }

  @Override
  public @Nullable Object evaluate(Expression call, InputRow row) {
    return Routine.of(runnable(code.name, code.routine))
        .apply(
            DataContexts.EMPTY,
            call.children().stream().map(operand -> operand.eval(row)).toArray());
  }

  @Override
  public RexNode call(RexBuilder builder, List<RexNode> operands) {
    return builder.makeCall(
        code.type, this, Nodes.map(operands, operand -> unrounded(operand, builder)));
  }

  /** A column holds only milliseconds, but a value that goes straight to a method may be finer. */
  private static RexNode unrounded(RexNode operand, RexBuilder builder) {
    Kind kind = Kind.of(operand.getType());
    if (kind == Kind.DT
        && operand instanceof RexLiteral literal
        && literal.getValue() instanceof BigDecimal millis
        && millis.stripTrailingZeros().scale() > 0) {
      return builder.makeExactLiteral(millis);
    } else if (kind == Kind.TIMESTAMP
        && operand instanceof RexCall call
        && call.getOperator() instanceof RoutineOperator inner) {
      RelDataTypeFactory types = builder.getTypeFactory();
      RelDataType any = types.createTypeWithNullability(types.createSqlType(SqlTypeName.ANY), true);
      return builder.makeCall(
          any,
          new RoutineOperator(new Code(inner.code.name, inner.code.routine, any), inner.section),
          call.getOperands());
    }
    return operand;
  }

  static String runnable(String name, @Nullable String routine) {
    if (routine == null) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(
              Origin.NONE,
              name.contains(" ")
                  ? "Running " + name.replace("$", "")
                  : "Running the function '" + name.replace("$", "") + "'")
          .withHelp("Statements that call it can be checked and traced.")
          .toException();
    }
    return routine;
  }

  private record Code(String name, @Nullable String routine, RelDataType type)
      implements TypedCode, ImplementableFunction {

    @Override
    public CallImplementor getImplementor() {
      return RexImpTable.createImplementor(
          (translator, call, operands) ->
              RuntimeFunction.typed(
                  Expressions.call(
                      RoutineAggregate.lookUp(name, routine),
                      type.getSqlTypeName() == SqlTypeName.ANY ? "applyUnrounded" : "apply",
                      translator.getRoot(),
                      RoutineAggregate.array(operands)),
                  call.getType()),
          NullPolicy.NONE,
          false);
    }
  }
}
