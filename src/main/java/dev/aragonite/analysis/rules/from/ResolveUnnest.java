package dev.aragonite.analysis.rules.from;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.from.Unnest;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnnestOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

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
    if (collections.size() > 1) {
      return sideBySide(unnest, itemNames, context);
    }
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

  /**
   * Calcite's runtime pairs every element of one collection with every element of the next. SQL
   * pairs them by position, and pads the shorter with NULLs: a full join on their ordinalities.
   */
  private static LogicalPlan sideBySide(
      Unnest unnest, List<String> itemNames, AnalysisContext context) {
    Origin origin = unnest.origin();
    LogicalPlan rows = null;
    List<Expression> items = new ArrayList<>();
    List<Expression> positions = new ArrayList<>();
    for (Expression collection : unnest.expressions()) {
      int ordinal = positions.size();
      LogicalPlan elements =
          context.resolve(
              new Unnest(
                  origin,
                  List.of(collection),
                  true,
                  itemNames.isEmpty() ? List.of() : List.of(itemNames.get(ordinal)),
                  List.of()));
      for (Attribute column : Util.skipLast(elements.output())) {
        boolean unnamed =
            column.name().equals(SqlUtil.deriveAliasFromOrdinal(0))
                && elements.output().size() == 2;
        items.add(
            column
                .withNullability(true, context.types())
                .withName(unnamed ? SqlUtil.deriveAliasFromOrdinal(ordinal) : column.name()));
      }
      Attribute position = Util.last(elements.output());
      rows =
          rows == null
              ? elements
              : new Join(
                  Origin.NONE,
                  JoinType.FULL,
                  false,
                  rows,
                  elements,
                  List.of(
                      UnresolvedFunction.of(
                          origin,
                          SqlStdOperatorTable.EQUALS,
                          firstOf(positions, origin),
                          position)),
                  context.types());
      positions = Nodes.concat(positions, List.of(position));
      if (ordinal > 0) {
        positions =
            Nodes.map(
                positions, known -> ((Attribute) known).withNullability(true, context.types()));
      }
    }
    if (unnest.withOrdinality()) {
      items.add(
          Alias.of(
              firstOf(Nodes.concat(positions, List.of(Literal.of(0, context.types()))), origin),
              SqlUnnestOperator.ORDINALITY_COLUMN_NAME));
    }
    return new Project(origin, items, requireNonNull(rows));
  }

  private static Expression firstOf(List<Expression> values, Origin origin) {
    return values.size() == 1
        ? values.get(0)
        : UnresolvedFunction.of(origin, SqlStdOperatorTable.COALESCE, values);
  }
}
