package dev.aragonite.analysis.rules;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Values;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlUtil;

/**
 * Gives VALUES its columns, and casts the cells to their types.
 *
 * <pre>
 * Values [] [[1], [2.5]]    =>    Values [EXPR$0#1] [[CAST(1 AS DECIMAL(11, 1))], [...]]
 * </pre>
 */
public final class ResolveInlineTables extends AnalyzerRule<Values> {
  public ResolveInlineTables() {
    super(Values.class);
  }

  @Override
  protected LogicalPlan apply(Values values, AnalysisContext context) {
    if (values.isTyped() || !values.expressionsResolved()) {
      return values;
    }
    List<Expression> cells = new ArrayList<>(values.expressions());
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < values.width(); i++) {
      int position = i;
      RelDataType type =
          CommonColumns.typeOf(
              "VALUES", i, Lists.transform(values.rows(), row -> row.get(position)), context);
      String name =
          values.output().isEmpty()
              ? SqlUtil.deriveAliasFromOrdinal(i)
              : values.output().get(i).name();
      if (context.config().isSpark() && name.equals(SqlUtil.deriveAliasFromOrdinal(i))) {
        name = "col" + (i + 1);
      }
      columns.add(AttributeReference.of(name, type));
      for (int cell = i; cell < cells.size(); cell += values.width()) {
        Expression value = cells.get(cell);
        cells.set(
            cell,
            Types.isError(type)
                ? ErrorExpression.following(value)
                : context.typeChecker().coerce(value, type));
      }
    }
    return new Values(values.origin(), values.width(), cells, columns);
  }
}
