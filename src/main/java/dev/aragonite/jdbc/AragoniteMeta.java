package dev.aragonite.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.EnumerableDefaults;
import org.apache.calcite.linq4j.Enumerator;

/** Avatica's view of the engine: prepares and runs statements, and passes metadata calls on. */
final class AragoniteMeta extends MetaImpl {
  private static final long NO_UPDATE_COUNT = -1;

  private final AragoniteConnection owner;

  AragoniteMeta(AragoniteConnection owner) {
    super(owner);
    this.owner = owner;
  }

  @Override
  public synchronized StatementHandle createStatement(ConnectionHandle handle) {
    return super.createStatement(handle);
  }

  @Override
  public StatementHandle prepare(ConnectionHandle connectionHandle, String sql, long maxRowCount) {
    StatementPlan plan = owner.preparation(new AtomicBoolean()).prepare(sql);
    return new StatementHandle(connectionHandle.id, createStatement(connectionHandle).id, plan);
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester") // Only Avatica could call it.
  public ExecuteResult prepareAndExecute(
      StatementHandle handle, String sql, long maxRowCount, PrepareCallback callback) {
    return prepareAndExecute(handle, sql, maxRowCount, -1, callback);
  }

  @Override
  public ExecuteResult prepareAndExecute(
      StatementHandle handle,
      String sql,
      long maxRowCount,
      int firstFrameSize,
      PrepareCallback callback) {
    try {
      callback.clear();
      StatementPlan plan = plan(handle, sql);
      long count = plan.returnsRows() ? NO_UPDATE_COUNT : update(handle, plan, List.of());
      callback.assign(plan, null, count);
      callback.execute();
      return new ExecuteResult(
          List.of(MetaResultSet.create(handle.connectionId, handle.id, false, plan, null, count)));
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester") // Only Avatica could call it.
  public ExecuteResult execute(
      StatementHandle handle, List<TypedValue> parameters, long maxRowCount) {
    return execute(handle, parameters, Ints.saturatedCast(maxRowCount));
  }

  @Override
  public ExecuteResult execute(
      StatementHandle handle, List<TypedValue> parameters, int firstFrameSize) {
    StatementPlan plan = preparedPlan(handle);
    return new ExecuteResult(
        List.of(
            plan.returnsRows()
                ? MetaResultSet.create(handle.connectionId, handle.id, false, plan, Frame.MORE)
                : MetaResultSet.count(
                    handle.connectionId, handle.id, update(handle, plan, parameters))));
  }

  @Override
  public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> batch) {
    return BatchFailure.runEach(
        batch, parameters -> update(handle, preparedPlan(handle), parameters));
  }

  @Override
  public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> batch) {
    return BatchFailure.runEach(batch, sql -> update(handle, plan(handle, sql), List.of()));
  }

  @Override
  public Iterable<Object> createIterable(
      StatementHandle handle,
      QueryState state,
      Signature signature,
      List<TypedValue> unused,
      Frame firstFrame) {
    if (!(signature instanceof StatementPlan plan)) {
      return firstFrame.rows;
    }
    AvaticaStatement statement = statement(handle);
    Enumerable<Object> rows = run(handle, plan, AragoniteConnection.parametersOf(statement));
    long maxRows = ((Controlled) statement).maxRows();
    return maxRows > 0 ? EnumerableDefaults.take(rows, maxRows) : rows;
  }

  private StatementPlan plan(StatementHandle handle, String sql) {
    ExecutionControl control = ((Controlled) statement(handle)).control();
    StatementPlan plan = owner.preparation(control.cancelFlag()).prepare(sql);
    control.warn(plan.warnings());
    return plan;
  }

  private StatementPlan preparedPlan(StatementHandle handle) {
    return ((AragonitePreparedStatement) statement(handle)).plan();
  }

  private Enumerable<Object> run(
      StatementHandle handle, StatementPlan plan, List<TypedValue> parameters) {
    ExecutionControl control = ((Controlled) statement(handle)).control();
    control.checkNotCancelled();
    return plan.enumerable(new StatementDataContext(owner.calcite(), plan, parameters, control));
  }

  private long update(StatementHandle handle, StatementPlan plan, List<TypedValue> parameters) {
    if (plan.returnsRows()) {
      throw ErrorClass.UNSUPPORTED_FEATURE.at(Origin.NONE, "A query in a batch").toException();
    }
    try (Enumerator<Object> counts = run(handle, plan, parameters).enumerator()) {
      Object row = counts.moveNext() ? counts.current() : (Object) 0;
      return ((Number) (row instanceof Object[] cells ? cells[0] : row)).longValue();
    }
  }

  private AvaticaStatement statement(StatementHandle handle) {
    return requireNonNull(owner.statementMap.get(handle.id), "The statement is closed");
  }

  @Override
  public ConnectionProperties connectionSync(
      ConnectionHandle handle, ConnectionProperties changes) {
    return calcite().connectionSync(handle, changes);
  }

  @Override
  public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
    return calcite().getDatabaseProperties(handle);
  }

