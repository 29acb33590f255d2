package dev.aragonite.jdbc;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaVersion;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.SnapshotLookup;
import org.apache.calcite.util.NameMap;
import org.apache.calcite.util.NameMultimap;
import org.apache.calcite.util.NameSet;
import org.jspecify.annotations.Nullable;

/**
 * A schema that one thread may add to while others read it. Calcite's own keep what is added in
 * tree maps, which even their snapshots share.
 */
final class ConcurrentSchema extends CalciteSchema {
  private final List<SnapshotLookup<?>> caches = new CopyOnWriteArrayList<>();

  /** Calcite's view of what the schema itself supplies. Nothing is ever added to it. */
  private final Supplier<CalciteSchema> supplied =
      Suppliers.memoize(() -> createRootSchema(false, true, name, schema));

  private final boolean isSnapshot;
  private volatile boolean caching = true;

  private ConcurrentSchema(@Nullable CalciteSchema parent, Schema schema, String name) {
    super(
        parent,
        schema,
        name,
        new Names<>(),
        new Names<>(),
        new Names<>(),
        new Names<>(),
        new Overloads<>(),
        new FunctionNames(),
        new Names<>(),
        null);
    this.isSnapshot = false;
  }

  private ConcurrentSchema(@Nullable CalciteSchema parent, Schema schema, ConcurrentSchema live) {
    super(
        parent,
        schema,
        live.name,
        null,
        live.tableMap,
        live.latticeMap,
        live.typeMap,
        live.functionMap,
        live.functionNames,
        live.nullaryFunctionMap,
        live.getPath());
    this.isSnapshot = true;
  }

  /** A root with the {@code metadata} schema, as a Calcite connection has. */
  static CalciteSchema newRoot() {
    CalciteSchema stock = createRootSchema(true);
    CalciteSchema root = new ConcurrentSchema(null, stock.schema, stock.name);
    stock.getSubSchemaMap().forEach((name, child) -> root.add(name, child.schema));
    return root;
  }

  @Override
  public CalciteSchema add(String childName, Schema child) {
    CalciteSchema added = createSubSchema(child, childName);
    subSchemaMap.put(childName, added);
    return added;
  }

  @Override
  protected CalciteSchema createSubSchema(Schema child, String childName) {
    return new ConcurrentSchema(this, child, childName);
  }

  @Override
  protected CalciteSchema snapshot(@Nullable CalciteSchema parent, SchemaVersion version) {
    ConcurrentSchema snapshot = new ConcurrentSchema(parent, schema.snapshot(version), this);
    for (CalciteSchema child : subSchemaMap.map().values()) {
      snapshot.subSchemaMap.put(child.name, ((ConcurrentSchema) child).snapshot(snapshot, version));
    }
    return snapshot;
  }

  @Override
  protected <S> Lookup<S> enhanceLookup(Lookup<S> lookup) {
    if (isSnapshot) {
      return new StatementLookup<>(lookup);
    }
    SnapshotLookup<S> cache = new SnapshotLookup<>(lookup);
    cache.enable(caching);
    caches.add(cache);
    return cache;
  }

  @Override
  protected boolean isCacheEnabled() {
    return caching;
  }

  @Override
  public void setCache(boolean cache) {
    caching = cache;
    caches.forEach(lookup -> lookup.enable(cache));
    supplied.get().setCache(cache);
  }

  @Override
  public boolean removeTable(String table) {
    boolean cache = caching;
    setCache(false);
    setCache(cache);
    return super.removeTable(table);
  }

  @Override
  protected @Nullable TypeEntry getImplicitType(String type, boolean caseSensitive) {
    TypeEntry found = supplied.get().getType(type, caseSensitive);
    return found == null ? null : typeEntry(type, found.getType());
  }

  @Override
  protected @Nullable TableEntry getImplicitTableBasedOnNullaryFunction(
      String table, boolean caseSensitive) {
    TableEntry found = supplied.get().getTableBasedOnNullaryFunction(table, caseSensitive);
    return found == null ? null : tableEntry(table, found.getTable());
  }

  @Override
  protected void addImplicitFunctionsToBuilder(
      ImmutableList.Builder<Function> functions, String function, boolean caseSensitive) {
    if (!schema.getFunctionNames().isEmpty() || !schema.getFunctions(function).isEmpty()) {
      functions.addAll(supplied.get().getFunctions(function, caseSensitive));
    }
  }

  @Override
  protected void addImplicitFuncNamesToBuilder(ImmutableSortedSet.Builder<String> names) {
    names.addAll(supplied.get().getFunctionNames());
  }

  @Override
  protected void addImplicitTypeNamesToBuilder(ImmutableSortedSet.Builder<String> names) {
    names.addAll(supplied.get().getTypeNames());
  }

  @Override
  protected void addImplicitTablesBasedOnNullaryFunctionsToBuilder(
      ImmutableSortedMap.Builder<String, Table> tables) {
    Map<String, Table> added = tables.build();
    supplied.get().getTablesBasedOnNullaryFunctions().entrySet().stream()
        .filter(table -> !added.containsKey(table.getKey()))
        .forEach(tables::put);
  }

  /** Readers get copies, which are made again only after a change. */
  private static final class Names<V> extends NameMap<V> {
    private final Map<String, NavigableMap<String, V>> exact = new ConcurrentHashMap<>();
    private final Map<String, NavigableMap<String, V>> inAnyCase = new ConcurrentHashMap<>();
    private @Nullable NameMap<V> copy;

    @Override
    public synchronized void put(String name, V value) {
      super.put(name, value);
      forget();
    }

    @Override
    public synchronized @Nullable V remove(String name) {
      forget();
      return super.remove(name);
    }

    private void forget() {
      copy = null;
      exact.clear();
      inAnyCase.clear();
    }

    @Override
    public NavigableMap<String, V> range(String name, boolean caseSensitive) {
      NavigableMap<String, V> known = (caseSensitive ? exact : inAnyCase).get(name);
      return known != null ? known : search(name, caseSensitive);
    }

    private synchronized NavigableMap<String, V> search(String name, boolean caseSensitive) {
      if (super.map().isEmpty()) {
        return ImmutableSortedMap.of();
      }
      NavigableMap<String, V> found =
          ImmutableSortedMap.copyOfSorted(super.range(name, caseSensitive));
      if (!found.isEmpty()) {
        (caseSensitive ? exact : inAnyCase).put(name, found);
      }
      return found;
    }

    @Override
    public synchronized NavigableMap<String, V> map() {
      if (copy == null) {
        copy = immutableCopyOf(super.map());
      }
      return copy.map();
    }
  }

  private static final class Overloads<V> extends NameMultimap<V> {
    @Override
    public synchronized void put(String name, V value) {
      super.map().computeIfAbsent(name, key -> new CopyOnWriteArrayList<>()).add(value);
    }

    @Override
    public synchronized boolean remove(String name, V value) {
      return super.remove(name, value);
    }

    @Override
    public synchronized Collection<Map.Entry<String, V>> range(String name, boolean caseSensitive) {
      return super.map().isEmpty() ? List.of() : super.range(name, caseSensitive);
    }

    @Override
    public synchronized NavigableMap<String, List<V>> map() {
      return ImmutableSortedMap.copyOfSorted(super.map());
    }
  }

  /** Calcite only ever adds to this set. */
  private static final class FunctionNames extends NameSet {
    @Override
    public synchronized void add(String name) {
      super.add(name);
    }
  }
}
