package dev.aragonite.analysis.rules.names;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.Retyping;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.HigherOrderFunction;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.ReusedPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Binds columns and nested fields, expands stars, and knows functions that are written without
 * parentheses. A name that may mean a select item is left for the rule of its clause. The right
 * side of a self-join or a set operation that was bound before gets fresh ids.
 *
 * <pre>
 * Project [*, 'e.info.age]                 Project [id#1, info#2, info#2.age]
 * +- SubqueryAlias e                =>     +- SubqueryAlias e
 *    +- TableScan emp [id#1, info#2]          +- TableScan emp [id#1, info#2]
 * </pre>
 */
public final class ResolveReferences extends AnalyzerRule<LogicalPlan> {
  public ResolveReferences() {
    super(
        LogicalPlan.class,
        NodeKind.UNRESOLVED_ATTRIBUTE,
        NodeKind.STAR,
        NodeKind.UNRESOLVED_FIELD,
        NodeKind.REUSED_PLAN,
        NodeKind.BOUND_COLUMN);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan operator, AnalysisContext context) {
    if (operator instanceof ReusedPlan right) {
      return right.clashes() ? FreshIds.of(right.child()) : right.child();
    }
    // A call must not be typed on the word of another plan that its operand is never NULL.
    LogicalPlan plan =
        operator.holds(NodeKind.BOUND_COLUMN) && !operator.expressionsResolved()
            ? Retyping.columnsAsGiven(operator)
            : operator;
    Scope scope = plan.inputScope();
    if (plan.holds(NodeKind.STAR) && plan instanceof Project select) {
      List<Expression> items = StarExpansion.ofSelectList(select.items(), scope, context);
      plan = items == select.items() ? plan : new Project(plan.origin(), items, select.child());
    }
    if (plan.holds(NodeKind.STAR)
        && !(plan instanceof Sort sort && SelectBlock.selectListOf(sort) != null)) {
      plan =
          plan.transformExpressionsUp(
              NodeKind.STAR, node -> StarExpansion.inCall(node, scope, context));
    }
    if (plan.holds(NodeKind.UNRESOLVED_ATTRIBUTE)) {
      if (!context.conformance().allowQualifyingCommonColumn()
          && (plan instanceof Project || plan instanceof UnresolvedAggregate)) {
        plan =
            plan.transformExpressionsUp(
                NodeKind.UNRESOLVED_ATTRIBUTE, node -> refuseQualifiedKey(node, scope, context));
      }
      plan = bindNames(plan, new Names(scope, context), context);
    }
    return plan.holds(NodeKind.UNRESOLVED_FIELD)
        ? plan.transformExpressionsUp(NodeKind.UNRESOLVED_FIELD, node -> bindField(node, context))
        : plan;
  }

  private static Expression refuseQualifiedKey(
      Expression node, Scope scope, AnalysisContext context) {
    if (node instanceof UnresolvedAttribute name
        && !name.isSimple()
        && context.binder().bind(name, scope) instanceof Attribute column
        && scope.relations().stream()
            .anyMatch(relation -> relation.merged().contains(column.exprId()))) {
      return context.reject(
          name,
          ErrorClass.INVALID_JOIN,
          "In this conformance, '"
              + name.name()
              + "' takes no qualifier, because USING or NATURAL has merged it");
    }
    return node;
  }

  private static LogicalPlan bindNames(LogicalPlan plan, Names names, AnalysisContext context) {
    if (plan instanceof Sort sort && isByAll(sort, context)) {
      SortOrder all = (SortOrder) sort.order().get(0);
      return sort.withOrder(
          sort.child().output().stream().<Expression>map(all::withChild).toList());
    } else if (plan instanceof Sort sort && SelectBlock.selectListOf(sort) != null) {
      return sort.withOrder(
          Nodes.map(
              sort.order(), key -> key.mapChildren(value -> selectedColumn(value, sort, context))));
    } else if (plan instanceof UnresolvedAggregate
        && plan.expressions().size() == 1
        && isAll(plan.expressions().get(0), plan, context)) {
      return plan;
    } else if (plan instanceof Project select && ResolveLateralColumnAliases.isEnabled(context)) {
      return bindBeforeLateralAliases(select, names, context);
    }
    if (!SelectListScope.isOpenTo(plan, context)) {
      return plan.mapExpressions(names);
    }
    Supplier<SelectListScope> selectList =
        Suppliers.memoize(() -> new SelectListScope(plan, context));
    return plan.mapExpressions(
        expression ->
            names.bindAll(
                expression,
                name -> {
                  // In GROUP BY a column of the input comes before a select item.
                  Expression column =
                      plan instanceof UnresolvedAggregate ? names.column(name) : null;
                  return column != null || selectList.get().has(name) ? column : names.bind(name);
                }));
  }

  /** Spark's {@code ORDER BY ALL}, which the parser takes for a name. */
  static boolean isByAll(Sort sort, AnalysisContext context) {
    return sort.order().size() == 1
        && isAll(((SortOrder) sort.order().get(0)).child(), sort, context);
  }

  static boolean isAll(Expression key, LogicalPlan clause, AnalysisContext context) {
    return context.config().has(Feature.ORDER_BY_ALL)
        && key instanceof UnresolvedAttribute name
        && !name.isQuoted()
        && name.qualifiedName().equalsIgnoreCase("all")
        && new Names(clause.inputScope(), context).bindLocally(name) == null;
  }

  /** The one selected column that a sort key simply names, or else the key itself. */
  static Expression selectedColumn(Expression key, Sort sort, AnalysisContext context) {
    if (key instanceof UnresolvedAttribute name
        && name.isSimple()
        && context.conformance().isSortByAlias()) {
      List<AttributeReference> found =
          sort.inputScope().find(name.parts(), 0, context.resolver(), name.origin());
      return found.size() == 1 ? found.get(0) : key;
    }
    return key;
  }

  /** An alias of the same select list comes after the input's columns and before outer ones. */
  private static LogicalPlan bindBeforeLateralAliases(
      Project select, Names names, AnalysisContext context) {
    List<Expression> items = new ArrayList<>(select.items().size());
    for (Expression item : select.items()) {
      items.add(
          names.bindAll(
              item,
              name -> {
                Expression local = names.bindLocally(name);
                return local != null
                        || !ResolveLateralColumnAliases.candidates(
                                name, select.items(), items.size(), context)
                            .isEmpty()
                    ? local
                    : names.bindElsewhere(name);
              }));
    }
    return select.withExpressions(items);
  }

  private static Expression bindField(Expression node, AnalysisContext context) {
    if (!(node instanceof UnresolvedField field) || !field.childrenResolved()) {
      return node;
    }
    Expression value = field.child();
    RelDataType type = value.dataType();
    if (type.isStruct() || Types.isError(type)) {
      return context.reported(context.binder().field(field.origin(), value, field.name()));
    }
    return switch (type.getSqlTypeName()) {
      case MAP, VARIANT, ANY ->
          UnresolvedFunction.of(
              field.origin(),
              SqlStdOperatorTable.ITEM,
              value,
              Literal.of(field.name(), context.types()));
      case NULL -> context.config().has(Feature.FIELD_OF_NULL_IS_NULL) ? value : node;
      case ARRAY, MULTISET ->
          requireNonNull(type.getComponentType()).isStruct() ? ofEachElement(field) : node;
      default -> node;
    };
  }

  /** The variable's level is that of no written one, so the lambdas around it leave it alone. */
  private static Expression ofEachElement(UnresolvedField field) {
    Origin origin = field.origin();
    LambdaVariable element = new LambdaVariable(origin, field.child().prettyString(), -1, null);
    Lambda lambda =
        new Lambda(origin, List.of(element), new UnresolvedField(origin, element, field.name()));
    return new HigherOrderFunction(
        origin, HigherOrderFunction.Form.TRANSFORM, List.of(field.child(), lambda));
  }
}
