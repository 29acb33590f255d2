package dev.aragonite.session;

import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.util.Util;

/** Holds the name of a relation whose columns are not known, so that its uses are not mistakes. */
final class UnknownRelation extends Relation {
  private final String reason;

  UnknownRelation(ObjectKind kind, Namespace namespace, String name, String reason) {
    super(kind, namespace, name);
    this.reason = reason;
  }

  static CatalogEntry entry(List<String> path, String reason) {
    return new CatalogEntry.Stored(
        path,
        () -> {
          throw ErrorClass.UNKNOWN_COLUMNS.at(Origin.NONE, Util.last(path), reason).toException();
        });
  }

  @Override
  CatalogEntry entry(List<String> path, SessionReader reader) {
    return entry(path, reason);
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return types.builder().build();
  }
}
