package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** The context of one execution: the statement's, and values of our own. */
public final class RunContext implements DataContext {
  private static final String SHARED_ROWS = "aragonite.sharedRows";

  private final DataContext statement;
  private final Map<String, ?> values;

  /** A context in which these names have these values. */
  public RunContext(DataContext statement, Map<String, ?> values) {
    this.statement = statement;
    this.values = values;
  }

  /** A context for a new execution, in which no shared input has been computed. */
  static DataContext start(DataContext statement, Map<String, Object> stashed) {
    return new RunContext(
        new RunContext(statement, stashed), Map.of(SHARED_ROWS, new SharedRows()));
  }

  /** The rows of a source, computed when this execution first asks for them. */
  static Enumerable<?> computeOnce(DataContext context, RowSource source) {
    SharedRows shared = (SharedRows) requireNonNull(context.get(SHARED_ROWS));
    List<?> rows = shared.rows.get(source);
    if (rows == null) {
      rows = source.rows(context).toList();
      shared.rows.put(source, rows);
    }
    return Linq4j.asEnumerable(rows);
  }

  @Override
  public @Nullable SchemaPlus getRootSchema() {
    return statement.getRootSchema();
  }

  @Override
  public JavaTypeFactory getTypeFactory() {
    return statement.getTypeFactory();
  }

  @Override
  public QueryProvider getQueryProvider() {
    return statement.getQueryProvider();
  }

  @Override
  public @Nullable Object get(String name) {
    Object value = values.get(name);
    return value == null ? statement.get(name) : value;
  }

  private static final class SharedRows {
    final IdentityHashMap<RowSource, List<?>> rows = new IdentityHashMap<>();
  }
}
