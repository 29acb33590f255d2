package dev.aragonite.session;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.Tuple;
import dev.aragonite.expression.aggregate.GroupingConstruct;
import dev.aragonite.expression.window.FrameBound;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RecursiveUnion;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.View;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.Origin;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Refuses a query that would use a stored value for more than it is here: one that was not read, or
 * the order of a type that is only kept as text, such as an enum.
 */
final class StoredValues {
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

  /** What to check if a scanned column is read. */
  private final Map<ExprId, Runnable> unread = new HashMap<>();

  private StoredValues() {}

  static void checkRead(TableShape shape, int position) {
    TableShape.Column column = shape.columns.get(position);
    if (shape.table.isUnread(column)) {
      throw ErrorClass.UNKNOWN_ROWS
          .at(
              Origin.NONE,
              shape.table.name(),
              "column '"
                  + column.name()
                  + "' has a value that is not read, such as a time with microseconds")
          .withHelp("The other columns can be queried")
          .toException();
    }
  }

  private void read(List<? extends Expression> values) {
    for (Expression value : values) {
      if (value instanceof AttributeReference column && unread.containsKey(column.exprId())) {
        unread.get(column.exprId()).run();
      }
    }
  }

  static void check(LogicalPlan statement) {
    DeepStack.run(() -> new StoredValues().whole(statement));
  }

  /** Visits a plan all of whose columns are read. */
  private LogicalPlan whole(LogicalPlan plan) {
    read(visit(plan).output());
    return plan;
  }

  private LogicalPlan visit(LogicalPlan plan) {
    for (int i = 0; i < plan.children().size(); i++) {
      LogicalPlan child = plan.children().get(i);
      if (plan instanceof With with && i < with.ctes().size()) {
        ctes.put(with.ctes().get(i).id(), child);
      }
      visit(child);
      if (plan instanceof With || plan instanceof Distinct) {
        read(child.output());
      } else if (plan instanceof SetOperation || plan instanceof RecursiveUnion) {
        read(child.output());
        adopt(plan, child);
      }
    }
    if (plan instanceof View view) {
      adopt(plan, views.add(view.definition()) ? whole(view.definition()) : view.definition());
    } else if (plan instanceof CteReference reference) {
      adopt(plan, ctes.getOrDefault(reference.cte().id(), plan));
    } else if (plan instanceof TableScan scan) {
      TableShape shape = scan.table().unwrap(TableShape.class);
      for (int i = 0; shape != null && i < shape.columns.size(); i++) {
        int position = i;
        unread.put(plan.output().get(i).exprId(), () -> checkRead(shape, position));
        if (shape.columns.get(i).type() instanceof OpaqueType) {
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

  /** Whether the value may be an enum's: it comes from one, and not through a cast to text. */
  private boolean isEnum(Expression value) {
    read(List.of(value));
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
      hasEnum = whole(subquery.plan()).output().stream().anyMatch(this::isEnum);
    }
    if (value instanceof FrameBound
        || value instanceof WindowFrame
        || value instanceof WindowSpec
        || value instanceof GroupingConstruct
        || value instanceof Tuple) {
      // These only hold values, and have no type.
      return false;
    } else if (value.dataType() instanceof OpaqueType opaque
        && opaque.labels() != null
        && !orders(value)) {
      return true;
    } else if (hasEnum && orders(value)) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(
              value.origin(),
              "Ordering the values of an enum, or of another type that is kept as text,")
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
        && (SqlTypeUtil.isCharacter(value.dataType())
            || value.dataType().getSqlTypeName() == SqlTypeName.ANY)
        && !(value instanceof Cast cast && cast.mode() != Cast.Mode.IMPLICIT);
  }

  private static boolean orders(Expression value) {
    return value instanceof SortOrder
        || (value instanceof OperatorCall call && ORDERING.contains(call.operator().getKind()));
  }
}
