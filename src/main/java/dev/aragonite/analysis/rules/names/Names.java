package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.OuterScope;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.NameBinder;
import dev.aragonite.plan.Scope;
import dev.aragonite.tree.NodeKind;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds names to an operator's input, and failing that to the queries around it. */
final class Names implements UnaryOperator<Expression> {
  private final Scope scope;
  private final AnalysisContext context;
  private final NameBinder binder;

  Names(Scope scope, AnalysisContext context) {
    this.scope = scope;
    this.context = context;
    this.binder = context.binder();
  }

  Scope scope() {
    return scope;
  }

  /** What the name means, or null if nothing has it. */
  @Nullable Expression bind(UnresolvedAttribute name) {
    Expression local = bindLocally(name);
    return local != null ? local : bindElsewhere(name);
  }

  /**
   * A function without parentheses comes before a column of the same name, unless that is quoted.
   */
  @Nullable Expression bindLocally(UnresolvedAttribute name) {
    Expression call = function(name);
    Expression bound = call != null ? call : binder.bind(name, scope);
    return bound == null ? null : context.reported(bound);
  }

  private @Nullable Expression function(UnresolvedAttribute name) {
    Expression call = context.functions().withoutParentheses(name);
    return call != null
            && context.config().has(Feature.COLUMNS_BEFORE_FUNCTIONS)
            && binder.bind(name, scope) != null
        ? null
        : call;
  }

  @Nullable Expression bindElsewhere(UnresolvedAttribute name) {
    Expression bound = null;
    Scope names = scope;
    OuterScope outer = context.outerScope();
    for (;
        bound == null && outer != null && !hidesOuterQueries(name, names);
        outer = outer.parent()) {
      names = outer.names();
      bound = asOuter(binder.bind(name, names));
    }
    if (bound == null
        && context.config().has(Feature.BUILT_PLANS_SEE_EARLIER_STEPS)
        && name.isBuilt()) {
      bound = binder.bind(name, scope.byOwnQualifiers());
    }
    if (bound == null) {
      bound = binder.bindToWildcard(name, scope);
    }
    for (outer = context.outerScope(); bound == null && outer != null; outer = outer.parent()) {
      bound = asOuter(binder.bindToWildcard(name, outer.names()));
    }
    return bound == null ? null : context.reported(bound);
  }

  /** The one column of the input that the name simply means, or null. */
  @Nullable Expression column(UnresolvedAttribute name) {
    return function(name) == null && binder.bind(name, scope) instanceof AttributeReference column
        ? column
        : null;
  }

  /** Binds each name in the expression that can be bound. */
  @Override
  public Expression apply(Expression expression) {
    return bindAll(expression, this::bind);
  }

  /** Replaces each name in the expression for which the lookup has a meaning. */
  Expression bindAll(
      Expression expression, Function<UnresolvedAttribute, @Nullable Expression> lookup) {
    return expression.transformUp(
        NodeKind.UNRESOLVED_ATTRIBUTE.bit(),
        node ->
            node instanceof UnresolvedAttribute name
                ? Objects.requireNonNullElse(lookup.apply(name), node)
                : node);
  }

  /** A relation hides those of the same name in outer queries, also for columns that it lacks. */
  private boolean hidesOuterQueries(UnresolvedAttribute name, Scope names) {
    return !name.isSimple()
        && !context.config().has(Feature.OUTER_RELATIONS_NOT_HIDDEN)
        && !names
            .relationsNamed(name.parts(), name.parts().size() - 1, context.resolver())
            .isEmpty();
  }

  static @Nullable Expression asOuter(@Nullable Expression bound) {
    return bound == null
        ? null
        : bound.transformUp(
            NodeKind.ATTRIBUTE.bit(),
            node -> node instanceof AttributeReference column ? new OuterReference(column) : node);
  }
}
