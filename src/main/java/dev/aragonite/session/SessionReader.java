package dev.aragonite.session;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.OverlaidReader;
import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.database.GuardedCatalog;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.Resolver;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as one statement sees it: temporary relations, and then in each schema of the search
 * path the session's objects before the host's. It notes what it has been asked for.
 */
final class SessionReader extends GuardedCatalog implements OverlaidReader {
  private static final int MAX_VIEW_DEPTH = 1000;
  private static final Set<String> FILE_FORMATS =
      Set.of("parquet", "delta", "csv", "json", "orc", "avro", "text", "binaryfile");

  /**
   * A relation that exists.
   *
   * @param own null if it is the host's
   */
  record Found(Namespace namespace, String name, @Nullable Relation own) {}

  /** What a name stood for when a view was made. */
  private record Binding(Relation relation, List<String> path, CatalogEntry entry) {}

  /** Stands for a host's view, of which it cannot be told whether it has changed. */
  private static final Table HOSTS_VIEW =
      new ViewTable(Object.class, types -> types.builder().build(), "", List.of(), null);

  final Definitions session;
  private final Map<List<String>, Binding> bindings = new ConcurrentHashMap<>();
  private final Map<List<String>, Table> hostTables = new ConcurrentHashMap<>();

  /** For a view that is analysed again: the reader that it was made with, and the views around. */
  private @Nullable SessionReader first;

  private boolean bindsEarly;
  private List<OwnView> underway = List.of();

  /** Whether nothing will be run, so that neither the host nor random numbers matter. */
  boolean pretends;

  SessionReader(
      Definitions session,
      CalciteSchema root,
      List<List<String>> paths,
      RelDataTypeFactory types,
      CalciteConnectionConfig config) {
    super(paths, root, types, config);
    this.session = session;
  }

  Resolver resolver() {
    return Resolver.of(nameMatcher.isCaseSensitive());
  }

  /** A reader like this one that has been asked nothing. */
  SessionReader fresh() {
    SessionReader reader =
        new SessionReader(session, rootSchema, getSchemaPaths(), typeFactory, config);
    reader.pretends = pretends;
    return reader;
  }

  /** The reader with which a view that was made with this one is analysed again. */
  SessionReader again(OwnView view, boolean early, SessionReader user) {
    if (user.underway.contains(view)) {
      throw ErrorClass.RECURSIVE_VIEW
          .at(
              Origin.NONE,
              view.name(),
              String.join(" -> ", Lists.transform(user.underway, OwnView::name)))
          .toException();
    } else if (user.underway.size() >= MAX_VIEW_DEPTH) {
      throw ErrorClass.LIMIT_EXCEEDED
          .at(Origin.NONE, "The nesting of views", MAX_VIEW_DEPTH + " levels")
          .toException();
    }
    SessionReader reader =
        new SessionReader(session, user.rootSchema, getSchemaPaths(), typeFactory, config);
    reader.first = this;
    reader.bindsEarly = early;
    reader.underway = Nodes.concat(user.underway, List.of(view));
    reader.pretends = user.pretends;
    return reader;
  }

  /** Each statement numbers its own streams of random numbers, and the host may replace a table. */
  boolean mayReuse(LogicalPlan definition, Map<List<String>, Table> tables) {
    return pretends
        || (!definition.contains(NodeKind.NONDETERMINISTIC)
            && tables.entrySet().stream()
                .allMatch(
                    table ->
                        table.getValue() != HOSTS_VIEW
                            && hostTable(table.getKey()) == table.getValue()));
  }

  private Table hostTable(List<String> path) {
    CalciteSchema schema = schema(Util.skipLast(path));
    CalciteSchema.TableEntry entry =
        schema == null ? null : schema.getTable(Util.last(path), nameMatcher.isCaseSensitive());
    return entry == null ? HOSTS_VIEW : entry.getTable();
  }

  void noteHostTables(Map<List<String>, Table> tables) {
    if (!pretends) {
      hostTables.putAll(tables);
    }
  }

  Map<List<String>, Table> hostTablesRead() {
    return hostTables;
  }

  /** Notes that a view keeps the tables that have been read, in the shapes that they have. */
  void keepShapes() {
    for (Binding binding : bindings.values()) {
      if (binding.entry() instanceof CatalogEntry.Table table) {
        table.table().unwrapOrThrow(TableShape.class).isViewed = true;
      }
    }
  }

  List<Relation> relationsRead() {
    return bindings.values().stream().map(Binding::relation).toList();
  }

  @Override
  public @Nullable CatalogEntry lookup(
      List<String> name, Function<List<String>, @Nullable CatalogEntry> hosts) {
    Binding bound = first == null ? null : first.bindings.get(name);
    if (bound != null && bindsEarly) {
      bindings.put(name, bound);
      return bound.entry() instanceof CatalogEntry.Table
          ? bound.entry()
          : bound.relation().entry(bound.path(), this);
    }
    Found found =
        find(name, first == null || (bound != null && bound.relation().namespace().isTemporary()));
    if (found == null
        && name.size() == 2
        && !session.conventions().bindsEarly()
        && FILE_FORMATS.contains(name.get(0).toLowerCase(Locale.ROOT))) {
      return UnknownRelation.entry(name, "only its files have them");
    } else if (found == null) {
      return session.mayHaveBeenCreated(Util.last(name))
              || home(name, namespace -> namespace.sequences) != null
          ? UnknownRelation.entry(
              name, "it is a sequence, or may have been made in a way that is not followed")
          : null;
    }
    Relation own = found.own();
    if (own == null) {
      List<String> path = Nodes.concat(found.namespace().path, List.of(Util.last(name)));
      hostTables.put(path, hostTable(path));
      return hosts.apply(path);
    }
    CatalogEntry entry = own.entry(own.path(), this);
    bindings.put(name, new Binding(own, own.path(), entry));
    return entry;
  }

