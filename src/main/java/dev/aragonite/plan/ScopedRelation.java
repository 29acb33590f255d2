package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.NameIndex;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The columns that one name of a FROM clause stands for.
 *
 * @param qualifiers the relation's full name, any tail of which qualifies a column
 * @param merged columns that USING has merged with another, which only a qualified name reaches
 * @param nullableBy set where an outer join makes every column nullable
 * @param source the leaf or the table function that gives the columns, if one does
 */
public record ScopedRelation(
    List<String> qualifiers,
    List<Attribute> columns,
    NameIndex index,
    Set<ExprId> merged,
    @Nullable Types nullableBy,
    @Nullable LogicalPlan source) {
  /** Whether the columns are those of a table or a view. */
  public boolean isStored() {
    return source instanceof TableScan || source instanceof View;
  }

  /** Whether the source is of the kind. */
  public boolean isOfKind(NodeKind kind) {
    return source != null && source.holds(kind);
  }

  public static ScopedRelation of(
      List<String> qualifiers, List<Attribute> columns, NameIndex index) {
    return new ScopedRelation(qualifiers, columns, index, Set.of(), null, null);
  }

  /** Whether the first parts of a name, as many as given, name this relation. */
  public boolean isNamedBy(List<String> parts, int count, Resolver resolver) {
    int skipped = qualifiers.size() - count;
    if (skipped < 0) {
      return false;
    }
    for (int i = count - 1; i >= 0; i--) {
      if (!resolver.matches(qualifiers.get(skipped + i), parts.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** A reference, written at the origin, to one of the columns. */
  public AttributeReference column(int position, Origin origin) {
    if (nullableBy == null && columns instanceof LeafColumns leaf) {
      return leaf.reference(position, origin, qualifiers);
    }
    Attribute column = columns.get(position);
    RelDataType type = column.dataType();
    return AttributeReference.to(
        column,
        origin,
        nullableBy == null ? type : nullableBy.withNullability(type, true),
        qualifiers);
  }

  /** Whether the column is one of a table's system columns, which no star stands for. */
  public boolean isSystem(int position) {
    return source instanceof TableScan scan
        && !scan.systemColumns().isEmpty()
        && scan.systemColumns().contains(columns.get(position).name());
  }

  public boolean isMerged(int position) {
    return !merged.isEmpty() && merged.contains(columns.get(position).exprId());
  }

  /** The qualifiers under an alias; a table that is given its own name keeps its schema's. */
  List<String> underAlias(List<String> alias) {
    return isStored()
            && alias.size() == 1
            && qualifiers.size() > 1
            && Util.last(qualifiers).equalsIgnoreCase(alias.get(0))
        ? Nodes.concat(Util.skipLast(qualifiers), alias)
        : alias;
  }

  ScopedRelation nullable(Types types) {
    return nullableBy != null
        ? this
        : new ScopedRelation(qualifiers, columns, index, merged, types, source);
  }

  ScopedRelation merging(List<Attribute> keys) {
    Set<ExprId> more = null;
    for (Attribute key : keys) {
      for (int position : index.find(key.name(), Resolver.CASE_INSENSITIVE)) {
        if (columns.get(position).exprId().equals(key.exprId()) && !isMerged(position)) {
          more = more != null ? more : new LinkedHashSet<>(merged);
          more.add(key.exprId());
        }
      }
    }
    return more == null
        ? this
        : new ScopedRelation(qualifiers, columns, index, more, nullableBy, source);
  }
}
