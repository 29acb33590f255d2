package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * The rows for which subqueries are evaluated. Each dependent join adds columns at the end, so an
 * expression over these rows stays valid as they grow.
 */
final class OuterRows {
  private final PlanFacts facts;
  private final RelNode original;
  private final RexBuilder builder;
  private final Set<CorrelationId> variables;
  private final Map<CorrelationId, RexNode> parameters = new HashMap<>();
  private RelNode rows;
  private List<RexNode> guards = List.of();
  private List<RexNode> lastJoinKeys = List.of();

  /** Starts from the rows that the given correlation variables stand for. */
  OuterRows(PlanFacts facts, RelNode rows, Set<CorrelationId> variables) {
    this.facts = facts;
    this.original = rows;
    this.rows = rows;
    this.builder = rows.getCluster().getRexBuilder();
    this.variables = new HashSet<>(variables);
  }

  RelNode rows() {
    return rows;
  }

  RexBuilder builder() {
    return builder;
  }

  PlanFacts facts() {
    return facts;
  }

  /** Outer expressions on which the last correlated subquery was joined. */
  List<RexNode> lastJoinKeys() {
    return lastJoinKeys;
  }

  boolean isReferencedBy(RelNode subquery) {
    return !Collections.disjoint(variables, facts.variables(subquery));
  }

  boolean isReferencedBy(RexNode expression) {
    return !references(List.of(expression)).isEmpty();
  }

  /** What the outer references in some expressions of a subquery stand for. */
  Set<RexNode> references(List<RexNode> expressions) {
    Set<RexNode> found = new LinkedHashSet<>();
    replacing(
            value -> {
              found.add(value);
              return value;
            })
        .visitList(expressions);
    return found;
  }

  /** Replaces each outer reference, given the expression over these rows that it stands for. */
  RexShuttle replacing(UnaryOperator<RexNode> replacement) {
    return Expressions.replacingOuterReferences(
        variables, access -> replacement.apply(resolve(access)), builder);
  }

  private RexNode resolve(RexFieldAccess access) {
    RexNode parameter = parameters.get(((RexCorrelVariable) access.getReferenceExpr()).id);
    return parameter != null ? parameter : Plans.column(original, access.getField().getIndex());
  }

  /** Moves an expression of a subquery to these rows, given what its columns are here. */
  RexNode inline(RexNode expression, List<RexNode> columns) {
    return Expressions.inline(builder, expression, columns).accept(replacing(value -> value));
  }

  /** Makes an outer reference by which a subquery can use an expression over these rows. */
  RexNode parameter(RexNode expression) {
    if (!Expressions.readsInput(expression)) {
      return expression;
    }
    CorrelationId id = rows.getCluster().createCorrel();
    variables.add(id);
    parameters.put(id, expression);
    RelDataType type =
        builder.getTypeFactory().builder().add("value", expression.getType()).build();
    return builder.makeFieldAccess(builder.makeCorrel(type, id), 0);
  }

  /** Stores a value that might differ if it were computed twice, or that a join cannot compute. */
  RexNode evaluateOnce(RexNode expression) {
    if (Expressions.isStable(expression)) {
      return expression;
    }
    rows = Plans.append(rows, List.of(expression));
    return Plans.lastColumn(rows);
  }

  /** The distinct values of expressions over these rows, if computing them again is safe. */
  Optional<RelNode> domain(List<RexNode> expressions) {
    int used = RelOptUtil.InputFinder.bits(Nodes.concat(expressions, guards), null).length();
    RelNode source = used <= Plans.width(original) ? original : rows;
    return Domain.of(facts, Plans.filter(source, guards), expressions);
  }

  /** Joins a value that is read only where the conditions hold, so that its domain can be less. */
  RexNode guardedBy(List<RexNode> conditions, Supplier<RexNode> value) {
    List<RexNode> before = guards;
    guards = conditions.stream().filter(Expressions::isStable).toList();
    RexNode result = value.get();
    guards = before;
    return result;
  }

  List<RexNode> summarize(RelNode subquery, AggregateCall... calls) {
    return summarize(Plans.aggregate(subquery, ImmutableBitSet.of(), List.of(calls)));
  }

  /** Joins an aggregate without keys, which has one row for each outer row; returns its results. */
  List<RexNode> summarize(Aggregate aggregate) {
    if (!isReferencedBy(aggregate) || !EmptyGroup.isKnown(aggregate)) {
      // The rows that a guard keeps out of the domain find no partner.
      return join(aggregate, guards.isEmpty() ? JoinRelType.INNER : JoinRelType.LEFT);
    }
    Optional<Keyed> groups = PushDown.of(this, aggregate.getInput());
    if (groups.isEmpty()) {
      return correlate(aggregate, JoinRelType.INNER);
    }
    Keyed grouped = AggregatePushDown.groupByKeys(aggregate, groups.get());
    return EmptyGroup.fill(aggregate, attach(grouped, JoinRelType.LEFT, List.of()));
  }