  @Nullable Found find(List<String> name, boolean seesTemporary) {
    for (Namespace namespace : namespaces(Util.skipLast(name))) {
      Found found =
          seesTemporary || !namespace.isTemporary() ? findIn(namespace, Util.last(name)) : null;
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  @Nullable Found findIn(Namespace namespace, String name) {
    Relation own = namespace.relations.get(name, resolver());
    if (own != null) {
      return new Found(namespace, own.name(), own);
    }
    CalciteSchema schema = namespace.isTemporary() ? null : schema(namespace.path);
    boolean exact = nameMatcher.isCaseSensitive();
    CalciteSchema.TableEntry table = schema == null ? null : schema.getTable(name, exact);
    String spelling = table == null ? name : table.name;
    boolean exists =
        table != null
            ? !(table.getTable() instanceof Relation)
            : schema != null
                && schema.getFunctions(name, exact).stream().anyMatch(SessionReader::isView);
    return exists && !session.droppedFromHost.contains(key(namespace, spelling))
        ? new Found(namespace, spelling, null)
        : null;
  }

  List<String> key(Namespace namespace, String name) {
    return Nodes.concat(namespace.path, List.of(resolver().key(name)));
  }

  private static boolean isView(org.apache.calcite.schema.Function function) {
    return function instanceof TableMacro && function.getParameters().isEmpty();
  }

  /** Where a name with these qualifiers is looked for, in order. */
  List<Namespace> namespaces(List<String> written) {
    List<String> qualifiers = withoutCatalog(written);
    List<Namespace> found = new ArrayList<>();
    String only = qualifiers.size() == 1 ? qualifiers.get(0) : "";
    if (qualifiers.isEmpty() || only.equalsIgnoreCase("pg_temp")) {
      found.add(session.temporary);
    } else if (only.equalsIgnoreCase(TemporaryViews.GLOBAL_SCHEMA)) {
      found.add(session.global);
    }
    for (List<String> path : getSchemaPaths()) {
      CalciteSchema schema = schema(Nodes.concat(path, qualifiers));
      if (schema != null) {
        found.add(session.namespace(schema.path(null)));
      }
    }
    return found;
  }

  /** A schema's path, less the catalog or the database that a dialect lets come before it. */
  List<String> withoutCatalog(List<String> path) {
    String catalog = session.conventions().catalog();
    return path.size() == 2
            && (catalog == null
                ? schema(path.subList(0, 1)) == null
                : catalog.equalsIgnoreCase(path.get(0)))
        ? path.subList(1, 2)
        : path;
  }

  @Nullable CalciteSchema schema(List<String> path) {
    // Calcite takes a first name that is the root's, the empty one, for the root.
    return path.contains("") ? null : SqlValidatorUtil.getSchema(rootSchema, path, nameMatcher);
  }

  /** The first object of a name on the search path. */
  <V> @Nullable V object(List<String> name, Function<Namespace, Names<V>> kind) {
    Namespace home = home(name, kind);
    return home == null ? null : kind.apply(home).get(Util.last(name), resolver());
  }

  <V> @Nullable Namespace home(List<String> name, Function<Namespace, Names<V>> kind) {
    return namespaces(Util.skipLast(name)).stream()
        .filter(namespace -> kind.apply(namespace).get(Util.last(name), resolver()) != null)
        .findFirst()
        .orElse(null);
  }

  @Override
  public Collection<String> temporaryNames() {
    return Lists.transform(session.temporary.relations.values(), Relation::name);
  }

  @Override
  public @Nullable RelDataType getNamedType(SqlIdentifier name) {
    Namespace.OwnType own = object(name.names, namespace -> namespace.types);
    if (own != null) {
      return own.type();
    }
    RelDataType hosts = super.getNamedType(name);
    if (hosts != null) {
      return hosts;
    }
    Relation relation = object(name.names, namespace -> namespace.relations);
    if (relation != null && !(relation instanceof UnknownRelation)) {
      return relation.getRowType(typeFactory);
    }
    return session.mayBeUndeclaredType(Util.last(name.names))
        ? OpaqueType.of(Util.last(name.names))
        : null;
  }

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> operators,
      SqlNameMatcher matcher) {
    super.lookupOperatorOverloads(name, category, syntax, operators, matcher);
    if (syntax != SqlSyntax.FUNCTION) {
      return;
    }
    String last = Util.last(name.names);
    Namespace home = home(name.names, namespace -> namespace.functions);
    List<OwnFunction> overloads =
        home == null
            ? OwnFunction.ofExtensions(session.extensions, last)
            : home.functions.get(last, resolver());
    if (overloads != null && !overloads.isEmpty()) {
      if (session.conventions().bindsEarly()) {
        // Calcite's function of this name is not PostgreSQL's, which the dialect's table has.
        operators.removeIf(operator -> !(operator instanceof SqlUserDefinedFunction));
      }
      List<String> path = home == null ? name.names : Nodes.concat(home.path, List.of(last));
      operators.add(
          new DeclaredOperators(path, overloads, typeFactory, session.conventions().bindsEarly())
              .operator(category != null && category.isTableFunction()));
    }
  }

  /** A host's view sees the session's lasting objects, and no temporary one. */
  @Override
  public CalciteCatalogReader withSchemaPath(List<String> path) {
    SessionReader reader =
        new SessionReader(session, rootSchema, List.of(path, List.of()), typeFactory, config);
    reader.first = reader;
    reader.underway = underway;
    reader.pretends = pretends;
    return reader;
  }
}
