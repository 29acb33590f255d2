package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.AggregateCall;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SemanticKey;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Rewrites expressions over an aggregate's input into expressions over its output. */
final class GroupedRow {
  private final Aggregate aggregate;
  private final LogicalPlan input;
  private final AnalysisContext context;
  private final Map<SemanticKey, Attribute> keys = new HashMap<>();
  private final Map<SemanticKey, Attribute> callColumns = new HashMap<>();
  private final List<Expression> calls;
  private boolean hasComputedKey;

  /**
   * Prepares to rewrite.
   *
   * @param input the aggregate, under any operators that append columns to it
   */
  GroupedRow(Aggregate aggregate, LogicalPlan input, AnalysisContext context) {
    this.aggregate = aggregate;
    this.input = input;
    this.context = context;
    this.calls = new ArrayList<>(aggregate.calls());
    int keyCount = aggregate.keys().size();
    for (int i = 0; i < aggregate.expressions().size(); i++) {
      Expression value = Alias.strip(aggregate.expressions().get(i));
      (i < keyCount ? keys : callColumns).put(new SemanticKey(value), aggregate.output().get(i));
      hasComputedKey |= i < keyCount && !(value instanceof AttributeReference);
    }
  }

  /** The aggregate, with the calls that have been read. */
  Aggregate aggregate() {
    return calls.size() == aggregate.calls().size() ? aggregate : aggregate.withCalls(calls);
  }

  /** Reads a select item, which keeps its name. Only a whole item can be a constant key. */
  Expression readItem(Expression item) {
    if (item instanceof Alias alias && alias.child().foldable()) {
      Attribute key =
          aggregate.groupingSets().size() > 1 ? keys.get(new SemanticKey(alias.child())) : null;
      return key == null ? item : alias.withChild(key);
    }
    Expression result = read(item);
    return result != item && item instanceof AttributeReference column
        ? SelectItems.named(result, column.name())
        : result;
  }

  Expression read(Expression expression) {
    if (expression.foldable()) {
      return expression;
    } else if (expression instanceof AttributeReference column) {
      return input.positionOf(column.exprId()) >= 0 ? column : readColumn(column);
    } else if (AggregateCall.isGroupAggregate(expression)) {
      return readCall((AggregateCall) expression);
    } else if (GroupWindows.isBound(expression)) {
      return GroupWindows.read((Call) expression, aggregate, context);
    }
    Attribute key = hasComputedKey ? keys.get(new SemanticKey(expression)) : null;
    return key != null ? key.withOrigin(expression.origin()) : expression.mapChildren(this::read);
  }

  private Expression readColumn(AttributeReference column) {
    Attribute key = keys.get(new SemanticKey(column));
    if (key != null) {
      return AttributeReference.to(key, column.origin(), key.dataType(), column.qualifiers());
    } else if (column.contains(NodeKind.ERROR) || hasBadKey()) {
      return ErrorExpression.following(column);
    }
    Expression measure = Measures.ofGroup(column, aggregate, context);
    if (measure != null) {
      return read(measure);
    } else if (aggregate.takesAnyValue() || context.conformance().isNonStrictGroupBy()) {
      return UnresolvedFunction.of(column.origin(), SqlStdOperatorTable.ANY_VALUE, column);
    }
    return context.reject(
        ErrorClass.NOT_GROUPED
            .at(column.origin(), column.name())
            .withHelp(
                "Add '" + column.name() + "' to GROUP BY, or put it in an aggregate function."));
  }

  private boolean hasBadKey() {
    return aggregate.keys().stream().anyMatch(key -> key.contains(NodeKind.ERROR));
  }

  private Expression readCall(AggregateCall call) {
    Expression error = check(call);
    if (error != null) {
      return error;
    }
    Attribute column =
        callColumns.computeIfAbsent(
            new SemanticKey(call),
            key -> {
              Alias alias = Alias.of(call, "$f" + (keys.size() + calls.size()));
              calls.add(alias);
              return alias.toAttribute();
            });
    return column.withOrigin(call.origin());
  }

  private @Nullable Expression check(AggregateCall call) {
    for (Expression operand : call.children()) {
      if (operand.contains(NodeKind.AGGREGATE_CALL)) {
        return context.reject(
            operand.find(AggregateCall::isGroupAggregate).orElse(operand),
            ErrorClass.MISPLACED_AGGREGATE,
            "another aggregate function");
      } else if (operand.contains(NodeKind.WINDOW_CALL)) {
        return context.reject(operand, ErrorClass.MISPLACED_WINDOW, "an aggregate function");
      } else if (operand.contains(NodeKind.GENERATOR)) {
        return context.reject(
            operand, ErrorClass.UNSUPPORTED_FEATURE, "A generator in an aggregate function");
      } else if (isAboutGroupingSets(call) && !keys.containsKey(new SemanticKey(operand))) {
        return hasBadKey()
            ? ErrorExpression.following(call)
            : context.reject(
                operand,
                ErrorClass.INVALID_GROUPING,
                "The argument '"
                    + operand.prettyString()
                    + "' of "
                    + call.function().getName()
                    + " is not a grouping key");
      }
    }
    return null;
  }

  private static boolean isAboutGroupingSets(AggregateCall call) {
    SqlKind kind = call.function().getKind();
    return kind == SqlKind.GROUPING || kind == SqlKind.GROUP_ID;
  }
}
