package dev.aragonite.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.compat.HiddenFields;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.database.GuardedCatalog;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.parser.Commands;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.Conventions;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.LongSchemaVersion;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * All that one connection's statements have defined and set. It is in memory, and no statement here
 * changes a host's table or reaches a database. Queries may read it while a statement changes it.
 */
public final class Definitions {
  /** These bring no type that the dialect lacks. */
  private static final Set<String> KNOWN_EXTENSIONS =
      Set.of(
          """
      plpgsql pgcrypto uuid-ossp pg_trgm unaccent fuzzystrmatch citext hstore ltree btree_gin \
      btree_gist pg_stat_statements postgres_fdw"""
              .split(" ", -1));

  final CalciteSchema root;
  final Journal journal = new Journal();
  final Namespace temporary = new Namespace(List.of(), null, false);
  final Namespace global = new Namespace(List.of(TemporaryViews.GLOBAL_SCHEMA), null, false);
  final SessionSettings settings = new SessionSettings(journal);

  /** The host's relations that a statement has pretended to drop. */
  final Set<List<String>> droppedFromHost = ConcurrentHashMap.newKeySet();

  /** The words of statements that make objects in a way that is not followed. */
  final Set<String> unfollowedWords = ConcurrentHashMap.newKeySet();

  final Map<List<String>, Namespace> namespaces = new ConcurrentHashMap<>();
  final Set<String> extensions = ConcurrentHashMap.newKeySet();

  /** The views that have a trigger, a rule or CHECK OPTION, under which no write is followed. */
  final Set<Relation> guardedViews = ConcurrentHashMap.newKeySet();

  /** The relations and sequences that may have been dropped with something else. */
  final Set<Object> mayBeGone = ConcurrentHashMap.newKeySet();

  volatile boolean hasTables;

  /** Whether a schema file's statement is running, which may store values that are not read. */
  boolean isLoading;

  /** Whether the statement that is being analysed will not run. */
  volatile boolean isChecking;

  private final RelDataTypeFactory types;

  /** Those of the latest command; null until there has been one. */
  private volatile @Nullable Conventions conventions;

  public Definitions(CalciteSchema root, RelDataTypeFactory types) {
    this.root = root;
    this.types = types;
  }

  /** The catalog for a statement, over a snapshot of the host's. */
  public CalciteCatalogReader reader(
      CalciteSchema snapshot, List<String> defaultSchema, CalciteConnectionConfig config) {
    GuardedCatalog.guard(snapshot);
    return conventions == null
        ? new GuardedCatalog(snapshot, defaultSchema, types, config)
        : sessionReader(snapshot, defaultSchema, config);
  }

  private SessionReader sessionReader(
      CalciteSchema schema, List<String> defaultSchema, CalciteConnectionConfig config) {
    return new SessionReader(
        this,
        schema,
        settings.searchPath(defaultSchema, conventions().defaultSchema()),
        types,
        config);
  }

  /** Whether a resolved statement is one for {@link #write}, and not for the engine. */
  public static boolean writesOwnTable(LogicalPlan statement) {
    return statement instanceof Command
        || (statement instanceof TableWrite write
            && write.table().unwrap(TableShape.class) != null);
  }

  /** Refuses a query that would not have the meaning that the definitions give it. */
  public void checkRunnable(LogicalPlan statement) {
    settings.checkFollowed();
    if (hasTables) {
      StoredValues.check(statement);
    }
  }

  /** The text with the values of the variables that it names. */
  public String substitute(String sql) {
    return settings.substitute(sql);
  }

  /** Runs a write that has been analysed, and tells how many rows it changed. */
  public synchronized long write(AnalyzedQuery query, Host host) {
    return journal.atomically(() -> new RowWriter(step(host, null)).write(query));
  }

