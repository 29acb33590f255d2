package dev.aragonite.catalog;

import java.util.Collection;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.jspecify.annotations.Nullable;

/** The host's tables and views. */
public interface ExternalCatalog {
  /** A catalog that has nothing. */
  ExternalCatalog EMPTY =
      new ExternalCatalog() {
        @Override
        public @Nullable CatalogEntry lookup(List<String> name) {
          return null;
        }

        @Override
        public Collection<String> namesBeside(List<String> name) {
          return List.of();
        }

        @Override
        public ExternalCatalog withDefaultSchema(List<String> schemaPath) {
          return this;
        }
      };

  @Nullable CatalogEntry lookup(List<String> name);

  /** The simple names of the relations in the schemas where this name is looked for. */
  Collection<String> namesBeside(List<String> name);

  ExternalCatalog withDefaultSchema(List<String> schemaPath);

  default ColumnDefaults columnDefaults() {
    return ColumnDefaults.NONE;
  }

  /** The definition of a view that the host hands over as a table, or null if it has none. */
  default CatalogEntry.@Nullable View viewBehind(RelOptTable table) {
    return null;
  }
}
