package dev.aragonite.engine.formula;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Equivalence;
import com.google.common.collect.Lists;
import dev.aragonite.engine.codegen.JavaCompiler;
import dev.aragonite.engine.codegen.LeanCode;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.tree.Caches;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.AggContext;
import org.apache.calcite.adapter.enumerable.AggImplementor;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator.InputGetter;
import org.apache.calcite.adapter.enumerable.impl.AggAddContextImpl;
import org.apache.calcite.adapter.enumerable.impl.AggResultContextImpl;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.JavaRecordType;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Blocks;
import org.apache.calcite.linq4j.tree.ClassDeclaration;
import org.apache.calcite.linq4j.tree.ClassDeclarationFinder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.FieldDeclaration;
import org.apache.calcite.linq4j.tree.MemberDeclaration;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.linq4j.tree.Statement;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Has Calcite write the class for a call, and compiles each such class once. The class reads its
 * operands from other formulas, so it serves every call of that operator on those types.
 */
final class Shapes {
  private static final int MOST_CLASSES = 2_000;
  private static final ParameterExpression FRAME = Expressions.parameter(Frame.class, "frame");
  private static final ParameterExpression OPERANDS =
      Expressions.parameter(Formula[].class, "operands");

  /** Many calls have the same code, such as comparisons of strings of any length. */
  private static final Map<String, Shape> BY_SOURCE = Caches.bounded(MOST_CLASSES);

  private static final Map<List<Object>, Shape> BY_CALL = Caches.bounded(MOST_CLASSES * 4);

  private record Shape(String source, Class<? extends Generated> type) {
    Generated newInstance(List<Formula> operands) {
      Generated instance = JavaCompiler.instantiate(type);
      instance.operands = operands.toArray(Formula[]::new);
      return instance;
    }

    Formula formula(List<Formula> operands) {
      try {
        return (Formula) newInstance(operands);
      } catch (RuntimeException ofAConstant) {
        // Calcite computes a call on literals at once, but it may fail only if a row gets that far.
        return frame -> ((Formula) newInstance(operands)).of(frame);
      }
    }
  }

  private final JavaTypeFactory host;
  private final SqlConformance conformance;

  Shapes(JavaTypeFactory host, SqlConformance conformance) {
    this.host = host;
    this.conformance = conformance;
  }

  /** Calcite would declare a struct as a record class that nothing defines. */
  private static final class AnyStructs extends JavaTypeFactoryImpl {
    private final JavaTypeFactory host;

    AnyStructs(JavaTypeFactory host) {
      super(host.getTypeSystem());
      this.host = host;
    }

    @Override
    public Type getJavaClass(RelDataType type) {
      return type.isStruct() && !(type instanceof JavaRecordType)
          ? Object.class
          : host.getJavaClass(type);
    }
  }

  /**
   * The formula for an expression that reads the operands as its columns.
   *
   * @param identity equal for any two expressions whose code is the same
   */
  Formula call(
      RexNode expression,
      List<Object> identity,
      List<RelDataType> operandTypes,
      List<Formula> operands) {
    return known(
            identity,
            () ->
                shape(
                    Generated.Call.class,
                    List.of(),
                    List.of(scalarMethod(expression, operandTypes))))
        .formula(operands);
  }

  private Shape known(List<Object> identity, Supplier<Shape> writer) {
    List<Object> key = List.of(identity, host.getTypeSystem(), conformance);
    Shape shape = BY_CALL.get(key);
    if (shape == null) {
      shape = writer.get();
      BY_CALL.put(key, shape);
    }
    Hook.JAVA_PLAN.run(shape.source);
    return shape;
  }

  private MemberDeclaration scalarMethod(RexNode expression, List<RelDataType> operandTypes) {
    JavaTypeFactory types = new AnyStructs(host);
    RexBuilder builder = new RexBuilder(types);
    BlockBuilder block = new BlockBuilder();
    RelDataType input =
        types.createStructType(operandTypes, operandTypes.stream().map(type -> "operand").toList());
    Expression value =
        RexToLixTranslator.translateProjects(
                RexProgram.create(input, List.of(expression), null, List.of("value"), builder),
                types,
                conformance,
                block,
                null,
                null,
                DataContext.ROOT,
                readOperands(block, operandTypes, types),
                null)
            .get(0);
    block.add(Expressions.return_(null, Expressions.box(value)));
    return method(Object.class, "of", block);
  }

  Generated.Accumulator aggregate(
      AggregateCall call, List<RelDataType> operandTypes, List<Formula> operands) {
    SqlAggFunction function = call.getAggregation();
    List<Object> identity =
        List.of(
            function.getClass(),
            function instanceof SqlUserDefinedAggFunction own
                ? own.function
                : Equivalence.identity().wrap(function),
            call.getType(),
            call.rexList,
            call.ignoreNulls(),
            operandTypes,
            operandTypes.stream().map(Object::getClass).toList());
    return (Generated.Accumulator)
        known(identity, () -> accumulator(call, operandTypes)).newInstance(operands);
  }

