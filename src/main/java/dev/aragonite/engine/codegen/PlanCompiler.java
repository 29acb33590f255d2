package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.values.Implementations;
import dev.aragonite.diagnostic.AnalysisException;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.adapter.enumerable.EnumerableFilter;
import org.apache.calcite.adapter.enumerable.EnumerableProject;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.BlockStatement;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.util.BuiltInMethod;
import org.jspecify.annotations.Nullable;

/**
 * Turns each physical operator into a source of rows. The common ones are assembled as objects; any
 * other writes its Java, which is compiled as a class of its own.
 */
public final class PlanCompiler {
  private static final String SELF = "aragonite.compiler";

  /** Gives the rows of an operator without generating code, or null. */
  public interface Assembler {
    @Nullable RowSource assemble(RelNode operator, PlanCompiler compiler);
  }

  private final RelNode plan;
  private final SqlConformance conformance;
  private final Assembler assembler;
  private final Map<String, Object> stashed = new HashMap<>();
  private final IdentityHashMap<RelNode, RowSource> compiled = new IdentityHashMap<>();
  private final IdentityHashMap<BlockStatement, RowSource> readers = new IdentityHashMap<>();
  private final Deque<Correlate> laterals = new ArrayDeque<>();
  private @Nullable RexBuilder rexBuilder;

  PlanCompiler(RelNode plan, SqlConformance conformance, Assembler assembler) {
    this.plan = plan;
    this.conformance = conformance;
    this.assembler = assembler;
    stashed.put("_conformance", conformance);
    stashed.put(SELF, this);
  }

  /** The compiler that is running an implementor. */
  public static PlanCompiler of(EnumerableRelImplementor implementor) {
    return (PlanCompiler)
        requireNonNull(implementor.map.get(SELF), "this plan must be bound by Execution.bind");
  }

  public SqlConformance conformance() {
    return conformance;
  }

  /** The objects that the generated code looks up by name. */
  Map<String, Object> stashed() {
    Map<String, Object> objects = new HashMap<>(stashed);
    objects.remove(SELF);
    return objects;
  }

  /** Notes that some code only reads a source, so that it need not be compiled. */
  void noteReader(BlockStatement code, RowSource source) {
    readers.put(code, source);
  }

  public RowSource compile(RelNode operator) {
    RowSource source = compiled.get(operator);
    if (source == null) {
      Cancellation.check(operator.getCluster());
      try {
        source = assembler.assemble(operator, this);
        source = source != null ? source : generate(operator);
      } catch (AnalysisException | CalciteException | ArithmeticException aboutTheStatement) {
        throw aboutTheStatement;
      } catch (RuntimeException failure) {
        throw Refusals.cannotCompile(failure);
      }
      compiled.put(operator, source);
    }
    return source;
  }

  /** The right input of a lateral join, which finds the left row in its context. */
  public RowSource compileWithin(Correlate lateral) {
    laterals.push(lateral);
    RowSource source = compile(lateral.getRight());
    laterals.pop();
    return source;
  }

  private RowSource generate(RelNode operator) {
    if (rexBuilder == null) {
      rexBuilder =
          new RexBuilder(
              new RowsAsArrays((JavaTypeFactory) plan.getCluster().getTypeFactory(), plan));
    }
    EnumerableRelImplementor implementor = new EnumerableRelImplementor(rexBuilder, stashed);
    BlockBuilder block = new BlockBuilder();
    laterals.forEach(lateral -> declareVariable(lateral, implementor, block));
    // Asked for here, since the implementor would report a failure by printing the whole plan.
    EnumerableRel.Result result = RowFormats.implement(withOwnInputs(operator), implementor);
    RowSource source = readers.get(result.block);
    if (source == null) {
      block.add(block.append("rows", result.block));
      Written written = new Written(operator, implementor.result(result.physType, block.toBlock()));
      var members = LeanCode.of(implementor.implementRoot(written, EnumerableRel.Prefer.ANY));
      String code = DeepStack.runPure(() -> Expressions.toString(members, "\n", false));
      Hook.JAVA_PLAN.run(code);
      Bindable<?> unit = JavaCompiler.instantiate(JavaCompiler.compile(Bindable.class, code));
      // Calcite's aggregates run as soon as they are bound.
      source = context -> RowSource.lazily(() -> unit.bind(context));
    }
    RowSource rows = source;
    return context -> Cancellation.watch(rows.rows(context), context);
  }

  private static void declareVariable(
      Correlate lateral, EnumerableRelImplementor implementor, BlockBuilder block) {
    String name = lateral.getCorrelVariable();
    ParameterExpression row = Expressions.parameter(Object[].class, name);
    Expression value =
        Expressions.call(
            DataContext.ROOT, BuiltInMethod.DATA_CONTEXT_GET.method, Expressions.constant(name));
    block.add(Expressions.declare(Modifier.FINAL, row, Expressions.convert_(value, row.type)));
    PhysType arrays =
        PhysTypeImpl.of(
            implementor.getTypeFactory(),
            lateral.getLeft().getRowType(),
            JavaRowFormat.ARRAY,
            false);
    implementor.registerCorrelVariable(name, row, block, arrays);
  }

  /** The operator, with each input that can be a class of its own behind an edge. */
  private static RelNode withOwnInputs(RelNode operator) {
    return operator instanceof EnumerableStage
        ? operator
        : Plans.mapInputs(operator, input -> asInputOf(operator, input));
  }

  private static RelNode asInputOf(RelNode operator, RelNode input) {
    if (!(input instanceof EnumerableRel)) {
      return input;
    }
    // The right side of such a join reads a Java variable that the join declares.
    return operator instanceof BiRel join
            && !join.getVariablesSet().isEmpty()
            && input == join.getRight()
        ? Plans.transformUp(input, PlanCompiler::writable)
        : new EnumerableStage(input, false);
  }

  /** Calcite generates no code for a projection or a filter, but for a Calc. */
  private static RelNode writable(RelNode node) {
    if (!(node instanceof EnumerableProject || node instanceof EnumerableFilter)) {
      return node;
    }
    RelNode input = node.getInput(0);
    Implementations ours = new Implementations(node.getCluster());
    return EnumerableCalc.create(
        input,
        RexProgram.create(
            input.getRowType(),
            ours.apply(
                node instanceof Project project ? project.getProjects() : Plans.columns(input)),
            node instanceof Filter filter ? ours.apply(filter.getCondition()) : null,
            node.getRowType(),
            node.getCluster().getRexBuilder()));
  }

  /** An operator whose code has been written already. */
  private static final class Written extends SingleRel implements EnumerableRel {
    private final Result result;

    Written(RelNode node, Result result) {
      super(node.getCluster(), node.getTraitSet(), node);
      this.result = result;
    }

    @Override
    public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
      return result;
    }
  }
}
