package dev.aragonite.calcite.translate;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** What the translators of one statement share. */
@API(status = API.Status.STABLE)
public interface Translation {
  Types types();

  Origin origin(SqlNode node);

  /** Translates a query. */
  LogicalPlan query(SqlNode query);

  /** Translates an item of FROM. */
  LogicalPlan relation(SqlNode item);

  /** Translates an expression. */
  Expression expression(SqlNode expression);

  default List<Expression> expressions(List<? extends SqlNode> nodes) {
    Expression[] translated = new Expression[nodes.size()];
    for (int i = 0; i < translated.length; i++) {
      translated[i] = expression(nodes.get(i));
    }
    return FixedList.wrap(translated);
  }

  /** Translates a name that can only be a column's, as in USING. */
  default UnresolvedAttribute column(SqlNode name) {
    return new UnresolvedAttribute(origin(name), ((SqlIdentifier) name).names, true);
  }

  /** The host's name for a select item that has none, if it gives one. */
  @Nullable String label(SqlNode item);

  /** Translates a sort key, with its direction. */
  SortOrder sortOrder(SqlNode key);

  /** Translates an expression that is a form of subquery, or a host's own; null for any other. */
  @Nullable Expression subquery(SqlNode expression);

  /** Notes one more level of nesting, and refuses the statement if that is past the limit. */
  void enter();

  void leave();

  /** The relation that a statement writes. */
  default LogicalPlan target(SqlNode table) {
    LogicalPlan plan = relation(table);
    return plan instanceof UnresolvedRelation name ? name.stored() : plan;
  }
}
