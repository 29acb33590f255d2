package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.tree.Caches;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.linq4j.tree.BlockStatement;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.FunctionExpression;
import org.apache.calcite.linq4j.tree.MemberDeclaration;
import org.apache.calcite.linq4j.tree.NewExpression;
import org.apache.calcite.linq4j.tree.Shuttle;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.runtime.Hook;
import org.jspecify.annotations.Nullable;

/**
 * Takes the small anonymous classes out of generated code, and compiles each shape of them once.
 * Most of a plan's code picks a key, copies some columns or tests one; with the column numbers
 * taken out, every plan has the same few such classes, and the JIT has compiled them already.
 */
final class Fragments extends Shuttle {
  private static final int MAX_SHAPES = 1_000;
  private static final Map<String, Part> SHAPES = Caches.bounded(MAX_SHAPES);

  private final Map<String, Object> stash;
  private int depth;

  /** The objects that stand in for the classes are put in the stash. */
  Fragments(Map<String, Object> stash) {
    this.stash = stash;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Shuttle preVisit(FunctionExpression function) {
    depth++;
    return this;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Expression visit(FunctionExpression function, BlockStatement body) {
    return --depth == 0 ? lift(function) : function;
  }

  @Override
  public Shuttle preVisit(NewExpression creation) {
    depth += creation.memberDeclarations == null ? 0 : 1;
    return this;
  }

  @Override
  public Expression visit(
      NewExpression creation,
      List<Expression> arguments,
      @Nullable List<MemberDeclaration> members) {
    if (members == null) {
      return super.visit(creation, arguments, null);
    }
    return --depth == 0 ? lift(creation) : creation;
  }

  private Expression lift(Expression original) {
    Fragment fragment =
        DeepStack.runPure(() -> Optional.ofNullable(Fragment.of(original))).orElse(null);
    if (fragment == null) {
      return original;
    }
    Hook.JAVA_PLAN.run(fragment.source());
    Part shape = SHAPES.get(fragment.source());
    if (shape == null) {
      shape = JavaCompiler.compile(Part.class, fragment.source());
      SHAPES.put(fragment.source(), shape);
    }
    Part maker = fragment.withNumbers(shape);
    Type type = Types.stripGenerics(original.getType());
    if (fragment.variables().isEmpty()) {
      return stashed(requireNonNull(maker.apply(new Object[0])), type);
    }
    List<Expression> values = fragment.variables();
    return Expressions.convert_(
        Expressions.call(
            stashed(maker, Part.class), "apply", Expressions.newArrayInit(Object.class, values)),
        type);
  }

  private Expression stashed(Object value, Type type) {
    return RunContext.stash(stash, value, type);
  }
}