  private Shape accumulator(AggregateCall call, List<RelDataType> operandTypes) {
    JavaTypeFactory types = new AnyStructs(host);
    AggImplementor implementor = RexImpTable.INSTANCE.get(call.getAggregation(), false);
    if (implementor == null) {
      throw Refusals.unsupported("Running the aggregate function " + call.getAggregation());
    }
    AggContext context = new UngroupedCall(call, operandTypes, types);
    List<Expression> state = new ArrayList<>();
    List<MemberDeclaration> fields = new ArrayList<>();
    for (Type type : implementor.getStateType(context)) {
      ParameterExpression field = Expressions.parameter(type, "$state" + state.size());
      state.add(field);
      fields.add(Expressions.fieldDecl(0, field));
    }
    PhysType noKey = PhysTypeImpl.of(types, types.builder().build(), JavaRowFormat.LIST);

    BlockBuilder reset = new BlockBuilder();
    if (!state.isEmpty()) {
      implementor.implementReset(
          context, new AggResultContextImpl(reset, call, state, null, noKey));
    }
    BlockBuilder add = new BlockBuilder();
    InputGetter row = readOperands(add, operandTypes, types);
    implementor.implementAdd(
        context,
        new AggAddContextImpl(add, state) {
          @Override
          public List<RexNode> rexArguments() {
            return IntStream.range(0, operandTypes.size())
                .<RexNode>mapToObj(i -> new RexInputRef(i, operandTypes.get(i)))
                .toList();
          }

          @Override
          public @Nullable RexNode rexFilterArgument() {
            return null;
          }

          @Override
          public RexToLixTranslator rowTranslator() {
            return RexToLixTranslator.forAggregation(types, currentBlock(), row, conformance);
          }
        });
    BlockBuilder result = new BlockBuilder();
    Expression value =
        implementor.implementResult(
            context, new AggResultContextImpl(result, call, state, null, noKey));
    result.add(Expressions.return_(null, Expressions.box(value)));

    // The tree cannot name the class that it will be; a name is written as it is given.
    Expression another =
        Expressions.parameter(Generated.Accumulator.class, "new " + JavaCompiler.CLASS_NAME + "()");
    List<MemberDeclaration> methods =
        List.of(
            Expressions.methodDecl(
                Modifier.PUBLIC,
                another.type,
                "another",
                List.of(),
                Blocks.toFunctionBlock(another)),
            method(void.class, "reset", reset),
            method(void.class, "add", add),
            method(Object.class, "result", result));
    return shape(Generated.Accumulator.class, fields, methods);
  }

  private record UngroupedCall(
      AggregateCall call, List<RelDataType> parameterRelTypes, JavaTypeFactory types)
      implements AggContext {
    @Override
    public SqlAggFunction aggregation() {
      return call.getAggregation();
    }

    @Override
    public RelDataType returnRelType() {
      return call.getType();
    }

    @Override
    public Type returnType() {
      return types.getJavaClass(call.getType());
    }

    @Override
    public List<Type> parameterTypes() {
      return Lists.transform(parameterRelTypes, types::getJavaClass);
    }

    @Override
    public List<Integer> keyOrdinals() {
      return List.of();
    }

    @Override
    public List<RelDataType> keyRelTypes() {
      return List.of();
    }

    @Override
    public List<Type> keyTypes() {
      return List.of();
    }

    @Override
    public List<ImmutableBitSet> groupSets() {
      return List.of(ImmutableBitSet.of());
    }
  }

  /** Computes each operand once, in order. */
  private static InputGetter readOperands(
      BlockBuilder block, List<RelDataType> operandTypes, JavaTypeFactory types) {
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < operandTypes.size(); i++) {
      // Calcite's optimizer does not move a variable whose name starts with an underscore.
      ParameterExpression value = Expressions.parameter(Object.class, "_operand" + i);
      Expression operand = Expressions.arrayIndex(OPERANDS, Expressions.constant(i));
      block.add(
          Expressions.declare(Modifier.FINAL, value, Expressions.call(FRAME, "valueOf", operand)));
      values.add(value);
    }
    return (list, index, storage) ->
        EnumUtils.convert(
            values.get(index),
            storage == null ? types.getJavaClass(operandTypes.get(index)) : storage);
  }

  private static MemberDeclaration method(Type result, String name, BlockBuilder body) {
    Expression context = Expressions.call(Generated.class, "contextOf", FRAME);
    List<Statement> statements = new ArrayList<>(body.toBlock().statements);
    statements.add(0, Expressions.declare(Modifier.FINAL, DataContext.ROOT, context));
    return Expressions.methodDecl(
        Modifier.PUBLIC, result, name, List.of(FRAME), Expressions.block(statements));
  }

  private static Shape shape(
      Class<? extends Generated> parent,
      List<MemberDeclaration> fields,
      List<MemberDeclaration> methods) {
    ClassDeclaration written =
        Expressions.classDecl(0, JavaCompiler.CLASS_NAME, parent, List.of(), methods);
    List<MemberDeclaration> members = new ArrayList<>(fields);
    for (MemberDeclaration member :
        requireNonNull(written.accept(ClassDeclarationFinder.create()).memberDeclarations)) {
      // What Calcite makes once for a class, such as RAND's generator, is made once for each call.
      members.add(
          member instanceof FieldDeclaration field
              ? Expressions.fieldDecl(Modifier.FINAL, field.parameter, field.initializer)
              : LeanCode.of(member));
    }
    String source = Expressions.toString(members, "\n", false);
    Shape shape = BY_SOURCE.get(source);
    if (shape == null) {
      shape = new Shape(source, JavaCompiler.compile(parent, source));
      BY_SOURCE.put(source, shape);
    }
    return shape;
  }
}