  @Override
  public MetaResultSet getTables(
      ConnectionHandle handle, String catalog, Pat schemas, Pat tables, List<String> types) {
    return askOf(owner.listing(), meta -> meta.getTables(handle, catalog, schemas, tables, types));
  }

  @Override
  public MetaResultSet getColumns(
      ConnectionHandle handle, String catalog, Pat schemas, Pat tables, Pat columns) {
    return askOf(
        owner.listing(), meta -> meta.getColumns(handle, catalog, schemas, tables, columns));
  }

  @Override
  public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schemas) {
    return askOf(owner.calcite(), meta -> meta.getSchemas(handle, catalog, schemas));
  }

  @Override
  public MetaResultSet getFunctions(
      ConnectionHandle handle, String catalog, Pat schemas, Pat functions) {
    return askOf(owner.calcite(), meta -> meta.getFunctions(handle, catalog, schemas, functions));
  }

  @Override
  public MetaResultSet getCatalogs(ConnectionHandle handle) {
    return askOf(owner.calcite(), meta -> meta.getCatalogs(handle));
  }

  @Override
  public MetaResultSet getTableTypes(ConnectionHandle handle) {
    return askOf(owner.calcite(), meta -> meta.getTableTypes(handle));
  }

  @Override
  public MetaResultSet getTypeInfo(ConnectionHandle handle) {
    return askOf(owner.calcite(), meta -> meta.getTypeInfo(handle));
  }

  private Meta calcite() {
    return AragoniteConnection.metaOf(owner.calcite());
  }

  /** Moves the answer of a Calcite connection to a statement of ours. */
  private synchronized MetaResultSet askOf(
      CalciteConnection source, Function<Meta, MetaResultSet> question) {
    Meta meta = AragoniteConnection.metaOf(source);
    MetaResultSet answer = question.apply(meta);
    ((AvaticaConnection) source).statementMap.remove(answer.statementId);
    meta.closeStatement(new StatementHandle(answer.connectionId, answer.statementId, null));
    return createResultSet(
        Map.of(), answer.signature.columns, answer.signature.cursorFactory, answer.firstFrame);
  }

  @Override
  public void closeStatement(StatementHandle handle) {
    // A statement's state lives in its own object.
  }

  @Override
  public Frame fetch(StatementHandle handle, long offset, int fetchMaxRowCount) {
    throw new UnsupportedOperationException("Rows are read through a ResultSet, not in frames");
  }

  @Override
  public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
    throw new UnsupportedOperationException("A result cannot be resumed");
  }

  @Override
  public void commit(ConnectionHandle handle) {
    calcite().commit(handle);
  }

  @Override
  public void rollback(ConnectionHandle handle) {
    calcite().rollback(handle);
  }
}
