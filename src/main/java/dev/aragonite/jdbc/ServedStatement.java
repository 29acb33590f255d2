package dev.aragonite.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.aragonite.database.connection.RowLimits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/** The statement of a client of Avatica's service, which reads rows in frames. */
final class ServedStatement {
  private final Meta.StatementHandle handle;
  private final Session session;
  private final ExecutionControl control = new ExecutionControl(new AtomicBoolean());
  private @Nullable StatementPlan plan;
  private Function<List<TypedValue>, StatementPlan> plans = values -> plan();
  private long maxRows;
  private Enumerator<Object> source = Linq4j.emptyEnumerator();
  private Iterator<Object> rows = Collections.emptyIterator();

  ServedStatement(Meta.StatementHandle handle, Session session) {
    this.handle = handle;
    this.session = session;
  }

  Session session() {
    return session;
  }

  /** Plans a text, and gives a description of it that can be sent to the client. */
  synchronized Meta.Signature prepare(AragoniteConnection owner, String sql, long maxRowCount)
      throws SQLException {
    maxRows = Math.max(maxRowCount, 0);
    Supplier<Preparation> anew = () -> owner.preparation(control.cancelFlag());
    StatementPlan prepared = control.execute(0, () -> anew.get().prepare(sql));
    plan = prepared;
    plans = values -> prepared.taking(values, owner.getTypeFactory(), anew);
    return signature();
  }

  synchronized Meta.ExecuteResult execute(List<TypedValue> parameters, int frameSize)
      throws SQLException {
    return new Meta.ExecuteResult(
        List.of(
            control.execute(
                0,
                () -> {
                  closeRows();
                  plan = plans.apply(parameters);
                  return plan().returnsRows()
                      ? query(parameters, frameSize)
                      : Meta.MetaResultSet.count(
                          handle.connectionId,
                          handle.id,
                          session.update(plan(), parameters, control));
                })));
  }

  private Meta.MetaResultSet query(List<TypedValue> parameters, int frameSize) {
    source = session.query(plan(), parameters, new RowLimits(0, maxRows), control).enumerator();
    rows = Linq4j.enumeratorIterator(source);
    return Meta.MetaResultSet.create(
        handle.connectionId, handle.id, false, signature(), frame(0, frameSize));
  }

  synchronized Meta.Frame fetch(long offset, int frameSize) throws SQLException {
    return control.resume(() -> frame(offset, frameSize));
  }

  private Meta.Frame frame(long offset, int size) {
    control.checkNotCancelled();
    List<Object> frame = new ArrayList<>();
    Iterator<Object> some =
        Iterators.limit(rows, size > 0 ? size : AvaticaStatement.DEFAULT_FETCH_SIZE);
    for (List<Object> row : MetaImpl.collect(plan().cursorFactory, some, new ArrayList<>())) {
      frame.add(
          new ArrayList<>(
              Lists.transform(
                  row, value -> value instanceof ByteString bytes ? bytes.getBytes() : value)));
    }
    return Meta.Frame.create(offset, !rows.hasNext(), frame);
  }

  private Meta.Signature signature() {
    StatementPlan current = plan();
    return new Meta.Signature(
        current.columns,
        current.sql,
        current.parameters,
        Map.of(),
        Meta.CursorFactory.LIST,
        current.statementType);
  }

  StatementPlan plan(List<TypedValue> parameters) {
    return plans.apply(parameters);
  }

  private StatementPlan plan() {
    return requireNonNull(plan, "The statement has not been prepared");
  }

  ExecutionControl control() {
    return control;
  }

  void close() {
    control.close();
    closeRows();
  }

  private synchronized void closeRows() {
    source.close();
    source = Linq4j.emptyEnumerator();
    rows = Collections.emptyIterator();
  }
}
