package dev.aragonite.plan.command;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * A statement that defines an object or changes the session. Its queries are its children and its
 * types are its expressions, each a cast of NULL, so the ordinary rules resolve both. Whether a
 * name is free or taken is settled when it takes effect.
 */
public final class Command extends LogicalPlan {
  /** The position of a type or a formula that is not there. */
  public static final int ABSENT = -1;

  private final Action action;
  private final List<Expression> formulas;

  /**
   * Makes a command.
   *
   * @param formulas defaults, checks and the like, which are resolved where they are used
   */
  public Command(
      Origin origin,
      Action action,
      List<Expression> types,
      List<Expression> formulas,
      List<LogicalPlan> queries) {
    super(origin, types, queries, 0);
    this.action = action;
    this.formulas = formulas;
  }

  public Action action() {
    return action;
  }

  public RelDataType type(int position) {
    return expressions().get(position).dataType();
  }

  public @Nullable Expression formula(int position) {
    return position == ABSENT ? null : formulas.get(position);
  }

  public Command with(Action newAction, List<LogicalPlan> queries) {
    return new Command(origin(), newAction, expressions(), formulas, queries);
  }

  /** The query's columns, under the names that the table or view made from it has for them. */
  public List<Attribute> createdColumns() {
    List<Attribute> columns = new ArrayList<>();
    if (action instanceof Action.CreateRelation create && !children().isEmpty()) {
      for (Attribute column : children().get(0).output()) {
        int position = columns.size();
        columns.add(
            position < create.names().size()
                ? column.withName(create.names().get(position).last())
                : column);
      }
    }
    return columns;
  }

  @Override
  public Scope inputScope() {
    return Scope.EMPTY;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return List.of();
  }

  @Override
  protected boolean isComplete() {
    return !(action instanceof Action.Writes writes && writes.fallback());
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new Command(origin(), action, newExpressions, formulas, newChildren);
  }

  @Override
  protected List<?> details() {
    return List.of(action);
  }
}
