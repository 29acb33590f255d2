package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apiguardian.api.API;

/** Computes a select list. Once it is resolved, each item is a {@link NamedExpression}. */
@API(status = API.Status.STABLE)
public final class Project extends UnaryPlan {
  public Project(Origin origin, List<? extends Expression> items, LogicalPlan child) {
    super(origin, items, child, 0);
  }

  public List<Expression> items() {
    return expressions();
  }

  @Override
  protected List<Attribute> deriveOutput() {
    Attribute[] columns = new Attribute[items().size()];
    int count = 0;
    for (int i = 0; i < columns.length; i++) {
      if (items().get(i) instanceof NamedExpression named) {
        columns[count++] = named.toAttribute();
      }
    }
    return FixedList.wrap(columns).subList(0, count);
  }

  @Override
  protected boolean isComplete() {
    for (int i = 0; i < items().size(); i++) {
      if (!(items().get(i) instanceof NamedExpression)) {
        return false;
      }
    }
    return super.isComplete();
  }

  @Override
  public <S extends Surroundings<S>> S surroundingsOf(
      int child, List<LogicalPlan> children, S own) {
    return child().namesSelectItems() ? own.underSelectList(items()) : own;
  }

  @Override
  public String clauseName() {
    return "SELECT";
  }

  @Override
  protected Project copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Project(origin(), newExpressions, newChild);
  }
}