  /** Analyses and runs a statement that is not a write. */
  public synchronized void execute(SqlCommand command, Host host) {
    if (command.action() instanceof Action.Transaction) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "A transaction statement")
          .withHelp("Use the connection's setAutoCommit, commit and rollback")
          .toException();
    }
    apply(command, host, null);
  }

  /**
   * Analyses a statement and changes the catalog as it would, but runs nothing. The rows of a table
   * that it writes are not known afterwards, and if it fails, nor are the columns of what it
   * defines.
   *
   * @throws AnalysisException with only UNKNOWN_COLUMNS if its one fault is to read such a relation
   */
  public synchronized AnalyzedQuery pretend(String sql, Host host) {
    return pretend(parse(sql, host), host, "a statement that writes it was only checked");
  }

  private AnalyzedQuery pretend(SqlNode statement, Host host, String reason) {
    try {
      AnalyzedQuery query = apply(statement, host, reason);
      if (query.plan() instanceof Command command
          && command.action() instanceof Action.Opaque block
          && block.statement().equals("DO")) {
        Commands.definitionsIn(statement.toString(), host.parser().config())
            .forEach(sql -> attempt(sql, host, reason));
      }
      return query;
    } catch (RuntimeException e) {
      giveUp(statement, host);
      throw e;
    }
  }

  /** A condition in a block is mostly there to pass over a definition that would fail. */
  private boolean attempt(String definition, Host host, String reason) {
    try {
      apply(host.parser().parse(definition), host, reason);
      return true;
    } catch (AnalysisException e) {
      return false;
    }
  }

  /**
   * Takes a statement of a schema file. It is run if it can be; else it is pretended, so the rows
   * that it would change are not known. Only a mistake is thrown.
   *
   * @param place names the statement
   * @param withRows false if no rows will be read
   */
  public synchronized void load(String sql, String place, boolean withRows, Host host) {
    SqlNode statement = parse(sql, host);
    String reason = "the statement at " + place + " is not followed";
    if ((statement instanceof SqlWith with ? with.body : statement).isA(SqlKind.QUERY)
        || statement instanceof SqlExplain) {
      giveUp(Commands.outline(sql, host.parser().config()), host);
      return;
    }
    if (statement instanceof SqlCommand command
        && Removal.removesFromAbsent(command.action(), step(host, reason))) {
      return;
    }
    RuntimeException failure = null;
    if (withRows && !settings.changesStringsOf(statement, sql)) {
      try {
        isLoading = true;
        apply(statement, host, null);
        return;
      } catch (RuntimeException e) {
        failure = e;
      } finally {
        isLoading = false;
      }
    }
    Diagnostic cause = failure == null ? null : diagnosticOf(failure);
    pretend(statement, host, cause == null ? reason : reason + ": " + cause.message());
    if (cause != null && cause.sqlState().matches("2[123].*")) {
      throw cause.toException();
    }
  }

  static Diagnostic diagnosticOf(RuntimeException failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(AnalysisException.class::isInstance)
        .map(cause -> ((AnalysisException) cause).diagnostics().get(0))
        .findFirst()
        .orElseGet(
            () ->
                ErrorClass.UNSUPPORTED_FEATURE
                    .at(Origin.NONE, "")
                    .withMessage(String.valueOf(Throwables.getRootCause(failure).getMessage())));
  }

  /** Runs a statement of a script, which may also begin or end a transaction. */
  public synchronized AnalyzedQuery run(String sql, Host host) {
    return apply(host.parser().parse(substitute(sql)), host, null);
  }

  /** A dump leaves the search path empty, which is of no use to the file after it. */
  public synchronized void endSchemaFile(boolean isLast) {
    journal.end();
    if (isLast || settings.hasEmptyPath()) {
      settings.reset();
    }
  }

  /** Puts the dialect's default schema before the connection's in the search path. */
  public void createApart() {
    settings.createsApart = true;
  }

  private SqlNode parse(String sql, Host host) {
    String text = substitute(sql);
    try {
      return host.parser().parse(text);
    } catch (AnalysisException e) {
      giveUp(Commands.outline(text, host.parser().config()), host);
      throw e;
    }
  }

  /** With a reason why the rows will not be known, only pretends. */
  private AnalyzedQuery apply(SqlNode statement, Host host, @Nullable String pretence) {
    adopt(statement);
    Step step = step(host, pretence);
    QueryConverter converter =
        host.converters()
            .apply(
                conventions != null
                    ? step.reader()
                    : new GuardedCatalog(
                        step.reader().getRootSchema(), host.defaultSchema(), types, host.config()));
    if (statement instanceof SqlExplain explain) {
      return converter.analyze(explain.getExplicandum());
    }
    AnalyzedQuery query;
    try {
      isChecking = pretence != null;
      query = converter.analyze(statement);
    } catch (AnalysisException e) {
      for (Relation view : step.reader().relationsRead()) {
        if (guardedViews.contains(view)
            && e.diagnostics().stream()
                .allMatch(error -> error.errorClass() == ErrorClass.NOT_WRITABLE)) {
          throw ErrorClass.UNKNOWN_COLUMNS
              .at(Origin.NONE, view.name(), "a trigger or a rule takes what is written to it")
              .toException();
        }
      }
      throw e;
    } finally {
      isChecking = false;
    }
    if (query.plan() instanceof Command command
        && command.action() instanceof Action.CreateFunction function
        && function.words().contains("table")) {
      // Its calls are not followed, so what it makes may exist from here on.
      for (String sql : Commands.definitionsIn(statement.toString(), host.parser().config())) {
        SqlCommand inner = Commands.outline(sql, host.parser().config());
        if (inner != null && inner.action() instanceof Action.CreateRelation create) {
          unfollowedWords.add(create.head().name().last().toLowerCase(Locale.ROOT));
        }
      }
    }
    return journal.atomically(() -> Effects.apply(query, step));
  }

  private void giveUp(@Nullable SqlNode statement, Host host) {
    if (statement != null) {
      adopt(statement);
      journal.atomically(
          () -> {
            Effects.giveUp(statement, step(host, "a statement that may write it is not followed"));
            return true;
          });
    }
  }

  private void adopt(SqlNode statement) {
    if (statement instanceof SqlCommand command) {
      boolean isFirst = conventions == null;
      conventions = command.conventions();
      if (isFirst && root.getSubSchema(command.conventions().defaultSchema(), false) == null) {
        root.add(command.conventions().defaultSchema(), new AbstractSchema());
      }
    }
  }

  private Step step(Host host, @Nullable String pretence) {
    // A view keeps its reader, so a snapshot is taken only where it has to be guarded.
    CalciteSchema schema =
        hasDatabase(root)
            ? GuardedCatalog.guard(root.createSnapshot(new LongSchemaVersion(System.nanoTime())))
            : root;
    SessionReader reader = sessionReader(schema, host.defaultSchema(), host.config());
    reader.pretends = pretence != null;
    return new Step(this, reader, host, pretence);
  }

  private static boolean hasDatabase(CalciteSchema schema) {
    return Namespace.isDatabase(schema.schema)
        || HiddenFields.addedSchemas(schema).stream().anyMatch(Definitions::hasDatabase);
  }

  Conventions conventions() {
    Conventions known = conventions;
    return known != null ? known : new Conventions("", "", true);
  }

  Namespace namespace(List<String> path) {
    return namespaces.computeIfAbsent(
        path,
        same ->
            new Namespace(
                path,
                requireNonNullElse(
                    SqlValidatorUtil.getSchema(root, path, SqlNameMatchers.withCaseSensitive(true)),
                    CalciteSchema.createRootSchema(false)),
                isInDatabase(path)));
  }

  private boolean isInDatabase(List<String> path) {
    CalciteSchema schema = root;
    for (int i = 0; schema != null && !Namespace.isDatabase(schema.schema); i++) {
      schema = i < path.size() ? schema.getSubSchema(path.get(i), true) : null;
    }
    return schema != null;
  }

  boolean mayHaveBeenCreated(String name) {
    return unfollowedWords.contains(name.toLowerCase(Locale.ROOT));
  }

  boolean mayBeUndeclaredType(String name) {
    return !KNOWN_EXTENSIONS.containsAll(extensions)
        || (!extensions.isEmpty() && name.matches("citext|hstore|ltree|lquery|ltxtquery"))
        || mayHaveBeenCreated(name);
  }
}
