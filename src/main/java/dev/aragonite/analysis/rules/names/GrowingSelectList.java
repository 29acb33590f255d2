package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.SemanticKey;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlAbstractGroupFunction;

/** A resolved select list, to which an operator above it adds what it needs. */
final class GrowingSelectList {
  private final Project select;
  private final AnalysisContext context;
  private final List<Expression> items;
  private final Map<SemanticKey, Attribute> selected = new HashMap<>();
  private LogicalPlan input;

  GrowingSelectList(Project select, AnalysisContext context) {
    this.select = select;
    this.context = context;
    this.items = new ArrayList<>(select.items());
    this.input = select.child();
  }

  /** Restates an expression that may name select items as one over the list's input. */
  Expression overInput(Expression expression) {
    // A call that was typed above the select list did not know about its groups.
    Expression untyped =
        expression.transformUp(
            NodeKind.AGGREGATE_CALL.bit(),
            node ->
                AggregateCall.isGroupAggregate(node)
                    ? ((AggregateCall) node).untyped(node.children())
                    : node);
    if (context.config().has(Feature.NAMES_FALL_BACK)) {
      untyped =
          Fallbacks.rewriteSubscripted(
              untyped,
              name -> {
                Expression item = context.binder().bind(name, select.scope());
                Expression column = context.binder().bind(name, select.inputScope());
                return item != null && column != null && Fallbacks.isScalar(item)
                    ? context.reported(column)
                    : name;
              });
    }
    return SelectItems.rewriteNames(
        untyped.transformUp(NodeKind.UNRESOLVED_CALL.bit(), this::withSelectedKeys),
        context,
        this::itemOrName);
  }

  /** In GROUPING, unlike other aggregates, an alias comes first if it stands for a grouping key. */
  private Expression withSelectedKeys(Expression node) {
    Aggregate aggregate = select.aggregateBelow();
    SqlOperator function =
        aggregate != null && node instanceof UnresolvedFunction call
            ? context.functions().aggregateOf(call)
            : null;
    if (aggregate == null
        || !(function instanceof SqlAbstractGroupFunction)
        || context.config().has(Feature.OWN_MEANINGS)
        || !context.conformance().isSortByAlias()) {
      return node;
    }
    return node.mapChildren(
        operand -> {
          List<Integer> positions =
              operand instanceof UnresolvedAttribute name && name.isSimple()
                  ? SelectItems.positionsOf(name.name(), items, context.resolver())
                  : List.of();
          if (positions.size() != 1
              || !(Alias.strip(items.get(positions.get(0))) instanceof Attribute column)) {
            return operand;
          }
          int position = aggregate.positionOf(column.exprId());
          return position >= 0 && position < aggregate.keys().size()
              ? Alias.strip(aggregate.keys().get(position))
              : operand;
        });
  }

  /** Whether a name that the input has is not to be taken for a select item. */
  private boolean meansColumn(UnresolvedAttribute name, boolean insideAggregate) {
    if (insideAggregate || !context.config().has(Feature.NAMES_FALL_BACK)) {
      return insideAggregate || !name.isSimple();
    }
    Expression item = context.binder().bind(name, select.scope());
    return item == null || (Fallbacks.fails(item) && !isRepeatedItem(name));
  }

  private boolean isRepeatedItem(UnresolvedAttribute name) {
    return name.isSimple()
        && SelectItems.positionsOf(name.name(), items, context.resolver()).stream()
                .map(position -> new SemanticKey(Alias.strip(items.get(position))))
                .distinct()
                .count()
            == 1;
  }

  private Expression itemOrName(UnresolvedAttribute name, boolean insideAggregate) {
    if (!context.conformance().isSortByAlias()
        || (meansColumn(name, insideAggregate)
            && context.binder().bind(name, select.inputScope()) != null)) {
      return name;
    }
    int[] positions =
        select.scope().relations().get(0).index().find(name.parts().get(0), context.resolver());
    if (positions.length == 0) {
      return name;
    }
    Expression value = Alias.strip(items.get(positions[0]));
    for (int position : positions) {
      if (!Alias.strip(items.get(position)).semanticEquals(value)) {
        return SelectItems.ambiguous(name, context);
      }
    }
    if (items.get(positions[0]) instanceof Alias alias
        && (!value.deterministic() || value.contains(NodeKind.SUBQUERY))) {
      input = SelectBlock.extend(input, alias);
      value = alias.toAttribute();
      items.set(positions[0], value);
    }
    return context.reported(context.binder().fields(value, name, 1));
  }

  /** Resolves values over the input, which gains the aggregates and windows that they need. */
  List<Expression> resolve(List<Alias> values) {
    Project resolved = SelectBlock.resolveOver(input, values, context);
    input = resolved.child();
    for (Expression item : items) {
      selected.putIfAbsent(
          new SemanticKey(Alias.strip(item)), ((NamedExpression) item).toAttribute());
    }
    return resolved.items();
  }

  /** The column that has a resolved value; it is added if no item has it yet. */
  Attribute select(Alias value) {
    return selected.computeIfAbsent(
        new SemanticKey(value.child()),
        key -> {
          NamedExpression item =
              value.child() instanceof AttributeReference column ? column : value;
          items.add(item);
          return item.toAttribute();
        });
  }

  /** A resolved value in terms of the items alone, as DISTINCT demands, or an error. */
  Expression overOutput(Expression value, Expression asWritten) {
    Expression restated = restate(value);
    boolean readsOnlyItems =
        restated.references().toList().stream()
            .allMatch(column -> select.positionOf(column.exprId()) >= 0);
    if (readsOnlyItems) {
      return restated;
    }
    return value.contains(NodeKind.ERROR) || select.holds(NodeKind.ERROR)
        ? ErrorExpression.following(asWritten)
        : context.reject(asWritten, ErrorClass.ORDER_BY_NOT_SELECTED, asWritten.prettyString());
  }

  private Expression restate(Expression value) {
    Attribute column = value.foldable() ? null : selected.get(new SemanticKey(value));
    return column != null ? column : value.mapChildren(this::restate);
  }

  Project toProject() {
    return new Project(select.origin(), items, input);
  }
}
