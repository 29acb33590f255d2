package dev.aragonite.dsl;

import static java.util.Objects.requireNonNull;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.Origin;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.util.Pair;

/**
 * Which datasets one was made from. When a dataset is joined to itself the right side's columns get
 * fresh ids; this tells which side a column that was taken from a dataset before then belongs to.
 */
final class Ancestry {
  private record SelfJoin(Ancestry left, Ancestry right, Map<ExprId, ExprId> freshIds) {}

  private final long id = ExprId.next().value();
  private final List<Ancestry> parents;
  private final Set<SelfJoin> selfJoins;

  private Ancestry(List<Ancestry> parents, Set<SelfJoin> selfJoins) {
    this.parents = parents;
    this.selfJoins = selfJoins;
  }

  static Ancestry of(List<Ancestry> parents) {
    return new Ancestry(parents, parents.isEmpty() ? Set.of() : parents.get(0).selfJoins);
  }

  static Ancestry ofJoin(Ancestry left, Ancestry right, LogicalPlan before, LogicalPlan after) {
    Set<SelfJoin> joins = new LinkedHashSet<>(left.selfJoins);
    joins.addAll(right.selfJoins);
    if (before != after) {
      Map<ExprId, ExprId> freshIds = new HashMap<>();
      Pair.forEach(
          before.output(),
          after.output(),
          (old, fresh) -> freshIds.put(old.exprId(), fresh.exprId()));
      joins.add(new SelfJoin(left, right, freshIds));
    }
    return new Ancestry(List.of(left, right), joins);
  }

  /** One of this dataset's columns, for use in others. */
  AttributeReference mark(AttributeReference column) {
    Map<String, String> metadata = new HashMap<>(column.metadata());
    metadata.put(AttributeReference.BOUND_BY, Long.toString(id));
    return column.withMetadata(Map.copyOf(metadata));
  }

  /** A marked column under the id that it has in this dataset. */
  AttributeReference locate(AttributeReference column) {
    long source =
        Long.parseLong(requireNonNull(column.metadata().get(AttributeReference.BOUND_BY)));
    ExprId current = column.exprId();
    for (SelfJoin join : selfJoins) {
      if ((join.freshIds.containsKey(current) || join.freshIds.containsKey(column.exprId()))
          && isOnRight(source, join, column)) {
        current = join.freshIds.get(current);
        if (current == null) {
          throw ambiguous(column);
        }
      }
    }
    return new AttributeReference(
        column.origin(),
        column.name(),
        column.dataType(),
        current,
        column.qualifiers(),
        column.metadata());
  }

  /** A side that is the very dataset comes before one that was only made from it. */
  private static boolean isOnRight(long source, SelfJoin join, Attribute column) {
    if ((join.left.id == source) != (join.right.id == source)) {
      return join.right.id == source;
    }
    boolean onRight = join.right.descendsFrom(source);
    if (onRight && join.left.descendsFrom(source)) {
      throw ambiguous(column);
    }
    return onRight;
  }

  static AnalysisException ambiguous(NamedExpression column) {
    return ErrorClass.AMBIGUOUS_COLUMN
        .at(Origin.NONE, column.name())
        .withHelp(
            "Both sides of a join have it. Name them with as(\"l\") and as(\"r\"), and write col(\"r."
                + column.name()
                + "\").")
        .toException();
  }

  private boolean descendsFrom(long source) {
    Set<Ancestry> seen = new HashSet<>();
    Deque<Ancestry> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Ancestry next = pending.pop();
      if (next.id == source) {
        return true;
      } else if (next.id > source && seen.add(next)) {
        pending.addAll(next.parents);
      }
    }
    return false;
  }
}
