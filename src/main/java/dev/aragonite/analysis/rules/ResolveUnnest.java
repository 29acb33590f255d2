package dev.aragonite.analysis.rules;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Gives UNNEST its columns: an element, the fields of a struct element, or a key and a value.
 *
 * <pre>
 * Unnest [] [outer(tags#1)]    =>    Unnest [EXPR$0#2] [outer(tags#1)]
 * </pre>
 */
public final class ResolveUnnest extends AnalyzerRule<Unnest> {
  public ResolveUnnest() {
    super(Unnest.class);
  }

  @Override
  protected LogicalPlan apply(Unnest unnest, AnalysisContext context) {
    if (!unnest.output().isEmpty() || !unnest.expressionsResolved()) {
      return unnest;
    }
    List<RelDataType> collections = new ArrayList<>();
    for (Expression collection : unnest.expressions()) {
      RelDataType type = collection.dataType();
      if (Types.isError(type)) {
        return ErrorPlan.replacing(unnest, null);
      } else if (type.getComponentType() == null
          && type.getKeyType() == null
          && type.getSqlTypeName() != SqlTypeName.ANY) {
        return context.reject(
            unnest,
            ErrorClass.TYPE_MISMATCH.at(
                collection.origin(), "UNNEST takes an ARRAY, a MULTISET or a MAP, not " + type));
      }
      collections.add(type);
    }
    boolean keepsElementsWhole =
        context.conformance().allowAliasUnnestItems()
            && unnest.itemNames().size() >= collections.size()
            && collections.stream().allMatch(type -> type.getComponentType() != null);
    List<String> itemNames =
        keepsElementsWhole ? unnest.itemNames().subList(0, collections.size()) : List.of();
    SqlOperator operator =
        unnest.withOrdinality()
            ? SqlStdOperatorTable.UNNEST_WITH_ORDINALITY
            : SqlStdOperatorTable.UNNEST;
    List<Attribute> columns = new ArrayList<>();
    for (String name : itemNames) {
      columns.add(
          AttributeReference.of(
              name, requireNonNull(collections.get(columns.size()).getComponentType())));
    }
    operator
        .inferReturnType(context.types().factory(), keepsElementsWhole ? List.of() : collections)
        .getFieldList()
        .forEach(field -> columns.add(AttributeReference.of(field.getName(), field.getType())));
    return new Unnest(
        unnest.origin(), unnest.expressions(), unnest.withOrdinality(), itemNames, columns);
  }
}
