package dev.aragonite.plan.write;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.unresolved.UnresolvedClosedPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;

/**
 * INSERT, until its rows have been fitted to the table. The children are the target and the query.
 * Rows that are written out are this operator's own expressions instead, as each takes its column's
 * type.
 */
public final class UnresolvedInsert extends UnresolvedClosedPlan {
  /** How the query's columns find the table's. */
  public enum Matching {
    /** SQL's way: by position, with any cast that assignment allows. */
    ASSIGNMENT,
    /** By position, with only the casts that lose nothing. */
    POSITION,
    /** By name, with only the casts that lose nothing. */
    NAME
  }

  private final Matching matching;
  private final List<UnresolvedAttribute> columns;
  private final int width;

  private UnresolvedInsert(
      Origin origin,
      Matching matching,
      List<UnresolvedAttribute> columns,
      int width,
      List<Expression> cells,
      List<LogicalPlan> children) {
    super(origin, cells, children, NodeKind.INSERT.bit());
    this.matching = matching;
    this.columns = columns;
    this.width = width;
  }

  /** Inserts a query's rows into the columns listed, or into all if none is. */
  public static UnresolvedInsert of(
      Origin origin,
      LogicalPlan target,
      List<UnresolvedAttribute> columns,
      Matching matching,
      LogicalPlan query) {
    return matching == Matching.ASSIGNMENT && query instanceof Values values
        ? new UnresolvedInsert(
            origin,
            matching,
            columns,
            values.width(),
            values.expressions(),
            List.of(target, new OneRowRelation(values.origin())))
        : new UnresolvedInsert(origin, matching, columns, 0, List.of(), List.of(target, query));
  }

  public LogicalPlan target() {
    return children().get(0);
  }

  public LogicalPlan query() {
    return children().get(1);
  }

  public Matching matching() {
    return matching;
  }

  public List<UnresolvedAttribute> columns() {
    return columns;
  }

  /** The rows of VALUES; empty if the rows are a query's. */
  public List<List<Expression>> rows() {
    return width == 0 ? List.of() : Lists.partition(expressions(), width);
  }

  @Override
  public String clauseName() {
    return "VALUES";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new UnresolvedInsert(origin(), matching, columns, width, newExpressions, newChildren);
  }

  @Override
  protected List<?> details() {
    return List.of(matching, columns);
  }
}
