package dev.aragonite.jdbc;

import static java.util.Objects.requireNonNull;

import dev.aragonite.database.connection.Work;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteMetaImpl;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** What a running plan reads: parameters, the cancel flag, and Calcite's variables and schemas. */
final class StatementDataContext implements DataContext {
  private final DataContext connectionContext;
  private final SchemaPlus rootSchema;
  private final Map<String, @Nullable Object> values;

  StatementDataContext(
      CalciteConnection calcite,
      StatementPlan plan,
      List<TypedValue> parameters,
      ExecutionControl control,
      Work work) {
    this.connectionContext = CalciteMetaImpl.createDataContext(calcite);
    this.rootSchema = requireNonNull(plan.rootSchema).plus();
    this.values = new HashMap<>(plan.internalParameters);
    for (RelDataTypeField parameter : plan.parameterTypes()) {
      int i = parameter.getIndex();
      TypedValue value = i < parameters.size() ? parameters.get(i) : null;
      if (value == null) {
        throw ErrorClass.UNBOUND_PARAMETER.at(Origin.NONE, i + 1).toException();
      }
      Object fitted =
          ParameterValues.fit(value, parameter, Variable.TIME_ZONE.get(connectionContext));
      if (plan.countsRows(i) && !(fitted instanceof Number count && count.doubleValue() >= 0)) {
        throw ErrorClass.INVALID_ROW_COUNT.at(Origin.NONE, i + 1).toException();
      }
      values.put("?" + i, ParameterValues.forRuntime(fitted, parameter));
      // A database takes dates and times whole, where the runtime has only milliseconds.
      values.put("?" + i + ".exact", fitted);
    }
    values.put(Work.VARIABLE, work);
    values.put(Variable.CANCEL_FLAG.camelName, control.cancelFlag());
    if (control.timeoutSeconds() > 0) {
      values.put(Variable.TIMEOUT.camelName, control.timeoutSeconds() * 1000L);
    }
  }

  @Override
  public SchemaPlus getRootSchema() {
    return rootSchema;
  }

  @Override
  public JavaTypeFactory getTypeFactory() {
    return connectionContext.getTypeFactory();
  }

  @Override
  public QueryProvider getQueryProvider() {
    return connectionContext.getQueryProvider();
  }

  @Override
  public @Nullable Object get(String name) {
    Object value = values.get(name);
    return value != null ? value : connectionContext.get(name);
  }
}
