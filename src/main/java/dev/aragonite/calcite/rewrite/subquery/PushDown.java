package dev.aragonite.calcite.rewrite.subquery;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.calcite.rewrite.scalar.Expressions;
import dev.aragonite.calcite.rewrite.scalar.Failures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/**
 * Pushes a dependent join down a correlated plan until nothing below it is correlated.
 *
 * <p>Each outer value that the plan uses becomes a key column. An equality with a local expression
 * supplies it for free; otherwise a join with the {@link Domain} does. The operators above then
 * work within each key: aggregates group by it, windows and limits partition by it, and joins and
 * set operations match on it.
 */
final class PushDown {
  private final OuterRows outer;
  private final RexBuilder builder;
  private final IdentityHashMap<RelNode, Keyed> pushed = new IdentityHashMap<>();
  private boolean impossible;

  private PushDown(OuterRows outer) {
    this.outer = outer;
    this.builder = outer.builder();
  }

  /** Returns the plan for all outer rows at once, or nothing if it must be run for each. */
  static Optional<Keyed> of(OuterRows outer, RelNode plan) {
    PushDown pushDown = new PushDown(outer);
    Keyed result = pushDown.push(plan);
    boolean hashable =
        result.values().stream().map(RexNode::getType).allMatch(KeyTypes::isHashable);
    return pushDown.impossible || !hashable ? Optional.empty() : Optional.of(result);
  }

  /** As {@link #of}, with no rows for keys that the outer rows lack. */
  static Optional<Keyed> withinDomainOf(OuterRows outer, RelNode plan) {
    return of(outer, plan)
        .filter(keyed -> outer.domain(keyed.values()).isPresent())
        .map(new PushDown(outer)::withinDomain);
  }

  OuterRows outer() {
    return outer;
  }

  Keyed push(RelNode plan) {
    if (impossible || !outer.isReferencedBy(plan)) {
      return new Keyed(plan, List.of());
    }
    Keyed result = pushed.get(plan);
    if (result == null) {
      result = pushThrough(plan);
      pushed.put(plan, result);
    }
    return result;
  }

  private Keyed pushThrough(RelNode plan) {
    if (!outer.facts().isRandom(plan)) {
      if (plan instanceof Filter filter) {
        return filter(push(filter.getInput()), Expressions.conjuncts(filter.getCondition()));
      } else if (plan instanceof Project project) {
        return project(project);
      } else if (plan instanceof Aggregate aggregate) {
        return AggregatePushDown.push(this, aggregate);
      } else if (plan instanceof LogicalJoin join) {
        return JoinPushDown.push(this, join);
      } else if (plan instanceof Sort sort) {
        Keyed input = push(sort.getInput());
        impossible |= Plans.isLimit(sort) && !outer.facts().target().windowFunctions();
        return Plans.isLimit(sort) ? Windows.limit(input, sort) : input;
      } else if (plan instanceof SetOp operation) {
        return setOperation(operation);
      }
    }
    impossible = true;
    return new Keyed(plan, List.of());
  }

  Keyed filter(Keyed input, List<RexNode> conjuncts) {
    List<RexNode> local = new ArrayList<>();
    List<RexNode> correlated = new ArrayList<>();
    List<RexNode> keyColumns = new ArrayList<>();
    List<Keyed.Key> keys = new ArrayList<>(input.keys());
    for (RexNode conjunct : conjuncts) {
      if (!outer.isReferencedBy(conjunct)) {
        local.add(conjunct);
        continue;
      }
      Equality equality = Equality.in(outer, conjunct).orElse(null);
      if (equality == null || keys.stream().anyMatch(key -> key.value().equals(equality.value()))) {
        correlated.add(conjunct);
        continue;
      }
      keys.add(new Keyed.Key(equality.value(), !equality.nullsMatch()));
      keyColumns.add(equality.local());
      if (!equality.nullsMatch() && equality.local().getType().isNullable()) {
        local.add(builder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, equality.local()));
      }
    }
    Keyed keyed = new Keyed(Plans.append(Plans.filter(input.rows(), local), keyColumns), keys);
    Keyed bound = bind(keyed, outer.references(correlated));
    return bound.filter(outer.replacing(bound::column).visitList(correlated));
  }

  private Keyed project(Project project) {
    Keyed input = push(project.getInput());
    if (!project.getProjects().stream().allMatch(Failures::cannotFail)) {
      input = withinDomain(input);
    }
    input = bind(input, outer.references(project.getProjects()));
    List<RexNode> columns = outer.replacing(input::column).visitList(project.getProjects());
    return input.withColumns(Windows.partitioning(builder, input.keyColumns()).visitList(columns));
  }

  /** Drops the rows of keys that no outer row has, if those keys can be known. */
  private Keyed withinDomain(Keyed input) {
    Optional<RelNode> values =
        input.keys().isEmpty() ? Optional.empty() : outer.domain(input.values());
    if (values.isEmpty()) {
      return input;
    }
    List<RexNode> tests = input.sameKeys(Keyed.domain(values.get(), input.values()));
    return new Keyed(Plans.join(input.rows(), values.get(), JoinRelType.SEMI, tests), input.keys());
  }

  private Keyed setOperation(SetOp operation) {
    List<Keyed> inputs = new ArrayList<>();
    Set<RexNode> values = new LinkedHashSet<>();
    for (RelNode input : operation.getInputs()) {
      inputs.add(push(input));
      values.addAll(Util.last(inputs).values());
    }
    inputs.replaceAll(input -> bind(input, values));
    List<RelNode> aligned = new ArrayList<>();
    for (Keyed input : inputs) {
      List<RexNode> columns = input.columns();
      values.forEach(value -> columns.add(keyInOuterType(input.column(value), value)));
      aligned.add(Plans.project(input.rows(), columns));
    }
    List<Keyed.Key> keys = new ArrayList<>();
    for (RexNode value : values) {
      keys.add(new Keyed.Key(value, inputs.stream().allMatch(each -> each.key(value).neverNull())));
    }
    Keyed result = new Keyed(operation.copy(Plans.logical(operation), aligned), keys);
    return result.withColumns(result.columns(), operation.getRowType());
  }

  /** Gives keys from different sources one type, without padding or cutting a string. */
  RexNode keyInOuterType(RexNode column, RexNode value) {
    RelDataTypeFactory types = builder.getTypeFactory();
    RelDataType type =
        SqlTypeUtil.isCharacter(value.getType())
                && !SqlTypeUtil.equalSansNullability(types, column.getType(), value.getType())
            ? types.createSqlType(SqlTypeName.VARCHAR)
            : value.getType();
    return Expressions.cast(builder, column, types.createTypeWithNullability(type, true));
  }

  /** Adds the keys that are missing, by a join with the domain. */
  Keyed bind(Keyed input, Collection<RexNode> needed) {
    Set<RexNode> values = new LinkedHashSet<>(input.values());
    if (!values.addAll(needed)) {
      return input;
    }
    return JoinPushDown.inner(input, domain(List.copyOf(values)), List.of());
  }

  /** A plan with no columns of its own, and a row for each combination of the values. */
  Keyed domain(List<RexNode> values) {
    Optional<RelNode> domain = outer.domain(values);
    impossible |= domain.isEmpty();
    // The stand-in has the right columns, so that the push-down can unwind.
    return Keyed.domain(domain.orElseGet(() -> Plans.project(outer.rows(), values)), values);
  }
}
