package dev.aragonite.analysis.rules.names;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.OuterScope;
import dev.aragonite.analysis.StarFilter;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UniqueNames;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.BuiltinCall;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.ScopedRelation;
import dev.aragonite.plan.TableScan;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.DynamicRecordType;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Writes out the columns that a star stands for. */
public final class StarExpansion {
  /** The metadata key of a column that no star may stand for, because another has its name. */
  public static final String AMBIGUOUS = "ambiguous";

  /** A star over a join of a query with itself doubles the columns. */
  private static final int MAX_COLUMNS = 100_000;

  private StarExpansion() {}

  /** A select list without stars. In Calcite's profile a repeated name gets a number, as in ID0. */
  static List<Expression> ofSelectList(
      List<Expression> items, Scope scope, AnalysisContext context) {
    if (!SelectItems.hasStar(items)) {
      return items;
    }
    List<Expression> expanded = new ArrayList<>();
    UniqueNames names = new UniqueNames();
    for (Expression item : items) {
      if (item instanceof UnresolvedStar star) {
        for (NamedExpression column : columns(star, scope, context)) {
          if (expanded.size() == MAX_COLUMNS) {
            throw ErrorClass.LIMIT_EXCEEDED
                .at(star.origin(), "The number of columns that stars stand for", MAX_COLUMNS)
                .toException();
          }
          if (column.metadata().containsKey(AMBIGUOUS)) {
            context.report(ErrorClass.AMBIGUOUS_COLUMN.at(star.origin(), column.name()));
          }
          expanded.add(
              context.config().has(Feature.REPEATED_COLUMN_NAMES)
                  ? column
                  : named(column, names.take(column.name())));
          if (column.metadata().containsKey(MergedKeys.MERGED)
              && column.qualifiers().isEmpty()
              && scope.relations().size() > 2) {
            // Calcite numbers the other side's key too, before it drops it.
            names.take(column.name());
          }
        }
      } else {
        expanded.add(item);
        String name = SelectItems.nameOf(item);
        if (name != null) {
          names.reserve(name);
        }
      }
    }
    return expanded;
  }

