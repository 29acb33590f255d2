package dev.aragonite.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.ProtobufMeta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Avatica's view of the engine. It runs the connection's own JDBC statements, and those of the
 * clients of a {@code LocalService}, of which it knows only the handles.
 */
final class AragoniteMeta extends ListingMeta implements ProtobufMeta {
  private static final long NO_UPDATE_COUNT = -1;

  AragoniteMeta(AragoniteConnection owner) {
    super(owner);
  }

  @Override
  public StatementHandle createStatement(ConnectionHandle handle) {
    // A connection may have several of these objects, and they share its counter.
    synchronized (owner.clients()) {
      return super.createStatement(handle);
    }
  }

  @Override
  public StatementHandle prepare(ConnectionHandle client, String sql, long maxRowCount) {
    StatementHandle handle = createStatement(client);
    try {
      handle.signature = served(handle).prepare(owner, sql, maxRowCount);
      return handle;
    } catch (SQLException e) {
      closeStatement(handle);
      throw unchecked(e);
    }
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
    return call(
        () -> {
          if (!(local(handle) instanceof AragoniteStatement statement)) {
            served(handle).prepare(owner, sql, maxRowCount);
            return served(handle).execute(List.of(), firstFrameSize);
          }
          callback.clear();
          StatementPlan plan = plan(handle, sql);
          if (statement.expectsRows()) {
            plan.checkReturnsRows();
          }
          long count = plan.returnsRows() ? NO_UPDATE_COUNT : update(handle, plan, List.of());
          callback.assign(plan, null, count);
          callback.execute();
          return new ExecuteResult(
              List.of(
                  MetaResultSet.create(handle.connectionId, handle.id, false, plan, null, count)));
        });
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
    if (local(handle) == null) {
      return call(() -> served(handle).execute(parameters, firstFrameSize));
    }
    StatementPlan plan = preparedPlan(handle, parameters);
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
        batch, parameters -> update(handle, preparedPlan(handle, parameters), parameters));
  }

  @Override
  public ExecuteBatchResult executeBatchProtobuf(
      StatementHandle handle, List<Requests.UpdateBatch> batch) {
    return executeBatch(
        handle,
        Lists.transform(
            batch,
            entry -> Lists.transform(entry.getParameterValuesList(), TypedValue::fromProto)));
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
    AvaticaStatement statement = requireNonNull(local(handle), "The statement is closed");
    return session(handle.connectionId)
        .query(
            plan,
            AragoniteConnection.parametersOf(statement),
            call(((Controlled) statement)::limits),
            control(handle));
  }

  @Override
  public Frame fetch(StatementHandle handle, long offset, int frameSize) {
    return call(() -> served(handle).fetch(offset, frameSize));
  }

  @Override
  public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
    throw new UnsupportedOperationException("A result cannot be resumed");
  }

  @Override
  public void closeStatement(StatementHandle handle) {
    owner.clients().closeStatement(handle.id);
    // A listing comes with a statement of the connection's own, which a client closes by handle.
    if (local(handle) instanceof AragoniteStatement statement) {
      statement.close_();
    }
  }

  @Override
  public ConnectionProperties connectionSync(
      ConnectionHandle handle, ConnectionProperties changes) {
    return call(() -> owner.clients().sync(handle, changes));
  }

  @Override
  public void commit(ConnectionHandle handle) {
    try {
      session(handle.id).commit();
    } catch (SQLException e) {
      throw unchecked(e);
    }
  }

  @Override
  public void rollback(ConnectionHandle handle) {
    session(handle.id).rollback();
  }

  @Override
  public void closeConnection(ConnectionHandle handle) {
    owner.clients().close(handle.id);
  }

  private StatementPlan plan(StatementHandle handle, String sql) {
    ExecutionControl control = control(handle);
    StatementPlan plan = owner.preparation(control.cancelFlag()).prepare(sql);
    control.warn(plan.warnings());
    return plan;
  }

  private StatementPlan preparedPlan(StatementHandle handle, List<TypedValue> parameters) {
    return local(handle) instanceof AragonitePreparedStatement statement
        ? statement
            .plan()
            .taking(
                parameters,
                owner.getTypeFactory(),
                () -> owner.preparation(statement.control().cancelFlag()))
        : served(handle).plan(parameters);
  }

  private long update(StatementHandle handle, StatementPlan plan, List<TypedValue> parameters) {
    return session(handle.connectionId).update(plan, parameters, control(handle));
  }

  private ExecutionControl control(StatementHandle handle) {
    return local(handle) instanceof Controlled statement
        ? statement.control()
        : served(handle).control();
  }

  private @Nullable AvaticaStatement local(StatementHandle handle) {
    return owner.statementMap.get(handle.id);
  }

  private ServedStatement served(StatementHandle handle) {
    return owner.clients().statement(handle);
  }

  private Session session(String client) {
    return owner.clients().session(client);
  }

  private static <T> T call(SqlExceptions.Call<T> call) {
    try {
      return call.run();
    } catch (SQLException e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(SQLException e) {
    return new IllegalStateException(e.getMessage(), e);
  }
}
