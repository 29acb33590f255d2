package dev.aragonite.dsl;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.PrimitiveParameters;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.objects.ScalarClass;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.adapter.enumerable.NullPolicy;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Udf} as Calcite's operators and generated code see it. It is public only for that code.
 */
public final class JavaFunction implements ImplementableFunction, PrimitiveParameters {
  private static final int DECIMAL_SCALE = 6;

  /**
   * Generated code cannot hold an object, so it looks one up here. The plan that runs keeps it
   * alive.
   */
  private static final Map<Long, JavaFunction> BY_ID = new MapMaker().weakValues().makeMap();

  private final long id = ExprId.next().value();
  private final String name;
  private final List<Class<?>> parameters;
  private final List<ScalarClass> conversions;
  private final Class<?> resultClass;
  private final ScalarClass result;
  private final Function<List<@Nullable Object>, ?> body;

  JavaFunction(
      String name,
      List<Class<?>> parameters,
      Class<?> resultClass,
      Function<List<@Nullable Object>, ?> body) {
    this.name = name;
    this.parameters = parameters;
    this.conversions =
        parameters.stream()
            .map(parameter -> RecordRows.scalarClassOf(parameter, "a parameter of " + name))
            .toList();
    this.resultClass = resultClass;
    this.result = RecordRows.scalarClassOf(resultClass, "the result of " + name);
    this.body = body;
  }

  /** Calls a function with the runtime's values. */
  public static @Nullable Object call(long id, @Nullable Object[] values) {
    JavaFunction function = requireNonNull(BY_ID.get(id));
    List<@Nullable Object> arguments = new ArrayList<>(values.length);
    for (Object value : values) {
      arguments.add(
          value == null ? null : function.conversions.get(arguments.size()).fromRuntime(value));
    }
    Object value = function.body.apply(arguments);
    if (value instanceof BigDecimal number) {
      return number.setScale(DECIMAL_SCALE, RoundingMode.HALF_UP);
    }
    return value == null ? null : function.result.toRuntime(value);
  }

  /** The id in its name tells it from another function that is called the same. */
  SqlOperator operator(Types types) {
    BY_ID.put(id, this);
    RelDataType type =
        types.withNullability(result.sqlType(DECIMAL_SCALE, types), !resultClass.isPrimitive());
    List<RelDataType> anything =
        Collections.nCopies(
            parameters.size(), types.withNullability(types.of(SqlTypeName.ANY), true));
    return new SqlUserDefinedFunction(
        new SqlIdentifier(name + "$" + id, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        OperandTypes.operandMetadata(
            Collections.nCopies(parameters.size(), SqlTypeFamily.ANY),
            factory -> anything,
            i -> "p" + i,
            i -> false),
        this);
  }

  @Override
  public List<Class<?>> parameterClasses() {
    return parameters;
  }

  /** The operator has the parameters' types; this list is for functions in a schema. */
  @Override
  public List<FunctionParameter> getParameters() {
    return List.of();
  }

  @Override
  public CallImplementor getImplementor() {
    return RexImpTable.createImplementor(
        (translator, call, operands) ->
            EnumUtils.convert(
                Expressions.call(
                    JavaFunction.class,
                    "call",
                    Expressions.constant(id, long.class),
                    Expressions.newArrayInit(Object.class, operands)),
                new JavaTypeFactoryImpl().getJavaClass(call.getType())),
        NullPolicy.NONE,
        false);
  }
}
