package dev.aragonite.calcite.translate;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.aggregate.GroupingConstruct;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedOrdinal;
import dev.aragonite.expression.unresolved.UnresolvedRowCount;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.plan.unresolved.WithWindowDefinition;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Translates a SELECT into one operator for each clause. */
final class SelectTranslator {
  private final Translation translation;
  private final ExpressionTranslator expressions;
  private final FromTranslator from;

  SelectTranslator(Translation translation, ExpressionTranslator expressions, FromTranslator from) {
    this.translation = translation;
    this.expressions = expressions;
    this.from = from;
  }

  static boolean isOrdered(SqlSelect select) {
    return select.hasOrderBy() || select.getOffset() != null || select.getFetch() != null;
  }

  /**
   * Translates a SELECT.
   *
   * @param orderBy the ORDER BY, OFFSET and FETCH that the parser has put around it
   */
  LogicalPlan translate(SqlSelect select, @Nullable SqlOrderBy orderBy) {
    if (DistinctOn.isIn(select)) {
      return DistinctOn.translate(select, orderBy, translation);
    }
    Origin origin = translation.origin(select);
    LogicalPlan plan =
        select.getFrom() == null ? new OneRowRelation(origin) : from.translate(select.getFrom());
    plan = filter(Filter.Clause.WHERE, select.getWhere(), plan);
    if (select.getGroup() != null) {
      plan =
          new UnresolvedAggregate(
              translation.origin(select.getGroup()),
              groupingKeys(select.getGroup()),
              LaterFeatures.hasByClause(select),
              plan);
    } else if (select.getHaving() != null) {
      plan = new UnresolvedAggregate(translation.origin(select.getHaving()), List.of(), plan);
    }
    plan = filter(Filter.Clause.HAVING, select.getHaving(), plan);
    plan = filter(Filter.Clause.QUALIFY, select.getQualify(), plan);
    SqlNodeList written = select.getSelectList();
    Expression[] items = new Expression[written.size()];
    for (int i = 0; i < items.length; i++) {
      items[i] = item(written.get(i));
    }
    plan = new Project(origin, FixedList.wrap(items), plan);
    if (select.isDistinct()) {
      plan = new Distinct(origin, plan);
    }
    if (orderBy != null) {
      plan = sort(orderBy, orderBy.orderList, orderBy.offset, orderBy.fetch, plan);
    } else if (isOrdered(select)) {
      plan = sort(select, select.getOrderList(), select.getOffset(), select.getFetch(), plan);
    }
    plan = select.getWindowList().isEmpty() ? plan : windowClause(select.getWindowList(), plan);
    return HintTranslator.over(plan, select.getHints(), translation);
  }

  private LogicalPlan filter(Filter.Clause clause, @Nullable SqlNode condition, LogicalPlan child) {
    if (condition == null) {
      return child;
    }
    Expression translated = translation.expression(condition);
    return new Filter(translated.origin(), clause, translated, child);
  }

  private Expression item(SqlNode item) {
    if (item.getKind() == SqlKind.AS) {
      return expressions.alias((SqlCall) item);
    } else if (LaterFeatures.isStarExclude(item) || LaterFeatures.isStarReplace(item)) {
      return new ConstructTranslator(translation)
          .star((SqlCall) item, LaterFeatures.isStarReplace(item));
    }
    Expression value = translation.expression(item);
    if (value instanceof UnresolvedStar) {
      return value;
    }
    return value instanceof UnresolvedAttribute
        ? new UnresolvedAlias(value)
        : new UnresolvedAlias(value, translation.label(item));
  }

  private List<Expression> groupingKeys(List<SqlNode> keys) {
    Expression[] translated = new Expression[keys.size()];
    for (int i = 0; i < translated.length; i++) {
      translated[i] = groupingKey(keys.get(i));
    }
    return FixedList.wrap(translated);
  }

  private Expression groupingKey(SqlNode key) {

    GroupingConstruct.Form form =
        switch (key.getKind()) {
          case ROLLUP -> GroupingConstruct.Form.ROLLUP;
          case CUBE -> GroupingConstruct.Form.CUBE;
          case GROUPING_SETS -> GroupingConstruct.Form.GROUPING_SETS;
          case GROUP_BY_DISTINCT -> GroupingConstruct.Form.DISTINCT;
          case ROW -> GroupingConstruct.Form.KEYS;
          default ->
              key instanceof SqlNodeList
                  ? GroupingConstruct.Form.KEYS
                  : Construct.of(key) == Construct.KEYS_AND_SETS
                      ? GroupingConstruct.Form.KEYS_AND_SETS
                      : null;
        };
    if (form == null) {
      return ordinalOrValue(translation.expression(key));
    }
    List<SqlNode> parts = key instanceof SqlNodeList list ? list : ((SqlCall) key).getOperandList();
    return new GroupingConstruct(translation.origin(key), form, groupingKeys(parts));
  }

  private static Expression ordinalOrValue(Expression key) {
    return key instanceof Literal literal
            && literal.value() instanceof BigDecimal number
            && (literal.dataType().getSqlTypeName() == SqlTypeName.INTEGER
                || (SqlTypeUtil.isIntType(literal.dataType())
                    && number.longValue() != number.intValue()))
        ? new UnresolvedOrdinal(number.longValue(), literal)
        : key;
  }

  LogicalPlan sort(
      SqlNode clause,
      @Nullable List<SqlNode> keys,
      @Nullable SqlNode offset,
      @Nullable SqlNode fetch,
      LogicalPlan child) {
    Expression[] order = new Expression[keys == null ? 0 : keys.size()];
    for (int i = 0; keys != null && i < order.length; i++) {
      SortOrder key = expressions.sortOrder(keys.get(i));
      order[i] = key.child() instanceof Literal ? key.withChild(ordinalOrValue(key.child())) : key;
    }
    return new Sort(
        translation.origin(clause),
        FixedList.wrap(order),
        rowCount(offset),
        rowCount(fetch),
        child);
  }

  private @Nullable Expression rowCount(@Nullable SqlNode written) {
    Expression count = written == null ? null : translation.expression(written);
    return count == null
            || count instanceof Parameter
            || (count instanceof Literal literal
                && literal.dataType().getSqlTypeName() == SqlTypeName.INTEGER
                && literal.value() instanceof BigDecimal number
                && number.signum() >= 0)
        ? count
        : new UnresolvedRowCount(count);
  }

  private LogicalPlan windowClause(SqlNodeList windows, LogicalPlan select) {
    List<String> names = new ArrayList<>();
    List<Expression> specs = new ArrayList<>();
    for (SqlNode node : windows) {
      SqlWindow window = (SqlWindow) node;
      names.add(requireNonNull(window.getDeclName()).toString());
      specs.add(expressions.window(window));
    }
    return new WithWindowDefinition(translation.origin(windows), names, specs, select);
  }
}
