package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two children. The expressions are the ON condition and ASOF's match condition.
 */
@API(status = API.Status.STABLE)
public final class Join extends BinaryPlan {
  private final JoinType type;
  private final boolean lateral;
  private final Types types;
  private final boolean checked;

  /**
   * Makes the operator.
   *
   * @param lateral whether the right child may read the left one's columns, as outer references
   * @param conditions none for a cross join, two for an ASOF join
   */
  public Join(
      Origin origin,
      JoinType type,
      boolean lateral,
      LogicalPlan left,
      LogicalPlan right,
      List<Expression> conditions,
      Types types) {
    this(origin, type, lateral, left, right, conditions, types, false);
  }

  private Join(
      Origin origin,
      JoinType type,
      boolean lateral,
      LogicalPlan left,
      LogicalPlan right,
      List<Expression> conditions,
      Types types,
      boolean checked) {
    super(origin, conditions, left, right, kindsOf(type, conditions));
    this.checked = checked;
    this.type = type;
    this.lateral = lateral;
    this.types = types;
  }

  private static long kindsOf(JoinType type, List<Expression> conditions) {
    long kinds = type == JoinType.ASOF || type == JoinType.LEFT_ASOF ? NodeKind.ASOF_JOIN.bit() : 0;
    for (int i = 0; i < conditions.size(); i++) {
      kinds |= Filter.kindOfCondition(conditions.get(i));
    }
    return kinds;
  }

  public JoinType type() {
    return type;
  }

  /** Whether the names of its relations have been checked, which needs their aliases. */
  public boolean isChecked() {
    return checked;
  }

  public Join checked() {
    return new Join(origin(), type, lateral, left(), right(), expressions(), types, true);
  }

  @Override
  public boolean isLateral() {
    return lateral;
  }

  public @Nullable Expression condition() {
    return expressions().isEmpty() ? null : expressions().get(0);
  }

  @Override
  protected List<Attribute> deriveOutput() {
    List<Attribute> left =
        type.padsLeft() ? LazyColumns.nullable(left().output(), types) : left().output();
    List<Attribute> right =
        type.padsRight() ? LazyColumns.nullable(right().output(), types) : right().output();
    return type.givesRight() ? LazyColumns.concat(left, right) : left;
  }

  @Override
  public int positionOf(ExprId id) {
    int position = type.givesRight() ? right().positionOf(id) : -1;
    return position >= 0 ? left().output().size() + position : left().positionOf(id);
  }

  @Override
  protected Scope deriveScope() {
    Scope left = type.padsLeft() ? left().scope().nullable(types) : left().scope();
    Scope right = type.padsRight() ? right().scope().nullable(types) : right().scope();
    return type.givesRight() ? left.plus(right) : left;
  }

  @Override
  public Scope inputScope() {
    return type == JoinType.INNER ? scope() : super.inputScope();
  }

  @Override
  public String clauseName() {
    return "ON";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new Join(
        origin(),
        type,
        lateral,
        newChildren.get(0),
        newChildren.get(1),
        newExpressions,
        types,
        checked);
  }

  @Override
  protected List<?> details() {
    return lateral ? List.of(type, "LATERAL") : List.of(type);
  }
}
