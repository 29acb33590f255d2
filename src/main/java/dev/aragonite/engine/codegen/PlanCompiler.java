package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.diagnostic.AnalysisException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.tree.ClassDeclaration;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.validate.SqlConformance;

/**
 * Has Calcite's operators write their Java, and compiles it. A long plan becomes several classes,
 * because a method holds 64 KB, and each operator copies the code of all those below it.
 */
public final class PlanCompiler {
  private static final String SELF = "aragonite.compiler";
  private static final int OPERATORS_IN_A_CLASS = 24;

  private final Map<String, Object> stashed = new HashMap<>();
  private final IdentityHashMap<RelNode, RowSource> compiled = new IdentityHashMap<>();

  private final OperatorExpressions expressions;

  private final RexBuilder rexBuilder;

  PlanCompiler(RelNode plan, SqlConformance conformance) {
    JavaTypeFactory types = (JavaTypeFactory) plan.getCluster().getTypeFactory();
    rexBuilder = new RexBuilder(new RowsAsArrays(types, plan));
    expressions =
        new OperatorExpressions(
            plan.getCluster(), rexBuilder, new Outlining(rexBuilder, conformance, stashed));
    stashed.put("_conformance", conformance);
    stashed.put(SELF, this);
  }

  /** The compiler that is running an implementor. */
  public static PlanCompiler of(EnumerableRelImplementor implementor) {
    return (PlanCompiler)
        requireNonNull(implementor.map.get(SELF), "this plan must be bound by Execution.bind");
  }

  /** The objects that the generated code looks up by name. */
  Map<String, Object> stashed() {
    Map<String, Object> objects = new HashMap<>(stashed);
    objects.remove(SELF);
    return objects;
  }

  public RowSource compile(RelNode plan) {
    RowSource source = compiled.get(plan);
    if (source == null) {
      Cancellation.check(plan.getCluster());
      try {
        Bindable<?> unit = JavaCompiler.compile(Bindable.class, generate(plan));
        source = unit::bind;
      } catch (AnalysisException | CalciteException | ArithmeticException aboutTheStatement) {
        throw aboutTheStatement;
      } catch (RuntimeException failure) {
        throw Refusals.cannotCompile(failure);
      }
      compiled.put(plan, source);
    }
    return source;
  }

  private String generate(RelNode plan) {
    EnumerableRelImplementor implementor = new EnumerableRelImplementor(rexBuilder, stashed);
    // Asked for here, since the implementor would report a failure by printing the whole plan.
    EnumerableRel.Result result = RowFormats.implement(prepare(plan, true).node, implementor);
    ClassDeclaration declaration =
        implementor.implementRoot(new Written(plan, result), EnumerableRel.Prefer.ANY);
    var lean = LeanCode.of(declaration, new Fragments(stashed));
    String members = DeepStack.runPure(() -> Expressions.toString(lean, "\n", false));
    Hook.JAVA_PLAN.run(members);
    return members;
  }

  private record Sized(RelNode node, int operators) {}

  /** Adds the edges between classes, and the checks for cancellation. */
  private Sized prepare(RelNode node, boolean mayCut) {
    if (node instanceof EnumerableStage) {
      return new Sized(node, 1);
    } else if (node.getInputs().stream().noneMatch(EnumerableRel.class::isInstance)) {
      return new Sized(node instanceof Values ? node : new Cancellation(node), 1);
    }
    List<RelNode> inputs = new ArrayList<>();
    // The loops of a window operator are written into the method itself.
    int operators = node instanceof Window ? OPERATORS_IN_A_CLASS / 2 : 1;
    for (RelNode input : node.getInputs()) {
      // The right side of a lateral join reads a Java variable that its parent declares.
      boolean free = mayCut && (inputs.isEmpty() || node.getVariablesSet().isEmpty());
      Sized sized = prepare(input, free);
      boolean cut =
          free && sized.operators > 1 && operators + sized.operators > OPERATORS_IN_A_CLASS;
      inputs.add(cut ? new EnumerableStage(input, false) : sized.node);
      operators += cut ? 1 : sized.operators;
    }
    RelNode copy = expressions.prepare(node.copy(node.getTraitSet(), inputs));
    boolean product = node instanceof Join join && join.analyzeCondition().leftKeys.isEmpty();
    return new Sized(product ? new Cancellation(copy) : copy, operators);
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
