package dev.aragonite.plan;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.DynamicRecordType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Binds a name within one scope. {@code table.column} is tried before {@code column}, and the parts
 * left over are nested fields. A mistake comes back as an {@link ErrorExpression}.
 */
public record NameBinder(
    Resolver resolver, Types types, boolean copiesAreOneColumn, boolean dotsFollowRelations) {
  public NameBinder(Resolver resolver, Types types) {
    this(resolver, types, false, false);
  }

  /** What the name means, or null if the scope does not have it. */
  public @Nullable Expression bind(UnresolvedAttribute name, Scope scope) {
    List<String> parts = name.parts();
    int first = dotsFollowRelations && parts.size() > 1 ? 1 : 0;
    for (int part = parts.size() - 1; part >= first; part--) {
      List<AttributeReference> found = scope.find(parts, part, resolver, name.origin());
      if (found.size() == 1 || (copiesAreOneColumn && found.size() > 1 && areCopies(found))) {
        return fields(found.get(0), name, part + 1);
      } else if (found.size() > 1) {
        return ambiguous(name, found);
      }
    }
    return scope.hasRelationOfKind(NodeKind.IMPLICIT_NAMES)
        ? new ImplicitNames(this)
            .bind(name, scope, relation -> relation.isOfKind(NodeKind.IMPLICIT_NAMES))
        : null;
  }

  /**
   * What the name means in a relation whose columns are not all known: a table that takes any
   * column name, or one that was not found. Null if the scope has no such relation.
   */
  public @Nullable Expression bindToWildcard(UnresolvedAttribute name, Scope scope) {
    List<String> parts = name.parts();
    for (int part = parts.size() - 1; part >= 0; part--) {
      List<AttributeReference> found = new ArrayList<>();
      for (ScopedRelation relation : scope.relationsNamed(parts, part, resolver)) {
        for (int i = 0; i < relation.columns().size(); i++) {
          if (isWildcard(relation.columns().get(i))) {
            found.add(relation.column(i, name.origin()));
          }
        }
      }
      if (found.stream().anyMatch(column -> Types.isError(column.dataType()))) {
        return ErrorExpression.following(name);
      } else if (found.size() > 1) {
        return ambiguous(name, found);
      } else if (found.size() == 1) {
        Expression key = Literal.of(parts.get(part), types);
        return fields(
            UnresolvedFunction.of(name.origin(), SqlStdOperatorTable.ITEM, found.get(0), key),
            name,
            part + 1);
      }
    }
    // A subquery may hand on a struct that can be peeked into.
    return new ImplicitNames(this).bind(name, scope, relation -> true);
  }

  /** The names in a group of columns that a table makes up, as {@code lat} in {@code geo.lat}. */
  public List<String> groupMembers(List<String> group, Scope scope) {
    return new ImplicitNames(this).groupMembers(group, scope);
  }

  /** Whether the column stands for any number of columns whose names are not known. */
  public static boolean isWildcard(Attribute column) {
    return DynamicRecordType.isDynamicStarColName(column.name())
        && (column.dataType().isDynamicStruct()
            || column.dataType().getSqlTypeName() == SqlTypeName.DYNAMIC_STAR
            || Types.isError(column.dataType()));
  }

  /** A field of a value; left unresolved unless the value is known to be a struct. */
  public Expression field(Origin origin, Expression value, String name) {
    if (!value.resolved()) {
      return new UnresolvedField(origin, value, name);
    }
    RelDataType type = value.dataType();
    if (Types.isError(type)) {
      return value;
    } else if (!type.isStruct()) {
      return new UnresolvedField(origin, value, name);
    }
    int[] positions = types.fieldIndex(type).find(name, resolver);
    if (positions.length == 1) {
      return GetField.of(origin, value, positions[0], types);
    }
    Expression inner =
        positions.length == 0 ? new ImplicitNames(this).peek(origin, value, name) : null;
    if (inner != null) {
      return inner;
    }
    Diagnostic problem =
        positions.length > 1
            ? ErrorClass.AMBIGUOUS_COLUMN.at(origin, value.prettyString() + "." + name)
            : ErrorClass.FIELD_NOT_FOUND
                .at(origin, name, value.prettyString())
                .withHelp(Suggestions.didYouMean(name, type.getFieldNames()));
    return new ErrorExpression(origin, problem);
  }

  Optional<Expression> bindOrThrow(List<String> parts, Scope scope) {
    Expression bound = bind(new UnresolvedAttribute(Origin.NONE, parts, true), scope);
    if (bound instanceof ErrorExpression error && error.diagnostic() != null) {
      throw error.diagnostic().toException();
    }
    return Optional.ofNullable(bound);
  }

  /** Applies the parts of a name, from the given one on, as fields. */
  public Expression fields(Expression column, UnresolvedAttribute name, int firstField) {
    Expression value = column;
    for (int i = firstField; i < name.parts().size(); i++) {
      value = field(name.origin(), value, name.parts().get(i));
    }
    return value;
  }

  private static boolean areCopies(List<AttributeReference> columns) {
    return columns.stream().allMatch(column -> column.exprId().equals(columns.get(0).exprId()));
  }

  private static Expression ambiguous(
      UnresolvedAttribute name, List<AttributeReference> candidates) {
    String choices =
        candidates.stream()
            .map(
                column ->
                    "'"
                        + Util.last(Nodes.concat(List.of(""), column.qualifiers()))
                        + (column.qualifiers().isEmpty() ? "" : ".")
                        + column.name()
                        + "'")
            .collect(Collectors.joining(" or "));
    return new ErrorExpression(
        name.origin(),
        ErrorClass.AMBIGUOUS_COLUMN
            .at(name.origin(), name.qualifiedName())
            .withHelp("It could be " + choices + "."));
  }
}
