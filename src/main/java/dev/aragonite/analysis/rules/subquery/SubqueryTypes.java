package dev.aragonite.analysis.rules.subquery;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.CommonColumns;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/** The type of each form of subquery, and what it demands of the subquery's columns. */
final class SubqueryTypes {
  private SubqueryTypes() {}

  static Expression typed(Subquery subquery, AnalysisContext context) {
    LogicalPlan plan = subquery.plan();
    Types types = context.types();
    List<Attribute> columns = plan.output();
    int width =
        switch (subquery.form()) {
          case SCALAR -> 1;
          case MAP -> 2;
          case IN, SOME -> subquery.operands().size();
          default -> columns.size();
        };
    if (!plan.resolved() || ErrorPlan.hidesColumnsOf(plan)) {
      return ErrorExpression.following(subquery);
    } else if (columns.size() != width) {
      return context.reject(
          subquery, ErrorClass.COLUMN_COUNT_MISMATCH, "The subquery", width, columns.size());
    } else if (plan.contains(NodeKind.ERROR)
        && columns.stream().anyMatch(column -> Types.isError(column.dataType()))) {
      return ErrorExpression.following(subquery);
    }
    RelDataTypeFactory factory = types.factory();
    return switch (subquery.form()) {
      case IN, SOME -> compared(subquery, context);
      case EXISTS, UNIQUE -> subquery.typed(List.of(), types.bool(false));
      case SCALAR ->
          subquery.typed(List.of(), types.withNullability(columns.get(0).dataType(), true));
      case ARRAY -> subquery.typed(List.of(), factory.createArrayType(element(plan, types), -1));
      case MULTISET ->
          subquery.typed(List.of(), factory.createMultisetType(element(plan, types), -1));
      case MAP ->
          subquery.typed(
              List.of(),
              factory.createMapType(columns.get(0).dataType(), columns.get(1).dataType()));
      case CURSOR ->
          context.reject(
              subquery, ErrorClass.UNSUPPORTED_FEATURE, "A CURSOR outside a table function");
    };
  }

  private static RelDataType element(LogicalPlan plan, Types types) {
    List<Attribute> columns = plan.output();
    return columns.size() == 1
        ? columns.get(0).dataType()
        : types.factory().builder().addAll(plan.schema(types).getFieldList()).uniquify().build();
  }

  private static Expression compared(Subquery subquery, AnalysisContext context) {
    List<Expression> operands = new ArrayList<>();
    List<Attribute> common = new ArrayList<>();
    boolean nullable = false;
    for (Attribute column : subquery.plan().output()) {
      Expression operand = subquery.operands().get(operands.size());
      if (Types.isError(operand.dataType())) {
        return ErrorExpression.following(subquery);
      }
      RelDataType type =
          operand.contains(NodeKind.UNTYPED_PARAMETER)
                  || operand.dataType().equals(column.dataType())
              ? column.dataType()
              : context.typeChecker().comparisonType(operand.dataType(), column.dataType());
      if (type == null) {
        return context.reject(
            operand,
            ErrorClass.TYPE_MISMATCH,
            operand.dataType() + " cannot be compared with the subquery's " + column.dataType());
      }
      // Numbers that no type of the host holds together stay as they are.
      boolean tooWide =
          SqlTypeUtil.isDecimal(type)
              && type.getPrecision()
                  > context.types().factory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
      operands.add(tooWide ? operand : CommonColumns.cast(operand, type, context));
      common.add(
          tooWide ? column : AttributeReference.to(column, column.origin(), type, List.of()));
      nullable |= column.nullable() || Util.last(operands).nullable();
    }
    return subquery
        .withPlan(CommonColumns.cast(subquery.plan(), common, context))
        .typed(operands, context.types().bool(nullable));
  }
}
