package dev.aragonite.dialect.function;

import dev.aragonite.calcite.runtime.RuntimeFunction;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.AggAddContext;
import org.apache.calcite.adapter.enumerable.AggContext;
import org.apache.calcite.adapter.enumerable.AggImplementor;
import org.apache.calcite.adapter.enumerable.AggResetContext;
import org.apache.calcite.adapter.enumerable.AggResultContext;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableAggFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** A typed aggregate function of a table's. It keeps a group's rows and hands them to a method. */
final class RoutineAggregate extends SqlUserDefinedAggFunction {
  /** Without a routine, the function is refused when code is made for it. */
  RoutineAggregate(String name, @Nullable String routine, RelDataType type) {
    super(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        null,
        new Code(name, routine, type),
        false,
        false,
        Optionality.OPTIONAL);
  }

  static Expression lookUp(String name, @Nullable String routine) {
    return Expressions.call(
        Routine.class, "of", Expressions.constant(RoutineOperator.runnable(name, routine)));
  }

  static Expression array(List<Expression> values) {
    return Expressions.newArrayInit(
        Object.class,
        values.stream()
            .map(value -> Expressions.convert_(Expressions.box(value), Object.class))
            .toList());
  }

  private record Code(String name, @Nullable String routine, RelDataType type)
      implements ImplementableAggFunction, AggImplementor {
    @Override
    public AggImplementor getImplementor(boolean windowContext) {
      return this;
    }

    @Override
    public RelDataType getReturnType(RelDataTypeFactory factory) {
      return type;
    }

    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }

    @Override
    public List<Type> getStateType(AggContext context) {
      return List.of(List.class);
    }

    @Override
    public void implementReset(AggContext context, AggResetContext reset) {
      reset
          .currentBlock()
          .add(
              Expressions.statement(
                  Expressions.assign(
                      reset.accumulator().get(0), Expressions.new_(ArrayList.class))));
    }

    @Override
    public void implementAdd(AggContext context, AggAddContext add) {
      RexNode filter = add.rexFilterArgument();
      RexToLixTranslator row = add.rowTranslator();
      Expression passes =
          filter == null
              ? Expressions.constant(true)
              : row.translateList(List.of(filter), RexImpTable.NullAs.FALSE).get(0);
      Expression values = array(row.translateList(add.rexArguments(), RexImpTable.NullAs.NULL));
      add.currentBlock()
          .add(
              Expressions.statement(
                  Expressions.call(
                      lookUp(name, routine), "add", add.accumulator().get(0), passes, values)));
    }

    @Override
    public Expression implementResult(AggContext context, AggResultContext result) {
      return RuntimeFunction.typed(
          Expressions.call(
              lookUp(name, routine), "fold", DataContext.ROOT, result.accumulator().get(0)),
          type);
    }
  }
}
