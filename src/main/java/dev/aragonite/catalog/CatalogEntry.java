package dev.aragonite.catalog;

import dev.aragonite.plan.LogicalPlan;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptTable;
import org.jspecify.annotations.Nullable;

/** What the name of a relation stands for. */
public sealed interface CatalogEntry {
  /** One of the host's tables. */
  record Table(RelOptTable table) implements CatalogEntry {}

  /**
   * A view that keeps its analysis from one statement to the next.
   *
   * @param definition gives the resolved plan, or throws the reason why there is none
   */
  record Stored(List<String> name, Supplier<LogicalPlan> definition) implements CatalogEntry {}

  /**
   * A view.
   *
   * @param plan gives the definition, which may be unresolved; throws if its text does not parse
   * @param schemaPath the default schema of the names in the definition; null for the session's
   */
  record View(
      List<String> name,
      Supplier<LogicalPlan> plan,
      @Nullable List<String> schemaPath,
      boolean writable)
      implements CatalogEntry {}
}
