package dev.aragonite.jdbc;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.view.ViewDefinition;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.database.connection.RowLimits;
import dev.aragonite.database.connection.SharedPool;
import dev.aragonite.session.Definitions;
import java.lang.reflect.Type;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.BuiltInConnectionProperty;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Queryable;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.tools.RelRunner;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A connection whose SQL is analysed by Aragonite. A Calcite connection inside it holds the catalog
 * and the type factory, and runs what is not SQL: queryables and {@link RelRunner} plans.
 *
 * <p>Reach the methods that JDBC lacks with {@code connection.unwrap(AragoniteConnection.class)}.
 */
@API(status = API.Status.STABLE)
public final class AragoniteConnection extends AvaticaConnection implements CalciteConnection {
  private static final Trojan TROJAN = createTrojan();

  private final CalciteConnection calcite;
  private final TemporaryViews temporaryViews = new TemporaryViews();
  private final Definitions definitions;
  private final Scripts scripts;
  private final CatalogListing listing;
  private final Clients clients;
  private final List<SharedPool> pools;
  private volatile ConnectionSettings settings;

  AragoniteConnection(
      UnregisteredDriver driver,
      AvaticaFactory factory,
      String url,
      CalciteConnection calcite,
      ConnectionSettings settings,
      List<SharedPool> pools) {
    super(driver, factory, url, calcite.getProperties());
    this.calcite = calcite;
    this.settings = settings;
    this.definitions =
        new Definitions(CalciteSchema.from(calcite.getRootSchema()), calcite.getTypeFactory());
    this.scripts = new Scripts(this, definitions);
    this.clients = new Clients(calcite, id);
    this.pools = pools;
    this.properties.putAll(((AvaticaConnection) calcite).properties);
    this.listing = new CatalogListing(calcite, this::rowTypeOf);
  }

  /** Parses a statement in this connection's dialect; throws {@code AnalysisException}. */
  public SqlNode parse(String sql) {
    return settings().parser().parse(definitions.substitute(sql));
  }

  /** A converter for the catalog and the default schema as they are now. */
  public QueryConverter converter() {
    return preparation(new AtomicBoolean()).converter();
  }

  /** Analyses a query or DML without planning it; throws {@code AnalysisException}. */
  public AnalyzedQuery analyze(SqlNode statement) {
    return converter().analyze(statement);
  }

  /** Checks, runs or loads statements that build on each other. */
  @API(status = API.Status.INTERNAL)
  public Scripts scripts() {
    return scripts;
  }

  /** A cluster for {@link AnalyzedQuery#toRel}, with this connection's types and planner. */
  public RelOptCluster newCluster() {
    return preparation(new AtomicBoolean()).newCluster();
  }

  /** Plans a query or DML that {@link #converter} has analysed. */
  public PreparedStatement prepare(AnalyzedQuery query) throws SQLException {
    checkOpen();
    StatementPlan plan =
        SqlExceptions.translating(() -> preparation(new AtomicBoolean()).prepare(query));
    return factory.newPreparedStatement(
        this,
        null,
        plan,
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.CONCUR_READ_ONLY,
        getHoldability());
  }

  /**
   * Runs an analysed statement, and gives each row's values in the form that Calcite's runtime has
   * them.
   */
  public void run(AnalyzedQuery query, Consumer<@Nullable Object[]> action) throws SQLException {
    checkOpen();
    ExecutionControl control = new ExecutionControl(new AtomicBoolean());
    boolean bare = query.plan().output().size() == 1;
    control.execute(
        0,
        () -> {
          StatementPlan plan = preparation(control.cancelFlag()).prepare(query);
          if (!plan.returnsRows()) {
            action.accept(new Object[] {session().update(plan, List.of(), control)});
            return plan;
          }
          try (Enumerator<Object> rows =
              session().query(plan, List.of(), RowLimits.NONE, control).enumerator()) {
            while (rows.moveNext()) {
              action.accept(
                  bare
                      ? new @Nullable Object[] {rows.current()}
                      : (@Nullable Object[]) rows.current());
            }
          }
          return plan;
        });
  }

