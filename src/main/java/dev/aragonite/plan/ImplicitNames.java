package dev.aragonite.plan;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.schema.CustomColumnResolvingTable;
import org.apache.calcite.schema.Table;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The names of a relation beyond those of its columns: the fields of a struct that may be peeked
 * into, whatever a table resolves for itself, and the alias of a one-column table function.
 */
record ImplicitNames(NameBinder binder) {
  /**
   * A value that a name may mean.
   *
   * @param kind of the structs on the way, the one that is peeked into last
   * @param depth how many structs are on the way
   */
  private record Candidate(Expression value, StructKind kind, int depth) {}

  private static final Comparator<Candidate> NEAREST_FIRST =
      Comparator.comparing(Candidate::kind).thenComparingInt(Candidate::depth);

  /** What the name means in the relations that pass the test, or null. */
  @Nullable Expression bind(UnresolvedAttribute name, Scope scope, Predicate<ScopedRelation> test) {
    List<String> parts = name.parts();
    for (int part = parts.size() - 1; part >= 0; part--) {
      List<Expression> found = new ArrayList<>();
      for (ScopedRelation relation : scope.relations()) {
        if (test.test(relation) && relation.isNamedBy(parts, part, binder.resolver())) {
          found.addAll(meanings(name, part, relation));
        }
      }
      if (!found.isEmpty()) {
        return only(found, name.origin(), name.qualifiedName());
      }
    }
    return null;
  }

  /** The members of a group of columns that a table resolves to a struct which its rows lack. */
  List<String> groupMembers(List<String> parts, Scope scope) {
    for (int part = parts.size() - 1; part >= 0; part--) {
      for (ScopedRelation relation : scope.relationsNamed(parts, part, binder.resolver())) {
        if (relation.source() instanceof TableScan scan
            && scan.table().unwrap(Table.class) instanceof CustomColumnResolvingTable table) {
          for (var match :
              table.resolveColumn(
                  scan.rowType(), binder.types().factory(), Util.skip(parts, part))) {
            if (match.left.getIndex() < 0
                && match.right.isEmpty()
                && match.left.getType().isStruct()) {
              return match.left.getType().getFieldNames();
            }
          }
        }
      }
    }
    return List.of();
  }

  /** The field of that name in a struct inside a value, or null. */
  @Nullable Expression peek(Origin origin, Expression struct, String name) {
    List<Expression> found = nearest(fieldsOf(origin, struct), origin, name);
    return found.isEmpty() ? null : only(found, origin, name);
  }

  private static Expression only(List<Expression> found, Origin origin, String name) {
    return found.size() == 1
        ? found.get(0)
        : new ErrorExpression(origin, ErrorClass.AMBIGUOUS_COLUMN.at(origin, name));
  }

  private List<Expression> meanings(UnresolvedAttribute name, int part, ScopedRelation relation) {
    Origin origin = name.origin();
    List<String> rest = Util.skip(name.parts(), part);
    if (relation.source() instanceof TableScan scan
        && scan.table().unwrap(Table.class) instanceof CustomColumnResolvingTable table) {
      return table.resolveColumn(scan.rowType(), binder.types().factory(), rest).stream()
          .filter(match -> match.left.getIndex() >= 0)
          .map(
              match ->
                  binder.fields(
                      relation.column(match.left.getIndex(), origin),
                      name,
                      name.parts().size() - match.right.size()))
          .toList();
    }
    List<Expression> columns =
        IntStream.range(0, relation.columns().size())
            .<Expression>mapToObj(i -> relation.column(i, origin))
            .toList();
    if (relation.source() instanceof TableFunctionScan
        && columns.size() == 1
        && relation.isNamedBy(rest, 1, binder.resolver())) {
      return List.of(binder.fields(columns.get(0), name, part + 1));
    }
    return Nodes.map(
        nearest(columns, origin, rest.get(0)), field -> binder.fields(field, name, part + 1));
  }

  private List<Expression> nearest(List<Expression> values, Origin origin, String name) {
    List<Candidate> found = new ArrayList<>();
    values.forEach(
        value -> search(new Candidate(value, StructKind.FULLY_QUALIFIED, 0), origin, name, found));
    found.sort(NEAREST_FIRST);
    return found.stream()
        .filter(candidate -> NEAREST_FIRST.compare(candidate, found.get(0)) == 0)
        .map(Candidate::value)
        .toList();
  }

  private void search(Candidate outer, Origin origin, String name, List<Candidate> found) {
    RelDataType type = outer.value().dataType();
    if (!mayPeekInto(type)) {
      return;
    }
    StructKind kind = Collections.max(List.of(outer.kind(), type.getStructKind()));
    List<Expression> fields = fieldsOf(origin, outer.value());
    int[] positions = binder.types().fieldIndex(type).find(name, binder.resolver());
    for (int position : positions) {
      found.add(new Candidate(fields.get(position), kind, outer.depth()));
    }
    if (positions.length == 0) {
      fields.forEach(
          field -> search(new Candidate(field, kind, outer.depth() + 1), origin, name, found));
    }
  }

  private List<Expression> fieldsOf(Origin origin, Expression struct) {
    return IntStream.range(0, struct.dataType().getFieldCount())
        .<Expression>mapToObj(i -> GetField.of(origin, struct, i, binder.types()))
        .toList();
  }

  static boolean mayPeekInto(RelDataType type) {
    return type.isStruct() && type.getStructKind().compareTo(StructKind.FULLY_QUALIFIED) > 0;
  }
}
