package dev.aragonite.calcite;

import dev.aragonite.catalog.CatalogEntry;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A catalog reader that has relations of its own, or hides some of the host's. */
public interface OverlaidReader {
  /**
   * What a name stands for.
   *
   * @param hosts looks a name up among the host's tables and views
   */
  @Nullable CatalogEntry lookup(
      List<String> name, Function<List<String>, @Nullable CatalogEntry> hosts);

  /** The names of its relations that are in no schema. */
  Collection<String> temporaryNames();
}