  /** A call with columns in place of its stars, if it is one that takes any. */
  static Expression inCall(Expression call, Scope scope, AnalysisContext context) {
    boolean takesStars =
        call instanceof BuiltinCall
            || call instanceof Generator
            || (call instanceof UnresolvedFunction function
                && (function.operator() == SqlStdOperatorTable.ROW
                    || context.config().has(Feature.STAR_IN_ANY_CALL)));
    if (!takesStars || call.children().stream().noneMatch(UnresolvedStar.class::isInstance)) {
      return call;
    }
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : call.children()) {
      if (operand instanceof UnresolvedStar star) {
        columns(star, scope, context)
            .forEach(
                column ->
                    operands.add(call instanceof CreateNamedStruct ? column : Alias.strip(column)));
      } else {
        operands.add(operand);
      }
    }
    if (call instanceof UnresolvedFunction function) {
      return new UnresolvedFunction(
          call.origin(), function.name(), function.operator(), operands, function.modifiers());
    }
    return call instanceof Generator generator
        ? new Generator(
            call.origin(), generator.form(), generator.isOuter(), operands, generator.aliases())
        : ((BuiltinCall) call).with(operands, null);
  }

  private static NamedExpression named(NamedExpression column, String name) {
    return name.equals(column.name()) ? column : SelectItems.named(Alias.strip(column), name);
  }

  static List<NamedExpression> columns(UnresolvedStar star, Scope scope, AnalysisContext context) {
    List<NamedExpression> columns =
        star.target().isEmpty()
            ? FixedList.copyOf(scope.star(star.origin()))
            : ofTarget(star, scope, context);
    if (scope.relations().isEmpty() && columns.isEmpty()) {
      return failed(context.reject(star, ErrorClass.INVALID_STAR, "SELECT * needs a FROM clause"));
    }
    columns = withStructsOpened(columns, context);
    if (context.config().starFilter() != StarFilter.ALL
        || scope.hasRelationOfKind(NodeKind.GUARDED_TABLE)) {
      columns = withoutHidden(columns, scope, context.config().starFilter());
    }
    Long position = star.position();
    if (position != null
        && !columns.stream().anyMatch(column -> Types.isError(column.dataType()))) {
      return position >= 1 && position <= columns.size()
          ? List.of(columns.get(position.intValue() - 1))
          : failed(context.reject(star, ErrorClass.ORDINAL_OUT_OF_RANGE, position, columns.size()));
    }
    List<UnresolvedAttribute> fields = new ArrayList<>();
    for (UnresolvedAttribute excluded : star.excluded()) {
      if (excluded.isSimple()
          || columns.stream().anyMatch(column -> isNamed(column, excluded, context.resolver()))) {
        columns = replace(columns, excluded, null, context);
      } else {
        fields.add(excluded);
      }
    }
    columns = fields.isEmpty() ? columns : ExcludedFields.without(columns, fields, context);
    Set<String> replaced = new HashSet<>();
    for (UnresolvedStar.Replacement replacement : star.replacements()) {
      UnresolvedAttribute name = replacement.column();
      if (!replaced.add(context.resolver().key(name.qualifiedName()))) {
        context.report(
            ErrorClass.DUPLICATE_COLUMN_NAME.at(name.origin(), name.qualifiedName(), "REPLACE"));
      }
      columns = replace(columns, name, replacement.value(), context);
    }
    return columns.isEmpty() && !star.excluded().isEmpty()
        ? failed(context.reject(star, ErrorClass.INVALID_STAR, "EXCLUDE leaves no columns"))
        : columns;
  }

  /** A struct that is there to be peeked into stands for its fields. */
  private static List<NamedExpression> withStructsOpened(
      List<NamedExpression> columns, AnalysisContext context) {
    List<NamedExpression> opened = new ArrayList<>(columns.size());
    for (NamedExpression column : columns) {
      StructKind kind = column.dataType().getStructKind();
      if (kind == StructKind.PEEK_FIELDS || kind == StructKind.PEEK_FIELDS_DEFAULT) {
        opened.addAll(
            withStructsOpened(fieldsOf(Alias.strip(column), column.origin(), context), context));
      } else {
        opened.add(column);
      }
    }
    return opened;
  }

  /** A table's own columns still have its name as their qualifiers, whatever its alias. */
  private static List<NamedExpression> withoutHidden(
      List<NamedExpression> columns, Scope scope, StarFilter filter) {
    Set<ExprId> hidden = new HashSet<>();
    for (ScopedRelation relation : scope.relations()) {
      for (Attribute column : relation.isStored() ? relation.columns() : List.<Attribute>of()) {
        boolean rolledUp =
            relation.source() instanceof TableScan scan
                && scan.table()
                    .maybeUnwrap(Table.class)
                    .filter(table -> table.isRolledUp(column.name()))
                    .isPresent();
        if (rolledUp || !filter.shows(column.qualifiers(), column.name())) {
          hidden.add(column.exprId());
        }
      }
    }
    return columns.stream().filter(column -> !hidden.contains(column.exprId())).toList();
  }

  private static List<NamedExpression> ofTarget(
      UnresolvedStar star, Scope scope, AnalysisContext context) {
    List<NamedExpression> columns = ofRelation(star, scope, context);
    for (OuterScope outer = context.outerScope();
        columns.isEmpty() && outer != null;
        outer = outer.parent()) {
      columns =
          Nodes.map(
              ofRelation(star, outer.names(), context),
              column -> Alias.of(new OuterReference(column), column.name()));
    }
    if (!columns.isEmpty()) {
      return columns;
    }
    UnresolvedAttribute target = new UnresolvedAttribute(star.origin(), star.target(), true);
    Expression struct = new Names(scope, context).bind(target);
    if (struct == null) {
      columns = ofGroup(target, scope, context);
      return columns.isEmpty()
          ? failed(context.reject(NotFound.relation(star.origin(), star.target(), scope)))
          : columns;
    } else if (struct.contains(NodeKind.ERROR)) {
      return failed(ErrorExpression.following(star));
    } else if (!struct.resolved() || !struct.dataType().isStruct()) {
      return failed(
          context.reject(
              star,
              ErrorClass.INVALID_STAR,
              "'" + target.qualifiedName() + "' is not a table or a struct"));
    }
    return fieldsOf(struct, star.origin(), context);
  }

  static List<NamedExpression> fieldsOf(Expression struct, Origin origin, AnalysisContext context) {
    return struct.dataType().getFieldList().stream()
        .<NamedExpression>map(
            field ->
                Alias.of(
                    GetField.of(origin, struct, field.getIndex(), context.types()),
                    field.getName()))
        .toList();
  }

  private static List<NamedExpression> ofGroup(
      UnresolvedAttribute group, Scope scope, AnalysisContext context) {
    List<NamedExpression> columns = new ArrayList<>();
    for (String member : context.binder().groupMembers(group.parts(), scope)) {
      UnresolvedAttribute name =
          new UnresolvedAttribute(
              group.origin(), Nodes.concat(group.parts(), List.of(member)), true);
      Expression column = context.binder().bind(name, scope);
      columns.addAll(
          column == null
              ? ofGroup(name, scope, context)
              : List.of(SelectItems.named(context.reported(column), member)));
    }
    return columns;
  }

  private static List<NamedExpression> ofRelation(
      UnresolvedStar star, Scope scope, AnalysisContext context) {
    List<NamedExpression> columns = new ArrayList<>();
    for (ScopedRelation relation :
        scope.relationsNamed(star.target(), star.target().size(), context.resolver())) {
      int first = columns.size();
      for (int i = 0; i < relation.columns().size(); i++) {
        if (!relation.isSystem(i)) {
          columns.add(relation.column(i, star.origin()));
        }
      }
      if (!relation.merged().isEmpty()
          && context.config().has(Feature.USING_KEYS_FIRST_IN_ANY_STAR)) {
        List<ExprId> keys = List.copyOf(relation.merged());
        // Unsigned, the -1 of a column that is no key comes last.
        columns
            .subList(first, columns.size())
            .sort(
                Comparator.comparing(
                    column -> keys.indexOf(column.exprId()), Integer::compareUnsigned));
      }
    }
    return columns;
  }

  /** Gives the columns of that name another value, or drops them if there is none. */
  private static List<NamedExpression> replace(
      List<NamedExpression> columns,
      UnresolvedAttribute name,
      @Nullable Expression value,
      AnalysisContext context) {
    List<NamedExpression> result = new ArrayList<>();
    boolean found = false;
    for (NamedExpression column : columns) {
      found |= column.contains(NodeKind.ERROR);
      if (!isNamed(column, name, context.resolver())) {
        result.add(column);
        continue;
      }
      found = true;
      if (value != null) {
        result.add(Alias.of(value, column.name()));
      }
    }
    if (!found) {
      context.report(
          ErrorClass.COLUMN_NOT_FOUND
              .at(name.origin(), name.qualifiedName())
              .withHelp(
                  Suggestions.didYouMean(
                      name.name(), Lists.transform(columns, NamedExpression::name))));
    }
    return result;
  }

  private static boolean isNamed(
      NamedExpression column, UnresolvedAttribute name, Resolver resolver) {
    return resolver.matches(column.name(), name.name())
        && (name.isSimple()
            || (!column.qualifiers().isEmpty()
                && resolver.matches(Util.last(column.qualifiers()), Util.last(name.qualifiers()))));
  }

  /** A wildcard, so that no error follows from the columns that the star would have given. */
  private static List<NamedExpression> failed(ErrorExpression error) {
    return List.of(Alias.of(error, DynamicRecordType.DYNAMIC_STAR_PREFIX));
  }
}
