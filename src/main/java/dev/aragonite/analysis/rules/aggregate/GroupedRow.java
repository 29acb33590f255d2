package dev.aragonite.analysis.rules.aggregate;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.analysis.rules.measure.Measures;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Connective;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.ExpressionIndex;
import dev.aragonite.expression.GeneratedNames;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.SemanticKey;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.TableScan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Rewrites expressions over an aggregate's input into expressions over its output. */
final class GroupedRow {
  private final Aggregate aggregate;
  private final LogicalPlan input;
  private final AnalysisContext context;
  private final ExpressionIndex keys = new ExpressionIndex();
  private final ExpressionIndex calls = new ExpressionIndex();
  private final List<Alias> newCalls = new ArrayList<>();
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

    int keyCount = aggregate.keys().size();
    for (int i = 0; i < aggregate.expressions().size(); i++) {
      Expression value = Alias.strip(aggregate.expressions().get(i));
      (i < keyCount ? keys : calls).add(value);
      hasComputedKey |= i < keyCount && !(value instanceof AttributeReference);
    }
  }

  /** The aggregate, with the calls that have been read. */
  Aggregate aggregate() {
    return newCalls.isEmpty()
        ? aggregate
        : aggregate.withCalls(Nodes.concat(aggregate.calls(), newCalls));
  }

  /** The aggregate's column for a value that is one of its keys. */
  private @Nullable Attribute keyFor(Expression value) {
    int position = keys.indexOf(value);
    return position < 0 ? null : aggregate.output().get(position);
  }

  /** Reads a select item, which keeps its name. Only a whole item can be a constant key. */
  Expression readItem(Expression item) {
    if (item instanceof Alias alias && alias.child().foldable()) {
      Attribute key = aggregate.groupingSets().size() > 1 ? keyFor(alias.child()) : null;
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
    Attribute key = hasComputedKey ? computedKey(expression) : null;
    if (key != null) {
      return key.withOrigin(expression.origin());
    }
    return hasComputedKey && expression instanceof Connective chain
        ? readChain(chain)
        : expression.mapChildren(this::read);
  }

  /** In {@code (a OR b) OR c} the key {@code a OR b} is no longer a subtree, as chains are flat. */
  private Expression readChain(Connective chain) {
    List<Expression> terms = new ArrayList<>(chain.children());
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i) instanceof Connective part && part.operator() == chain.operator()) {
        int start =
            Collections.indexOfSubList(
                Lists.transform(terms, SemanticKey::new),
                Lists.transform(part.children(), SemanticKey::new));
        if (start >= 0) {
          terms.subList(start + 1, start + part.children().size()).clear();
          terms.set(start, aggregate.output().get(i));
        }
      }
    }
    return terms.size() == chain.children().size()
        ? chain.mapChildren(this::read)
        : UnresolvedFunction.of(chain.origin(), chain.operator(), Nodes.map(terms, this::read));
  }

  private @Nullable Attribute computedKey(Expression value) {
    Attribute key = keyFor(value);
    Expression twin = key == null ? commuted(value, context) : null;
    return twin == null ? key : keyFor(twin);
  }

  /** To Spark, a sum or a product is the same key whichever operand comes first. */
  static @Nullable Expression commuted(Expression value, AnalysisContext context) {
    return value instanceof Call call
            && (OperatorCall.isA(call, SqlKind.PLUS) || OperatorCall.isA(call, SqlKind.TIMES))
            && context.config().has(Feature.COMMUTED_GROUPING_KEYS)
        ? new Call(
            call.origin(),
            call.operator(),
            Lists.reverse(call.children()),
            call.dataType(),
            call.implementation())
        : null;
  }

  private Expression readColumn(AttributeReference column) {
    Attribute key = keyFor(column);
    if (key != null) {
      return AttributeReference.to(key, column.origin(), key.dataType(), column.qualifiers());
    } else if (column.contains(NodeKind.ERROR) || hasBadKey()) {
      return ErrorExpression.following(column);
    }
    Expression merged = mergedKeyBehind(column);
    if (merged != null) {
      return read(merged);
    }
    Expression measure = Measures.ofGroup(column, aggregate, context);
    if (measure != null) {
      return read(measure);
    } else if (aggregate.takesAnyValue()
        || context.config().nonStrictGroupBy()
        || followsFromKey(column)) {
      return UnresolvedFunction.of(column.origin(), SqlStdOperatorTable.ANY_VALUE, column);
    }
    return context.reject(
        ErrorClass.NOT_GROUPED
            .at(column.origin(), column.name())
            .withHelp(
                "Add '" + column.name() + "' to GROUP BY, or put it in an aggregate function."));
  }

  private boolean followsFromKey(AttributeReference column) {
    if (!context.config().has(Feature.GROUPING_BY_PRIMARY_KEY)
        || aggregate.groupingSets().size() > 1) {
      return false;
    }
    for (TableScan scan : aggregate.child().collect(TableScan.class)) {
      List<ImmutableBitSet> tableKeys =
          scan.positionOf(column.exprId()) < 0 ? null : scan.table().getKeys();
      if (tableKeys != null) {
        return tableKeys.stream()
            .anyMatch(
                key -> key.asList().stream().allMatch(i -> keyFor(scan.output().get(i)) != null));
      }
    }
    return false;
  }

  /** A USING key is known in a group that has the keys of the sides that it is computed from. */
  private @Nullable Expression mergedKeyBehind(AttributeReference column) {
    LogicalPlan rows = aggregate.child();
    Optional<Alias> definition =
        rows.collect(MergedKeys.class).stream()
            .flatMap(join -> join.appended().stream())
            .filter(key -> key.exprId().equals(column.exprId()))
            .findFirst();
    if (definition.isEmpty()
        || !definition.get().references().toList().stream()
            .allMatch(side -> keyFor(side) != null)) {
      return null;
    }
    return definition
        .get()
        .child()
        .transformUp(
            node ->
                node instanceof AttributeReference side
                    ? rows.output().get(rows.positionOf(side.exprId()))
                    : node);
  }

  private boolean hasBadKey() {
    return aggregate.keys().stream().anyMatch(key -> key.contains(NodeKind.ERROR));
  }

  /** An alias in ORDER BY stands for a column of the aggregate, which its own calls cannot read. */
  private Expression definitionOf(Expression node) {
    int position =
        node instanceof AttributeReference column ? aggregate.positionOf(column.exprId()) : -1;
    return position >= 0 && aggregate.expressions().get(position) instanceof Alias alias
        ? alias.child()
        : node;
  }

  private Expression readCall(AggregateCall written) {
    Expression restated =
        aggregate.holds(NodeKind.ALIAS) ? written.transformUp(this::definitionOf) : written;
    if (!(restated instanceof AggregateCall call)) {
      // A key's definition is not nullable as the key is, so the call is typed again first.
      return restated;
    }
    Expression error = check(call);
    if (error != null) {
      return error;
    }
    int position = keys.size() + calls.intern(call);
    int known = aggregate.expressions().size();
    if (position == known + newCalls.size()) {
      newCalls.add(Alias.of(call, GeneratedNames.at(position)));
    }
    Attribute column =
        position < known
            ? aggregate.output().get(position)
            : newCalls.get(position - known).toAttribute();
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
      } else if (isAboutGroupingSets(call) && keyFor(operand) == null) {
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
