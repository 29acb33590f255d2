package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.NameIndex;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apiguardian.api.API;

/** The names that an expression can use: relations, each with a hash index of its columns. */
@API(status = API.Status.STABLE)
public final class Scope {
  public static final Scope EMPTY = new Scope(FixedList.of());

  private final FixedList<ScopedRelation> relations;

  private Scope(FixedList<ScopedRelation> relations) {
    this.relations = relations;
  }

  @API(status = API.Status.INTERNAL)
  public static Scope of(ScopedRelation relation) {
    return new Scope(FixedList.of(relation));
  }

  public static Scope of(List<String> qualifiers, List<Attribute> columns) {
    return of(ScopedRelation.of(qualifiers, columns, NameIndex.of(columns)));
  }

  @API(status = API.Status.INTERNAL)
  public List<ScopedRelation> relations() {
    return relations;
  }

  public boolean hasRelationOfKind(NodeKind kind) {
    for (ScopedRelation relation : relations) {
      if (relation.isOfKind(kind)) {
        return true;
      }
    }
    return false;
  }

  public Scope plus(Scope other) {
    return relations.isEmpty() ? other : new Scope(relations.plus(other.relations));
  }

  /** This scope as it is seen above the outer side of a join. */
  public Scope nullable(Types types) {
    return new Scope(relations.map(relation -> relation.nullable(types)));
  }

  /** This scope with the given columns left to qualified names. */
  public Scope merging(List<Attribute> keys) {
    return new Scope(relations.map(relation -> relation.merging(keys)));
  }

  /** All that {@code *} sees, as one relation of the given name. */
  public Scope as(List<String> qualifiers) {
    if (relations.size() == 1 && relations.get(0).merged().isEmpty()) {
      ScopedRelation only = relations.get(0);
      return of(
          new ScopedRelation(
              only.underAlias(qualifiers),
              only.columns(),
              only.index(),
              Set.of(),
              only.nullableBy(),
              only.source()));
    }
    return of(qualifiers, star(Origin.NONE));
  }

  /**
   * The columns of the relations that have no name, under the qualifiers that they were selected
   * with.
   */
  public Scope byOwnQualifiers() {
    Scope names = EMPTY;
    for (ScopedRelation relation : relations) {
      for (int i = 0; i < relation.columns().size() && relation.qualifiers().isEmpty(); i++) {
        List<String> qualifiers = relation.columns().get(i).qualifiers();
        if (!qualifiers.isEmpty() && !relation.isMerged(i)) {
          names = names.plus(of(qualifiers, List.of(relation.column(i, Origin.NONE))));
        }
      }
    }
    return names;
  }

  /** The columns that {@code *} stands for. */
  public List<Attribute> star(Origin origin) {
    List<Attribute> columns = new ArrayList<>();
    for (ScopedRelation relation : relations) {
      for (int i = 0; i < relation.columns().size(); i++) {
        if (!relation.isMerged(i) && !relation.isSystem(i)) {
          columns.add(relation.column(i, origin));
        }
      }
    }
    return columns;
  }

  /** The relations that the first parts of a name, as many as given, stand for. */
  @API(status = API.Status.INTERNAL)
  public List<ScopedRelation> relationsNamed(List<String> parts, int count, Resolver resolver) {
    List<ScopedRelation> named = new ArrayList<>();
    for (ScopedRelation relation : relations) {
      if (relation.isNamedBy(parts, count, resolver)) {
        named.add(relation);
      }
    }
    return named;
  }

  /**
   * The columns that one part of a name matches, in the relations that the parts before it name.
   *
   * @param part the position of that part; at 0 the column may be in any relation
   */
  public List<AttributeReference> find(
      List<String> parts, int part, Resolver resolver, Origin origin) {
    FixedList<AttributeReference> found = FixedList.of();
    String name = parts.get(part);
    int hash = Resolver.hash(name);
    for (int i = 0; i < relations.size(); i++) {
      ScopedRelation relation = relations.get(i);
      int position = NameIndex.NONE;
      while ((position = relation.index().next(name, hash, resolver, position)) != NameIndex.NONE) {
        if (part == 0 ? !relation.isMerged(position) : relation.isNamedBy(parts, part, resolver)) {
          found = found.plus(FixedList.of(relation.column(position, origin)));
        }
      }
    }
    return found;
  }
}
