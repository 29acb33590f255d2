package dev.aragonite.engine.codegen;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.adapter.enumerable.AggImplementor;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableAggFunction;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** Makes operators that exist only in physical plans, from the code that computes them. */
public final class GeneratedCalls {
  private GeneratedCalls() {}

  static SqlOperator operator(String name, boolean deterministic, CallImplementor implementor) {
    return new SqlUserDefinedFunction(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.ARG0,
        null,
        null,
        new Scalar(implementor)) {
      @Override
      public boolean isDeterministic() {
        return deterministic;
      }

      // Operators of one name are otherwise equal, and a program keeps one of two equal calls.
      @Override
      public boolean equals(@Nullable Object other) {
        return this == other;
      }

      @Override
      public int hashCode() {
        return System.identityHashCode(this);
      }
    };
  }

  /** A call of our own implementor, with the filter, order, type and name of another call. */
  public static AggregateCall inPlaceOf(
      AggregateCall call, String name, List<Integer> operands, Supplier<AggImplementor> code) {
    return calling(aggregate(name, call.getType(), code), call, false, operands, null);
  }

  /** The same call of another function. */
  public static AggregateCall calling(SqlAggFunction function, AggregateCall call) {
    return calling(function, call, call.isDistinct(), call.getArgList(), call.distinctKeys);
  }

  private static AggregateCall calling(
      SqlAggFunction function,
      AggregateCall call,
      boolean distinct,
      List<Integer> operands,
      @Nullable ImmutableBitSet distinctKeys) {
    return AggregateCall.create(
        call.getParserPosition(),
        function,
        distinct,
        false,
        false,
        List.of(),
        operands,
        call.filterArg,
        distinctKeys,
        call.getCollation(),
        call.getType(),
        call.getName());
  }

  /** An aggregate function of the type, from the code that computes it. */
  public static SqlAggFunction aggregate(
      String name, RelDataType type, Supplier<AggImplementor> implementor) {
    return new SqlUserDefinedAggFunction(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        null,
        new Aggregation(type, implementor),
        false,
        false,
        Optionality.OPTIONAL);
  }

  /** The public method of that name, for generated code to call. */
  public static Method method(Class<?> owner, String name) {
    return Arrays.stream(owner.getMethods())
        .filter(each -> each.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private record Scalar(CallImplementor getImplementor) implements ImplementableFunction {
    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }
  }

  private record Aggregation(RelDataType type, Supplier<AggImplementor> implementor)
      implements ImplementableAggFunction {
    @Override
    public AggImplementor getImplementor(boolean windowContext) {
      return implementor.get();
    }

    @Override
    public RelDataType getReturnType(RelDataTypeFactory types) {
      return type;
    }

    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }
  }
}
