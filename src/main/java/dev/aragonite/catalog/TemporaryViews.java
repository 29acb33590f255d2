package dev.aragonite.catalog;

import dev.aragonite.expression.Resolver;
import dev.aragonite.plan.LogicalPlan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.util.Util;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Plans that are known by name to one session, and global ones that sessions share. */
@API(status = API.Status.STABLE)
public final class TemporaryViews {
  /** The schema name that global temporary views are found under. */
  public static final String GLOBAL_SCHEMA = "global_temp";

  private final Map<String, LogicalPlan> local = new ConcurrentHashMap<>();
  private final Map<String, LogicalPlan> global;

  public TemporaryViews() {
    this(new ConcurrentHashMap<>());
  }

  private TemporaryViews(Map<String, LogicalPlan> global) {
    this.global = global;
  }

  /** Views for another session, which shares this one's global views. */
  public TemporaryViews newSession() {
    return new TemporaryViews(global);
  }

  /** Makes or replaces a view. */
  public void put(String name, LogicalPlan plan, boolean isGlobal, Resolver resolver) {
    drop(name, isGlobal, resolver);
    (isGlobal ? global : local).put(name, plan);
  }

  /** Drops a view, and tells whether there was one. */
  public boolean drop(String name, boolean isGlobal, Resolver resolver) {
    return (isGlobal ? global : local).keySet().removeIf(known -> resolver.matches(known, name));
  }

  @Nullable CatalogEntry lookup(List<String> name, Resolver resolver) {
    boolean isGlobal = name.size() == 2 && name.get(0).equalsIgnoreCase(GLOBAL_SCHEMA);
    Map<String, LogicalPlan> views = isGlobal ? global : local;
    if (views.isEmpty() || !(isGlobal || name.size() == 1)) {
      return null;
    }
    for (Map.Entry<String, LogicalPlan> view : views.entrySet()) {
      if (resolver.matches(view.getKey(), Util.last(name))) {
        List<String> fullName =
            isGlobal ? List.of(name.get(0), view.getKey()) : List.of(view.getKey());
        return new CatalogEntry.View(fullName, view::getValue, null, false);
      }
    }
    return null;
  }

  Set<String> localNames() {
    return local.keySet();
  }
}
