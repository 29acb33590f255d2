package dev.aragonite.analysis.rules.aggregate;

import com.google.common.collect.Sets;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.NodeKind;
import java.util.Set;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlAbstractGroupFunction;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an aggregate or window call that lacks a clause which its function needs, or has one
 * which it does not take.
 *
 * <pre>
 * Project [RANK()]   =>   Project [ErrorExpression(INVALID_CALL)]
 * </pre>
 */
public final class CheckAggregateClauses extends ExpressionRule<AggregateCall> {
  /** The functions for which a NULL argument is the same as no row. */
  private static final Set<SqlKind> SKIP_NULLS =
      Sets.immutableEnumSet(
          SqlKind.COUNT,
          SqlKind.SUM,
          SqlKind.SUM0,
          SqlKind.MIN,
          SqlKind.MAX,
          SqlKind.AVG,
          SqlKind.STDDEV_POP,
          SqlKind.STDDEV_SAMP,
          SqlKind.VAR_POP,
          SqlKind.VAR_SAMP,
          SqlKind.COVAR_POP,
          SqlKind.COVAR_SAMP,
          SqlKind.REGR_COUNT,
          SqlKind.REGR_SXX,
          SqlKind.REGR_SYY,
          SqlKind.BIT_AND,
          SqlKind.BIT_OR,
          SqlKind.BIT_XOR,
          SqlKind.LISTAGG);

  public CheckAggregateClauses() {
    super(AggregateCall.class, NodeKind.ELABORATE_AGGREGATE);
  }

  @Override
  protected Expression apply(AggregateCall call, AnalysisContext context) {
    if (call.resolved() || !call.childrenResolved()) {
      return call;
    }
    String name = call.function().getName();
    String complaint = complaintAbout(call);
    if (complaint != null) {
      return context.reject(call, ErrorClass.INVALID_CALL, name, complaint);
    }
    String clause = call.modifiers().windowed() ? clauseThatWindowsLack(call) : null;
    return clause == null
        ? call.checked()
        : context.reject(
            call, ErrorClass.UNSUPPORTED_FEATURE, name + " with both " + clause + " and OVER");
  }

  private static @Nullable String complaintAbout(AggregateCall call) {
    SqlAggFunction function = call.function();
    CallModifiers modifiers = call.modifiers();
    if (function.requiresOver() && !modifiers.windowed()) {
      return "needs an OVER clause";
    } else if (modifiers.windowed() && function instanceof SqlAbstractGroupFunction) {
      return "cannot have OVER";
    } else if (modifiers.distinct() && !function.isQuantifierAllowed()) {
      return "cannot have DISTINCT";
    } else if (modifiers.ignoreNulls() != null && !function.allowsNullTreatment()) {
      return "cannot have IGNORE NULLS or RESPECT NULLS";
    } else if (!function.allowsFilter() && has(call, CallClause.Role.FILTER)) {
      return "cannot have FILTER";
    } else if (!has(call, CallClause.Role.WITHIN_GROUP)) {
      return function.requiresGroupOrder() == Optionality.MANDATORY
          ? "needs a WITHIN GROUP clause"
          : null;
    }
    return function.requiresGroupOrder() == Optionality.FORBIDDEN
            && function.getSyntax() != SqlSyntax.ORDERED_FUNCTION
        ? "cannot have WITHIN GROUP"
        : null;
  }

  private static @Nullable String clauseThatWindowsLack(AggregateCall call) {
    if (has(call, CallClause.Role.FILTER)
        && !SKIP_NULLS.contains(AggregateCall.unabbreviated(call.function()).getKind())) {
      return "FILTER";
    } else if (has(call, CallClause.Role.WITHIN_GROUP)
        && call.function().requiresGroupOrder() != Optionality.IGNORED) {
      return "WITHIN GROUP";
    }
    return has(call, CallClause.Role.WITHIN_DISTINCT) ? "WITHIN DISTINCT" : null;
  }

  private static boolean has(AggregateCall call, CallClause.Role role) {
    return !CallClause.operandsOf(call, role).isEmpty();
  }
}
