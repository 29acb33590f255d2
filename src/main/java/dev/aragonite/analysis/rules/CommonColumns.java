package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Fits several sources of rows to one row type. */
public final class CommonColumns {
  private CommonColumns() {}

  /** New columns, named as the first plan's, that take the rows of all; null after an error. */
  public static @Nullable List<Attribute> of(
      String operation, List<LogicalPlan> plans, AnalysisContext context) {
    if (plans.stream().anyMatch(ErrorPlan::hidesColumnsOf)) {
      return null;
    }
    List<Attribute> first = plans.get(0).output();
    for (LogicalPlan plan : plans) {
      if (plan.output().size() != first.size()) {
        context.report(
            ErrorClass.COLUMN_COUNT_MISMATCH.at(
                plan.origin(), operation, first.size(), plan.output().size()));
        return null;
      }
    }
    List<Attribute> columns = new ArrayList<>(first.size());
    for (int i = 0; i < first.size(); i++) {
      List<Expression> values = new ArrayList<>(plans.size());
      for (LogicalPlan plan : plans) {
        values.add(plan.output().get(i));
      }
      columns.add(
          AttributeReference.of(first.get(i).name(), typeOf(operation, i, values, context)));
    }
    return columns;
  }

  /** The type of a column that takes all the values, of which untyped parameters have no say. */
  public static RelDataType typeOf(
      String operation, int position, List<Expression> values, AnalysisContext context) {
    Set<RelDataType> types = new LinkedHashSet<>();
    boolean hasParameter = false;
    for (Expression value : values) {
      if (Types.isError(value.dataType())) {
        return Types.ERROR;
      } else if (value.contains(NodeKind.UNTYPED_PARAMETER)) {
        hasParameter = true;
      } else {
        types.add(value.dataType());
      }
    }
    Origin origin = Util.last(values).origin();
    if (types.isEmpty()) {
      return context.reject(ErrorClass.UNTYPED_PARAMETER.at(origin)).dataType();
    }
    RelDataType common =
        types.size() == 1
            ? types.iterator().next()
            : context.typeChecker().commonType(List.copyOf(types));
    if (common == null) {
      return incompatible(operation, position, types, origin, context);
    }
    if (!hasParameter) {
      return common;
    }
    // A parameter may be longer than the texts beside it.
    Types all = context.types();
    return all.withNullability(
        SqlTypeUtil.isCharacter(common) ? all.of(SqlTypeName.VARCHAR) : common, true);
  }

  /** As {@link #typeOf}, but a string has no type in common with any other value. */
  public static RelDataType strictTypeOf(
      String operation, int position, List<Expression> values, AnalysisContext context) {
    RelDataType common = typeOf(operation, position, values, context);
    List<RelDataType> typed =
        values.stream()
            .filter(value -> !(value instanceof Parameter))
            .map(Expression::dataType)
            .filter(type -> !SqlTypeUtil.isNull(type))
            .toList();
    if (Types.isError(common)
        || typed.stream().map(SqlTypeUtil::isCharacter).distinct().count() <= 1) {
      return common;
    }
    return incompatible(operation, position, typed, Util.last(values).origin(), context);
  }

  private static RelDataType incompatible(
      String operation,
      int position,
      Collection<RelDataType> types,
      Origin origin,
      AnalysisContext context) {
    String names =
        types.stream().map(RelDataType::toString).distinct().collect(Collectors.joining(", "));
    return context
        .reject(ErrorClass.INCOMPATIBLE_COLUMN_TYPES.at(origin, position + 1, operation, names))
        .dataType();
  }

  /** The plan, under a projection of casts if any of its columns needs one to be like these. */
  public static LogicalPlan cast(
      LogicalPlan plan, List<? extends Expression> like, AnalysisContext context) {
    return project(plan, like, (column, type) -> cast(column, type, context));
  }

  /** As {@link #cast}, for a branch of a set operation, whose strings are cast too. */
  public static LogicalPlan castBranch(
      LogicalPlan plan, List<? extends Expression> like, AnalysisContext context) {
    return project(
        plan instanceof Project project ? withTypedNulls(project, like, context) : plan,
        like,
        context.typeChecker()::coerce);
  }

  private static LogicalPlan project(
      LogicalPlan plan,
      List<? extends Expression> like,
      BiFunction<Expression, RelDataType, Expression> cast) {
    List<Expression> items = new ArrayList<>(like.size());
    boolean changed = false;
    for (Attribute column : plan.output()) {
      Expression value = cast.apply(column, like.get(items.size()).dataType());
      changed |= value != column;
      items.add(value == column ? column : Alias.of(value, column.name()));
    }
    return changed ? new Project(plan.origin(), items, plan) : plan;
  }

  /** Some consumers of plans take no column of type NULL, even under a cast. */
  private static LogicalPlan withTypedNulls(
      Project project, List<? extends Expression> like, AnalysisContext context) {
    Iterator<? extends Expression> columns = like.iterator();
    return project.mapExpressions(
        item -> {
          RelDataType type = columns.next().dataType();
          return item instanceof Alias alias
                  && SqlTypeUtil.isNull(alias.dataType())
                  && !SqlTypeUtil.isNull(type)
              ? Alias.of(context.typeChecker().coerce(alias.child(), type), alias.name())
              : item;
        });
  }

  /** A string is a VARCHAR as it is; only a cast to CHAR changes it, by padding. */
  public static Expression cast(Expression value, RelDataType type, AnalysisContext context) {
    RelDataType from = value.dataType();
    return from.equals(type)
            || Types.isError(type)
            || Types.isError(from)
            || (SqlTypeUtil.isCharacter(from) && type.getSqlTypeName() == SqlTypeName.VARCHAR)
        ? value
        : context.typeChecker().coerce(value, type);
  }
}
