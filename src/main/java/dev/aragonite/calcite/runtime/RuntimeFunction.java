package dev.aragonite.calcite.runtime;

import com.google.common.base.CaseFormat;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.NullPolicy;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.JavaRecordType;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLambda;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/**
 * An operator that a static method computes. The method takes and gives {@code Object}s in the form
 * that Calcite's runtime keeps values in, and may take the {@link DataContext} first.
 */
public final class RuntimeFunction extends SqlUserDefinedFunction {
  private static final JavaTypeFactory JAVA_TYPES = new JavaTypeFactoryImpl();

  private final boolean deterministic;

  private RuntimeFunction(String name, Method method, RelDataType type, boolean deterministic) {
    super(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        null,
        new MethodCall(method, type));
    this.deterministic = deterministic;
  }

  /**
   * A call of one of the class's methods.
   *
   * @param name the method's name in SQL's style, such as ZIP_WITH for {@code zipWith}
   */
  public static RexNode call(
      RexBuilder builder, Class<?> owner, String name, RelDataType type, List<RexNode> operands) {
    String methodName = CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name);
    Method method =
        Arrays.stream(owner.getMethods())
            .filter(each -> each.getName().equals(methodName))
            .findFirst()
            .orElseThrow();
    // Calcite's own test does not look into a lambda.
    boolean deterministic =
        !readsExecution(method)
            && operands.stream()
                .allMatch(
                    operand ->
                        !(operand instanceof RexLambda lambda)
                            || RexUtil.isDeterministic(lambda.getExpression()));
    return builder.makeCall(type, new RuntimeFunction(name, method, type, deterministic), operands);
  }

  private static boolean readsExecution(Method method) {
    return method.getParameterTypes()[0] == DataContext.class;
  }

  @Override
  public boolean isDeterministic() {
    return deterministic;
  }

  @Override
  public boolean isDynamicFunction() {
    return !deterministic;
  }

  private record MethodCall(Method method, RelDataType type)
      implements TypedCode, ImplementableFunction {

    @Override
    public CallImplementor getImplementor() {
      return RexImpTable.createImplementor(this::implement, NullPolicy.NONE, false);
    }

    private Expression implement(
        RexToLixTranslator translator, RexCall call, List<Expression> operands) {
      List<Expression> arguments = new ArrayList<>();
      if (readsExecution(method)) {
        arguments.add(translator.getRoot());
      }
      operands.forEach(
          operand -> arguments.add(Expressions.convert_(Expressions.box(operand), Object.class)));
      if (method.isVarArgs()) {
        List<Expression> rest = arguments.subList(method.getParameterCount() - 1, arguments.size());
        Expression array = Expressions.newArrayInit(Object.class, List.copyOf(rest));
        rest.clear();
        arguments.add(array);
      }
      return typed(Expressions.call(method, arguments), call.getType());
    }
  }

  /** Gives the value its own class, as Calcite's conversion to that would compute it twice. */
  public static Expression typed(Expression value, RelDataType type) {
    if (type instanceof JavaRecordType || SqlTypeUtil.isNull(type)) {
      return value;
    } else if (type.isStruct() && !RelDataTypeFactoryImpl.isJavaType(type)) {
      return Expressions.call(JavaForms.class, "fields", value);
    }
    Type boxed = Primitive.box(JAVA_TYPES.getJavaClass(type));
    boolean isNumber =
        boxed == BigDecimal.class || (Primitive.isBox(boxed) && boxed != Boolean.class);
    return Expressions.convert_(
        isNumber
            ? Expressions.call(JavaForms.class, "number", value, Expressions.constant(boxed))
            : value,
        boxed);
  }
}
