package dev.aragonite.calcite.values;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.adapter.enumerable.NullPolicy;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/**
 * An operator that a static method computes, in place of one of Calcite's, whose name it keeps. The
 * method takes the {@link DataContext} if it wants it, then the operands, then some constants. A
 * NULL operand gives NULL, unless the method marks a parameter as nullable.
 */
final class MethodOperator extends SqlUserDefinedFunction {
  private static final JavaTypeFactory JAVA_TYPES = new JavaTypeFactoryImpl();

  private MethodOperator(String name, Code code) {
    super(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.ARG0,
        null,
        null,
        code);
  }

  /** The call as one of a method of that name; the call itself if none takes its operands. */
  static RexNode call(
      RexBuilder builder, RexCall call, Class<?> owner, String name, Object... constants) {
    for (Method method : owner.getMethods()) {
      if (method.getName().equals(name)) {
        Code code = new Code(method, List.of(constants));
        if (code.takes(call.getOperands())) {
          SqlOperator operator = new MethodOperator(call.getOperator().getName(), code);
          return builder.makeCall(call.getType(), operator, call.getOperands());
        }
      }
    }
    return call;
  }

  // Operators of one name are otherwise equal, and a program keeps one of two equal calls.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MethodOperator operator && function.equals(operator.function);
  }

  @Override
  public int hashCode() {
    return function.hashCode();
  }

  private record Code(Method method, List<Object> constants) implements ImplementableFunction {
    private int firstOperand() {
      return method.getParameterTypes()[0] == DataContext.class ? 1 : 0;
    }

    boolean takes(List<RexNode> operands) {
      Class<?>[] parameters = method.getParameterTypes();
      int first = firstOperand();
      return parameters.length == first + operands.size() + constants.size()
          && IntStream.range(0, operands.size())
              .allMatch(i -> takes(parameters[first + i], operands.get(i).getType()));
    }

    private static boolean takes(Class<?> parameter, RelDataType type) {
      if (parameter == String.class) {
        return SqlTypeUtil.isCharacter(type) || SqlTypeUtil.isNull(type);
      } else if (parameter == long.class) {
        return SqlTypeName.INT_TYPES.contains(type.getSqlTypeName())
            || SqlTypeUtil.isDatetime(type)
            || SqlTypeUtil.isInterval(type);
      } else if (parameter == Number.class) {
        return Numbers.isPlain(type) || SqlTypeUtil.isInterval(type);
      }
      return parameter.isEnum() == (type.getSqlTypeName() == SqlTypeName.SYMBOL);
    }

    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }

    @Override
    public CallImplementor getImplementor() {
      boolean takesNulls =
          Arrays.stream(method.getAnnotatedParameterTypes())
              .anyMatch(type -> type.isAnnotationPresent(Nullable.class));
      return RexImpTable.createImplementor(
          this::implement, takesNulls ? NullPolicy.NONE : NullPolicy.STRICT, false);
    }

    private Expression implement(
        RexToLixTranslator translator, RexCall call, List<Expression> operands) {
      Class<?>[] parameters = method.getParameterTypes();
      List<Expression> arguments = new ArrayList<>();
      if (firstOperand() > 0) {
        arguments.add(translator.getRoot());
      }
      operands.forEach(operand -> arguments.add(as(parameters[arguments.size()], operand)));
      constants.forEach(constant -> arguments.add(Expressions.constant(constant)));
      // Given the class of its type here, as Calcite's conversion would compute the value twice.
      Type type = JAVA_TYPES.getJavaClass(JAVA_TYPES.toSql(call.getType()));
      Expression value = Expressions.call(method, arguments);
      Type wanted = Primitive.is(value.type) ? Primitive.unbox(type) : Primitive.box(type);
      return wanted == value.type ? value : Expressions.convert_(value, wanted);
    }

    private static Expression as(Class<?> parameter, Expression operand) {
      if (operand.type == Void.class) {
        return Expressions.constant(null, parameter);
      }
      return parameter.isPrimitive() || parameter == String.class
          ? EnumUtils.convert(operand, parameter)
          : Expressions.convert_(Expressions.box(operand), parameter);
    }
  }
}