  /** The views that only this connection sees. */
  public TemporaryViews temporaryViews() {
    return temporaryViews;
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    checkOpen();
    StatementPlan plan =
        SqlExceptions.translating(() -> preparation(new AtomicBoolean()).prepare(sql));
    return factory.newPreparedStatement(this, null, plan, type, concurrency, holdability);
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    SqlExceptions.run(() -> super.setAutoCommit(autoCommit));
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    SqlExceptions.run(() -> super.setTransactionIsolation(level));
  }

  @Override
  public void commit() throws SQLException {
    SqlExceptions.run(super::commit);
  }

  @Override
  public void rollback() throws SQLException {
    SqlExceptions.run(super::rollback);
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (type == RelRunner.class) {
      return type.cast((RelRunner) this::prepareWithCalcite);
    }
    return type == QueryConverter.class ? type.cast(converter()) : super.unwrap(type);
  }

  private PreparedStatement prepareWithCalcite(RelNode plan) throws SQLException {
    if (plan instanceof TableModify) {
      SqlExceptions.run(() -> session().checkWrite(false));
    }
    return calcite.unwrap(RelRunner.class).prepareStatement(plan);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type == RelRunner.class || type == QueryConverter.class || super.isWrapperFor(type);
  }

  /** Stops and closes the statements, rolls back, and lets go of the databases of the model. */
  @Override
  public void close() throws SQLException {
    try (calcite) {
      for (AvaticaStatement statement : List.copyOf(statementMap.values())) {
        statement.close();
      }
    } finally {
      clients.closeAll();
      pools.forEach(SharedPool::close);
      super.close();
    }
  }

  @Override
  public SchemaPlus getRootSchema() {
    return calcite.getRootSchema();
  }

  @Override
  public JavaTypeFactory getTypeFactory() {
    return calcite.getTypeFactory();
  }

  @Override
  public Properties getProperties() {
    return info;
  }

  @Override
  public CalciteConnectionConfig config() {
    return new CalciteConnectionConfigImpl(info) {
      @Override
      public int fetchSize() {
        return BuiltInConnectionProperty.FETCH_SIZE.wrap(info).getInt(RowLimits.DEFAULT_FETCH_SIZE);
      }
    };
  }

  @Override
  public CalcitePrepare.Context createPrepareContext() {
    return calcite.createPrepareContext();
  }

  @Override
  public <T> Queryable<T> createQuery(Expression expression, Class<T> rowType) {
    return calcite.createQuery(expression, rowType);
  }

  @Override
  public <T> Queryable<T> createQuery(Expression expression, Type rowType) {
    return calcite.createQuery(expression, rowType);
  }

  @Override
  public <T> T execute(Expression expression, Class<T> type) {
    return calcite.execute(expression, type);
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals") // QueryProvider declares it so.
  public <T> T execute(Expression expression, Type type) {
    return calcite.execute(expression, type);
  }

  @Override
  public <T> Enumerator<T> executeQuery(Queryable<T> queryable) {
    return calcite.executeQuery(queryable);
  }

  Preparation preparation(AtomicBoolean cancelFlag) {
    return new Preparation(
        createPrepareContext(), settings(), temporaryViews, definitions, cancelFlag);
  }

  Clients clients() {
    return clients;
  }

  private Session session() {
    return clients.session(id);
  }

  CalciteConnection calcite() {
    return calcite;
  }

  /** The connection that lists tables and columns. */
  CalciteConnection listing() {
    return listing.connection();
  }

  static Meta metaOf(CalciteConnection connection) {
    return TROJAN.getMeta((AvaticaConnection) connection);
  }

  static List<TypedValue> parametersOf(AvaticaStatement statement) {
    return TROJAN.getParameterValues(statement);
  }

  ConnectionSettings settings() {
    ConnectionSettings current = settings.refreshed(info);
    settings = current;
    return current;
  }

  private RelDataType rowTypeOf(ViewDefinition view) {
    SqlNode name = new SqlIdentifier(view.qualifiedName(), SqlParserPos.ZERO);
    return analyze(SqlStdOperatorTable.EXPLICIT_TABLE.createCall(SqlParserPos.ZERO, name))
        .rowType();
  }
}
