package dev.aragonite.session;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RecursiveUnion;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.View;
import dev.aragonite.plan.unresolved.With;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Refuses a query that would order the values of an enum. They are kept as text, but their order is
 * that in which they were declared.
 */
final class EnumOrder {
  private static final Set<SqlKind> ORDERING =
      EnumSet.of(
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL,
          SqlKind.BETWEEN,
          SqlKind.MIN,
          SqlKind.MAX,
          SqlKind.GREATEST,
          SqlKind.LEAST);

  private final Set<ExprId> enums = new HashSet<>();
  private final Map<ExprId, LogicalPlan> ctes = new HashMap<>();
  private final Set<LogicalPlan> views = Sets.newIdentityHashSet();

  private EnumOrder() {}

  static void check(LogicalPlan statement) {
    DeepStack.run(() -> new EnumOrder().visit(statement));
  }

  private LogicalPlan visit(LogicalPlan plan) {
    for (int i = 0; i < plan.children().size(); i++) {
      LogicalPlan child = plan.children().get(i);
      if (plan instanceof With with && i < with.ctes().size()) {
        ctes.put(with.ctes().get(i).id(), child);
      }
      visit(child);
      if (plan instanceof SetOperation || plan instanceof RecursiveUnion) {
        adopt(plan, child);
      }
    }
    if (plan instanceof View view) {
      adopt(plan, views.add(view.definition()) ? visit(view.definition()) : view.definition());
    } else if (plan instanceof CteReference reference) {
      adopt(plan, ctes.getOrDefault(reference.cte().id(), plan));
    } else if (plan instanceof TableScan scan) {
      TableShape shape = scan.table().unwrap(TableShape.class);
      for (int i = 0; shape != null && i < shape.columns.size(); i++) {
        if (shape.columns.get(i).labels() != null) {
          enums.add(plan.output().get(i).exprId());
        }
      }
    }
    plan.expressions().forEach(this::isEnum);
    return plan;
  }

  private void adopt(LogicalPlan plan, LogicalPlan source) {
    for (int i = 0; i < plan.output().size(); i++) {
      if (enums.contains(source.output().get(i).exprId())) {
        enums.add(plan.output().get(i).exprId());
      }
    }
  }

  /** Whether the value may be an enum's: it is text that comes from one, and not through a cast. */
  private boolean isEnum(Expression value) {
    boolean hasEnum = false;
    for (Expression child : value.children()) {
      hasEnum |= isEnum(child);
    }
    if (value instanceof Subquery subquery) {
      for (int i = 0; i < subquery.parameters().size(); i++) {
        if (isEnum(subquery.outerValues().get(i))) {
          enums.add(subquery.parameters().get(i));
        }
      }
      hasEnum = visit(subquery.plan()).output().stream().anyMatch(this::isEnum);
    }
    if (hasEnum && orders(value)) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(value.origin(), "Ordering the values of an enum")
          .withHelp("Cast them to text, or number them with CASE")
          .toException();
    } else if (hasEnum && value instanceof Alias alias) {
      enums.add(alias.exprId());
    } else if (value instanceof AttributeReference column) {
      return enums.contains(column.exprId());
    } else if (value instanceof OuterReference outer) {
      return enums.contains(outer.exprId());
    }
    return hasEnum
        && SqlTypeUtil.isCharacter(value.dataType())
        && !(value instanceof Cast cast && cast.mode() != Cast.Mode.IMPLICIT);
  }

  private static boolean orders(Expression value) {
    return value instanceof SortOrder
        || (value instanceof OperatorCall call && ORDERING.contains(call.operator().getKind()));
  }
}
