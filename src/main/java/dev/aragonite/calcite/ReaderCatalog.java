package dev.aragonite.calcite;

import dev.aragonite.calcite.view.ViewDefinition;
import dev.aragonite.calcite.view.ViewLookup;
import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.catalog.ColumnDefaults;
import dev.aragonite.catalog.ExternalCatalog;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.validate.SqlMoniker;
import org.apache.calcite.sql.validate.SqlMonikerType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The host's catalog reader, with its views read as text so that they are analysed here. */
final class ReaderCatalog implements ExternalCatalog {
  private final Prepare.CatalogReader reader;
  private final ViewLookup views;
  private final ColumnDefaults columnDefaults;
  private final Function<Origin.ViewText, LogicalPlan> viewTranslator;

  ReaderCatalog(
      Prepare.CatalogReader reader,
      Function<Origin.ViewText, LogicalPlan> viewTranslator,
      ColumnDefaults columnDefaults) {
    this.columnDefaults = columnDefaults;
    this.reader = reader;
    this.views = new ViewLookup(reader);
    this.viewTranslator = viewTranslator;
  }

  @Override
  public @Nullable CatalogEntry lookup(List<String> name) {
    return reader instanceof OverlaidReader overlaid
        ? overlaid.lookup(name, this::hosts)
        : hosts(name);
  }

  private @Nullable CatalogEntry hosts(List<String> name) {
    ViewDefinition view = views.find(name);
    if (view != null) {
      return new CatalogEntry.View(
          view.qualifiedName(),
          () -> viewTranslator.apply(view.text()),
          view.schemaPath(),
          !Boolean.FALSE.equals(view.modifiable()));
    }
    RelOptTable table = reader.getTable(name);
    return table == null ? null : new CatalogEntry.Table(table);
  }

  @Override
  public Collection<String> namesBeside(List<String> name) {
    List<String> names = new ArrayList<>();
    if (name.size() == 1 && reader instanceof OverlaidReader overlaid) {
      names.addAll(overlaid.temporaryNames());
    }
    for (List<String> path : reader.getSchemaPaths()) {
      for (SqlMoniker object :
          reader.getAllSchemaObjectNames(Nodes.concat(path, Util.skipLast(name)))) {
        if (object.getType() != SqlMonikerType.SCHEMA) {
          names.add(Util.last(object.getFullyQualifiedNames()));
        }
      }
    }
    return names;
  }

  @Override
  public ExternalCatalog withDefaultSchema(List<String> schemaPath) {
    return new ReaderCatalog(reader.withSchemaPath(schemaPath), viewTranslator, columnDefaults);
  }

  @Override
  public ColumnDefaults columnDefaults() {
    return columnDefaults;
  }

  @Override
  public CatalogEntry.@Nullable View viewBehind(RelOptTable table) {
    List<String> name = table.getQualifiedName();
    return table.unwrap(Table.class) instanceof ViewTable view
        ? new CatalogEntry.View(
            name,
            () ->
                viewTranslator.apply(
                    new Origin.ViewText(String.join(".", name), view.getViewSql())),
            view.getSchemaPath(),
            true)
        : null;
  }
}
