package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes out {@code (value).*} in a select list, once the value has its type.
 *
 * <pre>
 * Project [$fields(r#1)]    =>    Project [r#1.a AS a#2, r#1.b AS b#3]
 * </pre>
 */
final class ExpandRecords extends AnalyzerRule<Project> {
  ExpandRecords() {
    super(Project.class);
  }

  @Override
  protected LogicalPlan apply(Project select, AnalysisContext context) {
    if (select.items().stream().allMatch(item -> recordIn(item) == null)) {
      return select;
    }
    List<Expression> items = new ArrayList<>();
    for (Expression item : select.items()) {
      Expression value = recordIn(item);
      items.addAll(value == null ? List.of(item) : fieldsOf(value, context.types()));
    }
    return new Project(select.origin(), items, select.child());
  }

  private static @Nullable Expression recordIn(Expression item) {
    Expression value = SelectItems.valueOf(item);
    return value instanceof Call call && call.operator().getName().equals("$fields")
        ? call.children().get(0)
        : null;
  }

  private static List<Expression> fieldsOf(Expression record, Types types) {
    return record.dataType().getFieldList().stream()
        .<Expression>map(
            field ->
                Alias.of(
                    GetField.of(record.origin(), record, field.getIndex(), types), field.getName()))
        .toList();
  }
}
