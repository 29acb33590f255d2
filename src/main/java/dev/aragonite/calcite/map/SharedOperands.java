package dev.aragonite.calcite.map;

import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.schema.ScalarFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.BuiltInMethod;

/**
 * A function whose body is an expression over its arguments. NULLIF, BETWEEN, COALESCE and others
 * repeat an operand when they are expanded, so nesting them doubles the size at each level; where
 * that gets out of hand the expansion is kept inside one of these, which holds each operand once.
 */
public final class SharedOperands implements ScalarFunction, ImplementableFunction {
  private static final int SIZE_ALWAYS_ALLOWED = 200;
  private static final int MOST_GROWTH = 16;

  private final RexBuilder builder;
  private final RexProgram body;

  private SharedOperands(RexBuilder builder, RexProgram body) {
    this.builder = builder;
    this.body = body;
  }

  /**
   * Whether an expansion repeats operands that are expansions already, and is out of all proportion
   * to the expressions, so many, that it came from.
   */
  static boolean isBloated(RexNode expansion, List<RexNode> operands, int expressions) {
    return expansion.nodeCount() > SIZE_ALWAYS_ALLOWED + (long) MOST_GROWTH * expressions
        && operands.stream().mapToLong(RexNode::nodeCount).sum() > 2L * expressions;
  }

  static RexNode pack(
      RexBuilder builder, List<RexNode> operands, Function<List<RexNode>, RexNode> expansion) {
    // Literals stay in the body, where a call may need to see them.
    List<RexNode> arguments = new ArrayList<>();
    List<RexNode> slots = new ArrayList<>();
    for (RexNode operand : operands) {
      boolean constant = operand instanceof RexLiteral;
      slots.add(constant ? operand : new RexInputRef(arguments.size(), operand.getType()));
      if (!constant) {
        arguments.add(operand);
      }
    }
    RexNode body = expansion.apply(slots);
    RelDataType row = RexUtil.createStructType(builder.getTypeFactory(), arguments);
    RexProgram program = RexProgram.create(row, List.of(body), null, List.of("value"), builder);
    SqlOperator function =
        new SqlUserDefinedFunction(
            // Functions are told apart by name alone.
            new SqlIdentifier("{" + body + "}", SqlParserPos.ZERO),
            SqlKind.OTHER_FUNCTION,
            ReturnTypes.explicit(body.getType()),
            null,
            null,
            new SharedOperands(builder, program));
    return builder.makeCall(body.getType(), function, arguments);
  }

  /** The expansion, which reads the arguments as its columns. */
  public RexNode body() {
    return body.expandLocalRef(body.getProjectList().get(0));
  }

  @Override
  public RelDataType getReturnType(RelDataTypeFactory factory) {
    return body.getOutputRowType().getFieldList().get(0).getType();
  }

  @Override
  public List<FunctionParameter> getParameters() {
    return List.of();
  }

  @Override
  @SuppressWarnings("unchecked") // Linq4j names the function's interface by its raw class.
  public CallImplementor getImplementor() {
    return (translator, call, nullAs) -> {
      JavaTypeFactory factory = (JavaTypeFactory) builder.getTypeFactory();
      BlockBuilder block = new BlockBuilder(false);
      List<Expression> values = translator.translateList(call.getOperands());
      ParameterExpression arguments = Expressions.parameter(Modifier.FINAL, Object.class, "shared");
      Expression array = Expressions.convert_(arguments, Object[].class);
      RexToLixTranslator.InputGetter getter =
          (list, index, storageType) ->
              EnumUtils.convert(
                  Expressions.arrayIndex(array, Expressions.constant(index)),
                  storageType != null
                      ? storageType
                      : factory.getJavaClass(call.getOperands().get(index).getType()));
      Expression result =
          RexToLixTranslator.translateProjects(
                  body,
                  factory,
                  SqlConformanceEnum.DEFAULT,
                  block,
                  null,
                  null,
                  translator.getRoot(),
                  getter,
                  null)
              .get(0);
      block.add(
          Expressions.return_(null, Expressions.convert_(Expressions.box(result), Object.class)));
      Expression applied =
          Expressions.call(
              Expressions.lambda(Function1.class, block.toBlock(), arguments),
              BuiltInMethod.FUNCTION1_APPLY.method,
              Expressions.newArrayInit(
                  Object.class, values.stream().map(Expressions::box).toList()));
      Type resultClass = factory.getJavaClass(call.getType());
      return nullAs.handle(EnumUtils.convert(applied, resultClass));
    };
  }
}
