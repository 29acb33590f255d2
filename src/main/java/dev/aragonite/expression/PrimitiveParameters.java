package dev.aragonite.expression;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.schema.impl.ReflectiveFunctionBase;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/** A Java function that can tell which of its parameters take no null. */
public interface PrimitiveParameters {
  List<Class<?>> parameterClasses();

  /** The positions at which a call of a Java function may give NULL to a primitive parameter. */
  static List<Integer> endangered(SqlOperator operator, List<Expression> operands) {
    if (!(operator instanceof SqlUserDefinedFunction udf)) {
      return List.of();
    }
    List<Class<?>> classes =
        udf.getFunction() instanceof PrimitiveParameters own
            ? own.parameterClasses()
            : udf.getFunction() instanceof ReflectiveFunctionBase reflective
                ? List.of(reflective.method.getParameterTypes())
                : List.of();
    return IntStream.range(0, classes.size() == operands.size() ? classes.size() : 0)
        .filter(
            i ->
                classes.get(i).isPrimitive()
                    && !(operands.get(i) instanceof SyntaxOperand)
                    && operands.get(i).nullable())
        .boxed()
        .toList();
  }
}
