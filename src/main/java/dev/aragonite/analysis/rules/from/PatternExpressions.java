package dev.aragonite.analysis.rules.from;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.PatternReference;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.from.MatchOptions;
import dev.aragonite.tree.NodeKind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites and checks the conditions and measures of MATCH_RECOGNIZE, before their names are bound.
 *
 * @param variables each variable's spelling, by the resolver's key
 */
record PatternExpressions(
    Map<String, String> variables, MatchOptions options, AnalysisContext context) {
  /** What an expression is inside of. A call may only be inside one that comes before it here. */
  private enum Level {
    TOP,
    AGGREGATE,
    PREV_OR_NEXT,
    FIRST_OR_LAST
  }

  /**
   * Where an expression stands.
   *
   * @param defined the variable whose condition it is in; null in a measure
   * @param mayLackRow whether the row may be missing even in a match that has the variable
   */
  private record Place(@Nullable String defined, Level level, boolean mayLackRow) {}

  Expression definition(Alias definition) {
    String variable = requireNonNull(variables.get(context.resolver().key(definition.name())));
    return new Alias(
        definition.origin(),
        rewrite(definition.child(), new Place(variable, Level.TOP, true)),
        variable,
        definition.exprId());
  }

  Expression measure(Alias measure) {
    Expression value = rewrite(measure.child(), new Place(null, Level.TOP, false));
    SqlKind kind = kindOf(value);
    boolean isMarked = kind == SqlKind.FINAL || (kind == SqlKind.RUNNING && options.allRows());
    return measure.withChild(
        isMarked
            ? value
            : UnresolvedFunction.of(
                value.origin(),
                options.allRows() ? SqlStdOperatorTable.RUNNING : SqlStdOperatorTable.FINAL,
                value));
  }

  private static SqlKind kindOf(Expression expression) {
    return expression instanceof UnresolvedFunction call && call.operator() != null
        ? call.operator().getKind()
        : SqlKind.OTHER;
  }

  private Expression rewrite(Expression node, Place place) {
    if (node instanceof UnresolvedAttribute name) {
      String variable =
          name.isSimple() ? null : variables.get(context.resolver().key(name.parts().get(0)));
      return variable == null
          ? reference(node, PatternReference.ANY_ROW, name, place)
          : reference(
              node,
              variable,
              new UnresolvedAttribute(name.origin(), Util.skip(name.parts()), true),
              place);
    } else if (node instanceof UnresolvedStar star
        && star.target().size() == 1
        && place.level() == Level.AGGREGATE) {
      String variable = variables.get(context.resolver().key(star.target().get(0)));
      return variable == null ? node : reference(node, variable, star, place);
    } else if (node instanceof Subquery
        || node instanceof WindowExpression
        || node instanceof CallClause) {
      return context.reject(
          node,
          ErrorClass.UNSUPPORTED_FEATURE,
          "In MATCH_RECOGNIZE, a subquery, OVER or a clause of an aggregate function");
    }
    return node instanceof UnresolvedFunction call
        ? call(call, place)
        : node.mapChildren(child -> rewrite(child, place));
  }

  private Expression reference(Expression written, String variable, Expression value, Place place) {
    boolean anyRow = variable.equals(PatternReference.ANY_ROW);
    List<String> members = options.subsets().getOrDefault(variable, List.of(variable));
    boolean sure =
        !place.mayLackRow()
            && (anyRow || !options.allRows())
            && options.pattern().alwaysMatches(name -> anyRow || members.contains(name));
    Expression reference =
        new PatternReference(written.origin(), variable, value, sure ? null : context.types());
    if (place.defined() == null || place.level() != Level.TOP) {
      return reference;
    }
    return UnresolvedFunction.of(
        written.origin(),
        variable.equals(place.defined()) ? SqlStdOperatorTable.PREV : SqlStdOperatorTable.LAST,
        reference,
        Literal.of(0, context.types()));
  }

  private Expression call(UnresolvedFunction call, Place place) {
    SqlKind kind = kindOf(call);
    Level level =
        switch (kind) {
          case PREV, NEXT -> Level.PREV_OR_NEXT;
          case FIRST, LAST -> Level.FIRST_OR_LAST;
          default -> context.functions().isAggregate(call) ? Level.AGGREGATE : Level.TOP;
        };
    String problem = problemOf(call, level, place);
    if (problem != null) {
      return context.reject(call, ErrorClass.INVALID_CALL, String.join(".", call.name()), problem);
    } else if (level == Level.TOP) {
      return call.mapChildren(child -> rewrite(child, place));
    }
    boolean moves =
        level != Level.AGGREGATE
            && !(call.children().get(1) instanceof Literal offset
                && offset.value() instanceof BigDecimal rows
                && rows.signum() == 0);
    Expression rewritten =
        call.mapChildren(
            child ->
                rewrite(child, new Place(place.defined(), level, place.mayLackRow() || moves)));
    long named =
        rewritten.collect(PatternReference.class).stream()
            .map(PatternReference::variable)
            .distinct()
            .count();
    boolean needsNone =
        level == Level.AGGREGATE
            || rewritten.contains(NodeKind.ERROR)
            || rewritten.find(node -> kindOf(node) == SqlKind.CLASSIFIER).isPresent();
    if (named == 0 && !needsNone && !moves) {
      return rewritten.children().get(0);
    }
    return named == 1 || (named == 0 && needsNone)
        ? rewritten
        : context.reject(
            call,
            ErrorClass.INVALID_CALL,
            String.join(".", call.name()),
            "must read the rows of exactly one pattern variable");
  }

  private static @Nullable String problemOf(UnresolvedFunction call, Level level, Place place) {
    SqlKind kind = kindOf(call);
    if ((kind == SqlKind.RUNNING || kind == SqlKind.FINAL) && place.defined() != null) {
      return "is not allowed in DEFINE";
    } else if (level == Level.PREV_OR_NEXT && place.defined() == null) {
      return "is not allowed in MEASURES";
    } else if (call.modifiers().distinct()) {
      return "cannot have DISTINCT in MATCH_RECOGNIZE";
    }
    boolean nests =
        level == Level.TOP
            || level.compareTo(place.level()) > 0
            || (level == Level.PREV_OR_NEXT && place.level() == level);
    return nests ? null : "cannot be inside this navigation or aggregate function";
  }
}
