package dev.aragonite.catalog;

import dev.aragonite.expression.Resolver;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.plan.RelOptTable;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Looks up relations for one statement: global temporary views, then temporary views, then the
 * external catalog. Each name is asked for once.
 */
@API(status = API.Status.STABLE)
public final class SessionCatalog {
  private final ExternalCatalog external;
  private final TemporaryViews temporaryViews;
  private final Resolver resolver;
  private final Map<Object, @Nullable CatalogEntry> found = new HashMap<>();

  @API(status = API.Status.INTERNAL)
  public SessionCatalog(
      ExternalCatalog external, TemporaryViews temporaryViews, Resolver resolver) {
    this.external = external;
    this.temporaryViews = temporaryViews;
    this.resolver = resolver;
  }

  public Resolver resolver() {
    return resolver;
  }

  @API(status = API.Status.INTERNAL)
  public @Nullable CatalogEntry lookup(List<String> name) {
    Object key = name.size() == 1 ? name.get(0) : name;
    CatalogEntry entry = found.get(key);
    if (entry == null) {
      entry = temporaryViews.lookup(name, resolver);
      entry = entry != null ? entry : external.lookup(name);
      found.put(key, entry);
    }
    return entry;
  }

  @API(status = API.Status.INTERNAL)
  public ColumnDefaults columnDefaults() {
    return external.columnDefaults();
  }

  @API(status = API.Status.INTERNAL)
  public CatalogEntry.@Nullable View viewBehind(RelOptTable table) {
    return external.viewBehind(table);
  }

  /** The names that a mistyped one may have been meant for. */
  public Collection<String> namesBeside(List<String> name) {
    Set<String> names = new TreeSet<>(external.namesBeside(name));
    if (name.size() == 1) {
      names.addAll(temporaryViews.localNames());
    }
    return names;
  }

  /** The catalog for a stored view's definition, which a session's temporary views cannot alter. */
  public SessionCatalog forViewIn(List<String> schemaPath) {
    return new SessionCatalog(
        external.withDefaultSchema(schemaPath), new TemporaryViews(), resolver);
  }
}