  /** Joins a scalar subquery as a SINGLE_VALUE, over just the rows that some outer row asks for. */
  RexNode singleValue(RelNode subquery) {
    Aggregate single = singleValueOf(subquery);
    if (!isReferencedBy(subquery)) {
      Optional<RelNode> asking =
          guards.isEmpty() ? Optional.empty() : domain(List.of(builder.makeLiteral(true)));
      if (asking.isPresent()) {
        single = singleValueOf(Plans.join(subquery, asking.get(), JoinRelType.SEMI, List.of()));
      }
      return join(single, JoinRelType.INNER).get(0);
    }
    Optional<Keyed> groups = PushDown.withinDomainOf(this, subquery);
    return groups.isEmpty()
        ? correlate(single, JoinRelType.INNER).get(0)
        : attach(AggregatePushDown.groupByKeys(single, groups.get()), JoinRelType.LEFT, List.of())
            .get(0);
  }

  private static Aggregate singleValueOf(RelNode rows) {
    AggregateCall call = Plans.call(SqlStdOperatorTable.SINGLE_VALUE, rows, 0);
    return Plans.aggregate(rows, ImmutableBitSet.of(), List.of(call));
  }

  /** Joins each row with the subquery's rows for it; returns the subquery's columns. */
  List<RexNode> join(RelNode subquery, JoinRelType type) {
    // The filters and projections at the top need no push-down: the join can evaluate them.
    Peeled peeled = Peeled.of(subquery, this::isReferencedBy);
    List<RexNode> local = new ArrayList<>();
    List<RexNode> correlated = new ArrayList<>();
    peeled.conditions().forEach(test -> (isReferencedBy(test) ? correlated : local).add(test));
    RelNode base = Plans.filter(peeled.base(), local);
    boolean guarded =
        type == JoinRelType.LEFT
            && !peeled.columns().stream().allMatch(RexInputRef.class::isInstance);
    if (guarded) {
      base = Plans.append(base, List.of(builder.makeLiteral(true)));
    }
    Optional<Keyed> keyed = PushDown.of(this, base);
    if (keyed.isEmpty()) {
      return correlate(subquery, type);
    }
    List<RexNode> joined = attach(keyed.get(), type, correlated);
    if (!type.projectsRight()) {
      return List.of();
    }
    List<RexNode> columns = new ArrayList<>();
    for (RexNode column : peeled.columns()) {
      if (column instanceof RexInputRef plain) {
        columns.add(joined.get(plain.getIndex()));
      } else if (guarded) {
        RexNode found = builder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, Util.last(joined));
        columns.add(Expressions.when(builder, found, inline(column, joined)));
      } else {
        columns.add(inline(column, joined));
      }
    }
    return columns;
  }

  private List<RexNode> attach(Keyed subquery, JoinRelType type, List<RexNode> conditions) {
    int offset = Plans.width(rows);
    List<RexNode> columns = RexUtil.shift(subquery.columns(), offset);
    List<RexNode> tests = new ArrayList<>();
    conditions.forEach(condition -> tests.add(inline(condition, columns)));
    for (Keyed.Key key : subquery.keys()) {
      tests.add(key.matches(builder, key.value(), RexUtil.shift(subquery.column(key), offset)));
    }
    lastJoinKeys = Nodes.concat(subquery.values(), List.copyOf(references(conditions)));
    rows = Plans.join(rows, subquery.rows(), type, tests);
    return addedColumns(offset, type, subquery.width());
  }

  /** Has the runtime evaluate the subquery for each row. */
  private List<RexNode> correlate(RelNode subquery, JoinRelType type) {
    if (!type.projectsRight()) {
      // Calcite's column trimmer fails on a semi or anti Correlate.
      RelNode first = Plans.firstRow(subquery);
      RelNode count =
          Plans.aggregate(
              first, ImmutableBitSet.of(), List.of(Plans.call(SqlStdOperatorTable.COUNT, first)));
      RexNode found = Expressions.exceeds(builder, correlate(count, JoinRelType.INNER).get(0), 0);
      rows = Plans.filter(rows, List.of(type == JoinRelType.SEMI ? found : RexUtil.not(found)));
      return List.of();
    }
    CorrelationId id = rows.getCluster().createCorrel();
    List<RexNode> fields = Expressions.fields(rows, id);
    ImmutableBitSet.Builder required = ImmutableBitSet.builder();
    RexShuttle rebinding =
        replacing(
            value -> {
              required.addAll(RelOptUtil.InputFinder.bits(value));
              return Expressions.inline(builder, value, fields);
            });
    RelNode right = facts.rewrite(subquery, variables, rebinding);
    int offset = Plans.width(rows);
    lastJoinKeys = List.of();
    rows = LogicalCorrelate.create(rows, right, List.of(), id, required.build(), type);
    return addedColumns(offset, type, Plans.width(subquery));
  }

  private List<RexNode> addedColumns(int offset, JoinRelType type, int count) {
    return type.projectsRight() ? Plans.columns(rows, offset, offset + count) : List.of();
  }
}
