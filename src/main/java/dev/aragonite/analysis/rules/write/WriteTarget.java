package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.DefaultValue;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.ScopedRelation;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The table or view that a statement writes, in terms of the table that holds the rows. */
final class WriteTarget {
  private final LogicalPlan written;
  private final RelationLeaf relation;
  private final ViewMapping mapping;
  private final AnalysisContext context;

  private WriteTarget(
      LogicalPlan written, RelationLeaf relation, ViewMapping mapping, AnalysisContext context) {
    this.written = written;
    this.relation = relation;
    this.mapping = mapping;
    this.context = context;
  }

  /** The relation under any alias, hint and WHERE; null after an error. */
  static @Nullable WriteTarget of(
      LogicalPlan written, TableWrite.Operation operation, AnalysisContext context) {
    LogicalPlan leaf = written;
    while (leaf instanceof UnaryPlan unary) {
      leaf = unary.child();
    }
    if (!(leaf instanceof RelationLeaf relation)) {
      return null;
    }
    ViewMapping mapping = new ViewMapping(relation, context);
    String obstacle = mapping.obstacle(operation);
    if (obstacle != null) {
      context.report(
          ErrorClass.NOT_WRITABLE.at(relation.origin(), Util.last(relation.name()), obstacle));
      return null;
    }
    return new WriteTarget(written, relation, mapping, context);
  }

  RelationLeaf relation() {
    return relation;
  }

  ViewMapping mapping() {
    return mapping;
  }

  RelOptTable table() {
    return mapping.scan().table();
  }

  Attribute column(int position) {
    return relation.output().get(position);
  }

  /**
   * Whether the table or the view computes the column, so that no statement may give it a value.
   */
  boolean isGenerated(int position) {
    int ordinal = mapping.ordinalOf(position);
    return ordinal < 0 || !table().getColumnStrategies().get(ordinal).canInsertInto();
  }

  /** The positions of the columns that a list names; null after an error. */
  @Nullable List<Integer> positionsOf(List<UnresolvedAttribute> names) {
    Set<Integer> positions = new LinkedHashSet<>();
    for (UnresolvedAttribute name : names) {
      List<AttributeReference> found =
          written
              .scope()
              .find(name.parts(), name.parts().size() - 1, context.resolver(), name.origin());
      if (found.isEmpty()
          && relation.holds(NodeKind.IMPLICIT_NAMES)
          && context.binder().bind(name, written.scope()) instanceof AttributeReference column) {
        found = List.of(column);
      }
      if (found.size() > 1) {
        context.report(ErrorClass.AMBIGUOUS_COLUMN.at(name.origin(), name.qualifiedName()));
      } else if (found.isEmpty()) {
        context.report(NotFound.column(name, written.scope(), context));
      } else if (!positions.add(relation.positionOf(found.get(0).exprId()))) {
        context.report(
            ErrorClass.DUPLICATE_COLUMN_NAME.at(name.origin(), name.name(), "the columns written"));
      }
    }
    return positions.size() == names.size() ? List.copyOf(positions) : null;
  }

  /**
   * The columns that an INSERT of so many values without a list fills, or all if that number will
   * not do.
   */
  List<Integer> implicitPositions(int count, boolean isSql) {
    ScopedRelation columns = relation.scope().relations().get(0);
    List<Integer> all =
        IntStream.range(0, relation.output().size())
            .filter(position -> !columns.isSystem(position))
            .boxed()
            .toList();
    if (count >= all.size()) {
      return all;
    } else if (isSql
        && context.conformance().isInsertSubsetColumnsAllowed()
        && !context.config().has(Feature.INSERT_FILLS_ALL_COLUMNS)) {
      return all.subList(0, count);
    }
    List<Integer> given = all.stream().filter(position -> !isGenerated(position)).toList();
    return given.size() == count ? given : all;
  }

  /** The columns that an INSERT of so many values fills; null after an error. */
  @Nullable List<Integer> insertedPositions(
      List<UnresolvedAttribute> names, int count, boolean isSql, Origin origin) {
    List<Integer> positions =
        names.isEmpty() ? implicitPositions(count, isSql) : positionsOf(names);
    if (positions != null && positions.size() != count) {
      context.report(
          ErrorClass.COLUMN_COUNT_MISMATCH.at(
              origin, "Writing to '" + Util.last(relation.name()) + "'", positions.size(), count));
      return null;
    }
    return positions;
  }

  /** A row of the table with these values in the target's columns, and defaults for the rest. */
  TableRow row(
      List<Integer> positions,
      List<? extends Expression> values,
      boolean onlySafeCasts,
      Origin origin) {
    TableRow row = new TableRow(mapping.scan(), origin, context);
    mapping
        .fixedValues()
        .forEach(
            (ordinal, value) ->
                row.set(
                    ordinal,
                    Assignments.fit(value, mapping.scan().output().get(ordinal), false, context)));
    for (int i = 0; i < positions.size(); i++) {
      Expression value = values.get(i);
      int position = positions.get(i);
      if (value instanceof DefaultValue) {
        continue;
      } else if (isGenerated(position)) {
        context.reject(value, ErrorClass.GENERATED_COLUMN, column(position).name());
        continue;
      }
      int ordinal = mapping.ordinalOf(position);
      row.set(
          ordinal,
          mapping.contradicts(ordinal, value)
              ? outsideView(value, position)
              : Assignments.fit(
                  value, mapping.scan().output().get(ordinal), onlySafeCasts, context));
    }
    return row;
  }

  /** Makes the statement fail as it runs if the row's value in a column is not the view's. */
  void keepInView(TableRow row, int position) {
    int ordinal = mapping.ordinalOf(position);
    Expression fixed = mapping.fixedValues().get(ordinal);
    if (fixed == null) {
      return;
    }
    Expression value = row.valueOf(ordinal);
    String message =
        ErrorClass.VIEW_CONSTRAINT_VIOLATED
            .at(relation.origin(), column(position).name(), Util.last(relation.name()))
            .message();
    Expression holds =
        call(SqlStdOperatorTable.IS_TRUE, call(SqlStdOperatorTable.EQUALS, value, fixed));
    if (Types.isError(holds.dataType())) {
      return;
    }
    // In a filter, the check could be moved to rows that are not inserted.
    Expression check =
        new Call(
            relation.origin(),
            SqlInternalOperators.THROW_UNLESS,
            List.of(holds, Literal.of(message, context.types())),
            holds.dataType(),
            context.typeChecker().implementation());
    Expression never = context.typeChecker().coerce(fixed, value.dataType());
    row.set(ordinal, call(SqlStdOperatorTable.CASE, check, value, never));
  }

  private Expression call(SqlOperator operator, Expression... operands) {
    return context
        .typeChecker()
        .resolveCall(UnresolvedFunction.of(relation.origin(), operator, List.of(operands)), false);
  }

  Expression outsideView(Expression value, int position) {
    return context.reject(
        value,
        ErrorClass.VIEW_CONSTRAINT_VIOLATED,
        column(position).name(),
        Util.last(relation.name()));
  }
}
