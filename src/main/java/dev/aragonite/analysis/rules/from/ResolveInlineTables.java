package dev.aragonite.analysis.rules.from;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.CommonColumns;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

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
    cells.replaceAll(
        cell -> cell instanceof SyntaxOperand ? misplacedDefault(cell, context) : cell);
    List<List<Expression>> rows = Lists.partition(cells, Math.max(values.width(), 1));
    List<Attribute> columns = new ArrayList<>();
    boolean allLiterals =
        cells.stream()
            .allMatch(cell -> (cell instanceof Cast cast ? cast.child() : cell) instanceof Literal);
    for (int i = 0; i < values.width(); i++) {
      int position = i;
      RelDataType type = columnType(i, Lists.transform(rows, row -> row.get(position)), context);
      String name =
          values.output().isEmpty()
              ? SqlUtil.deriveAliasFromOrdinal(i)
              : values.output().get(i).name();
      if (context.config().has(Feature.VALUES_COLUMNS_FROM_COLUMN1)) {
        name = "column" + (i + 1);
      } else if (context.config().has(Feature.VALUES_COLUMNS_FROM_COL1)
          && name.equals(SqlUtil.deriveAliasFromOrdinal(i))) {
        name = "col" + (i + 1);
      }
      columns.add(AttributeReference.of(name, type));
      for (int cell = i; cell < cells.size(); cell += values.width()) {
        Expression value = cells.get(cell);
        if (Types.isError(type)) {
          cells.set(cell, ErrorExpression.following(value));
        } else if ((allLiterals && SqlTypeUtil.isCharacter(type))
            || !wouldOnlyBePadded(value.dataType(), type)) {
          cells.set(cell, context.typeChecker().coerce(value, type));
        }
      }
    }
    return new Values(values.origin(), values.width(), cells, columns);
  }

  private static Expression misplacedDefault(Expression cell, AnalysisContext context) {
    return context.reject(
        cell, ErrorClass.INVALID_CALL, "DEFAULT", "has a value only in the rows of an INSERT");
  }

  /** Unlike a union, VALUES does not turn other values into strings. */
  private static RelDataType columnType(
      int position, List<Expression> cells, AnalysisContext context) {
    RelDataType type = CommonColumns.typeOf("VALUES", position, cells, context);
    for (int i = 0; i < cells.size() && SqlTypeUtil.isCharacter(type); i++) {
      RelDataType cell = cells.get(i).dataType();
      if (SqlTypeUtil.isNumeric(cell)
          || SqlTypeUtil.isBoolean(cell)
          || SqlTypeUtil.isDatetime(cell)) {
        return context
            .reject(
                cells.get(i),
                ErrorClass.INCOMPATIBLE_COLUMN_TYPES,
                position + 1,
                "VALUES",
                type + ", " + cell)
            .dataType();
      }
    }
    return type;
  }

  /** As in Calcite, only the text in a table of plain literals is padded to its column's length. */
  private static boolean wouldOnlyBePadded(RelDataType from, RelDataType to) {
    SqlTypeName name = to.getSqlTypeName();
    if (from.getSqlTypeName() != name) {
      return false;
    } else if (from.isStruct()) {
      return IntStream.range(0, from.getFieldCount())
          .allMatch(
              i ->
                  wouldOnlyBePadded(
                      from.getFieldList().get(i).getType(), to.getFieldList().get(i).getType()));
    } else if (from.getComponentType() != null && to.getComponentType() != null) {
      return wouldOnlyBePadded(from.getComponentType(), to.getComponentType());
    }
    return name == SqlTypeName.CHAR || name == SqlTypeName.BINARY || from.equals(to);
  }
}
