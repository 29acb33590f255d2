package dev.aragonite.engine.codegen;

import dev.aragonite.calcite.rewrite.Plans;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.validate.SqlConformance;

/** An expression whose code is in a method of its own, and whose operands are what it reads. */
final class OutlinedCall implements CallImplementor {
  private final RexNode body;

  private final RexBuilder rexBuilder;
  private final SqlConformance conformance;

  private OutlinedCall(RexNode body, RexBuilder rexBuilder, SqlConformance conformance) {
    this.body = body;
    this.rexBuilder = rexBuilder;
    this.conformance = conformance;
  }

  static RexNode of(RexNode expression, RexBuilder rexBuilder, SqlConformance conformance) {
    List<RexNode> operands = new ArrayList<>();
    RexNode body =
        expression.accept(
            new RexShuttle() {
              @Override
              public RexNode visitInputRef(RexInputRef column) {
                return operand(column);
              }

              @Override
              public RexNode visitFieldAccess(RexFieldAccess access) {
                return access.getReferenceExpr() instanceof RexCorrelVariable
                    ? operand(access)
                    : super.visitFieldAccess(access);
              }

              private RexNode operand(RexNode value) {
                return new RexInputRef(Plans.positionOf(value, operands), value.getType());
              }
            });
    SqlOperator operator =
        GeneratedCalls.operator(
            "$PART",
            RexUtil.isDeterministic(body),
            new OutlinedCall(body, rexBuilder, conformance));
    return rexBuilder.makeCall(expression.getType(), operator, operands);
  }

  @Override
  public Expression implement(
      RexToLixTranslator translator, RexCall call, RexImpTable.NullAs nullAs) {
    JavaTypeFactory types = (JavaTypeFactory) rexBuilder.getTypeFactory();
    RelDataType inputType = RexUtil.createStructType(types, call.getOperands());
    ParameterExpression values = Expressions.parameter(Object[].class, "values");
    List<Type> classes = new ArrayList<>();
    List<Expression> arguments = new ArrayList<>();
    for (Expression operand : translator.translateList(call.getOperands())) {
      classes.add(Primitive.box(operand.getType()));
      arguments.add(Expressions.box(operand));
    }
    BlockBuilder block = new BlockBuilder();
    Expression value =
        RexToLixTranslator.translateProjects(
                RexProgram.create(inputType, List.of(body), null, (List<String>) null, rexBuilder),
                types,
                conformance,
                block,
                null,
                null,
                translator.getRoot(),
                (list, index, storage) ->
                    Expressions.convert_(
                        Expressions.arrayIndex(values, Expressions.constant(index)),
                        classes.get(index)),
                null)
            .get(0);
    block.add(Expressions.return_(null, Expressions.box(value)));
    Expression method =
        Expressions.new_(
            Part.class,
            List.of(),
            List.of(
                Expressions.methodDecl(
                    java.lang.reflect.Modifier.PUBLIC,
                    Object.class,
                    "apply",
                    List.of(values),
                    block.toBlock())));
    Expression result =
        Expressions.call(method, "apply", Expressions.newArrayInit(Object.class, arguments));
    return Expressions.convert_(result, Primitive.box(value.getType()));
  }
}
